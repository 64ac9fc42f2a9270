"""Listing the files under the paths that the user gave."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from kb.errors import NewstrailError
from kb.records import Skipped
from pipeline.readers import limits
from pipeline.readers.clutter import is_clutter, is_extraction, is_own_file
from pipeline.readers.formats import may_be_news


def list_files(paths: Sequence[Path]) -> list[Path | Skipped]:
    """Each file once, by its absolute path, in the order of the paths and then of the names."""
    found: dict[object, Path | Skipped] = {}
    for given in paths:
        path = Path(os.path.abspath(given))  # noqa: PTH100 (resolve() would lose the name of a link)
        if path.is_dir():
            entries = list(_walk(path, path, set()))
            if not any(isinstance(entry, Path) and may_be_news(entry.suffix) for entry in entries):
                raise NewstrailError(
                    f"{given}: no news file in this folder (text, web pages, feeds, JSON, tables, Word or PDF)"
                )
        elif path.exists():
            entries = [] if is_own_file(path, lambda other: Path(other).exists()) else [path]
        else:
            raise NewstrailError(f"{given}: no such file or folder")
        for entry in entries:
            found.setdefault(entry.resolve() if isinstance(entry, Path) else entry, entry)
    if paths and not found:
        raise NewstrailError(f"{paths[0]}: this is newstrail's own output, not news")
    return list(found.values())


def _holds_extractions(path: Path) -> bool:
    """Labelled articles have this form too, so such a file is still read when it is named by itself."""
    if path.suffix != ".jsonl" or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return is_extraction(file.readline(limits.LINE_CHARS))


def _walk(top: Path, folder: Path, seen: set[Path]) -> Iterator[Path | Skipped]:
    if (real := folder.resolve()) in seen:  # links may lead in a circle
        return
    seen.add(real)
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        yield Skipped(str(folder), "", error.strerror or str(error))
        return
    for entry in entries:
        if is_clutter(entry.relative_to(top), lambda other: os.path.lexists(top / other)):
            continue
        if os.path.isdir(entry):  # noqa: PTH112 (Path.is_dir raises where access is denied)
            yield from _walk(top, entry, seen)
        elif os.path.isfile(entry):  # noqa: PTH113
            if not _holds_extractions(entry):
                yield entry
        else:
            yield Skipped(str(entry), "", "not a regular file, or a link to one that has gone")
