"""The files that a run leaves, and writing them whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WORKSPACE = "workspace.db"
TIMELINES = "timelines.json"
PAGE = "index.html"
SKIPPED = "skipped.jsonl"
BACKGROUND = "background.db"
BACKGROUND_TEXTS = ".background-texts.db"  # beside a base: what it was built from
BACKGROUNDS = ".backgrounds"  # in a run's folder: the bases built from the texts that --background named
CORRECTIONS = "corrections.toml"
DATE_CACHE = ".newstrail-dates"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, which takes the place of `path` only once it is complete."""
    draft = path.with_name(f".{path.name}.newstrail-draft")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file's content in one step."""
    with replacing(path) as draft:
        draft.write_bytes(content)
