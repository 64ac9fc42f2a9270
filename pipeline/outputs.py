"""Writing a run's results, and never over a file that is not ours."""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from kb.errors import NewstrailError
from kb.records import Skipped
from kb.timelines import Timelines
from pipeline.files import PAGE, SKIPPED, TIMELINES, write_atomically

_MARK = b'{"generator":"newstrail",'
_OURS = re.compile(rb'\A\s*\{\s*"generator": ?"newstrail"|<meta name="generator" content="newstrail')


def claim_folder(out: Path) -> None:
    """Make the folder, or check that the results can be written there."""
    if out.exists() and not out.is_dir():
        raise NewstrailError(f"{out}: --out must be a folder, and this is a file")
    for path in (out / TIMELINES, out / PAGE, out / SKIPPED):
        if path.exists():
            with path.open("rb") as file:
                if not _OURS.search(file.read(600)):
                    raise NewstrailError(f"{path}: newstrail did not write this file; move it, or use another --out")
    out.mkdir(parents=True, exist_ok=True)


def write_results(out: Path, timelines: Timelines, page: bytes) -> None:
    """Replace the timelines and the page."""
    claim_folder(out)  # again, since a run can take hours
    write_atomically(out / TIMELINES, _marked(timelines))
    write_atomically(out / PAGE, page)


def write_skipped(out: Path, skipped: Sequence[Skipped]) -> None:
    """Replace the list of what was skipped; with nothing skipped there is no such file."""
    if skipped:
        legible = (Skipped(*(_legible(text) for text in msgspec.structs.astuple(item))) for item in skipped)
        write_atomically(out / SKIPPED, b"".join(map(_marked, legible)))
    else:
        (out / SKIPPED).unlink(missing_ok=True)


def _legible(text: str) -> str:
    return text.encode(errors="replace").decode()


def _marked(record: msgspec.Struct) -> bytes:
    return b"".join((_MARK, memoryview(msgspec.json.encode(record))[1:], b"\n"))
