"""Saving an export without harm to a file that holds someone's work."""

import hashlib
from contextlib import suppress
from pathlib import Path

from kb.errors import NewstrailError
from pipeline import files

# The digests of a run's exports. A mark inside the file would not do: it survives the user's own edits.
_LEDGER = ".exports"
_RUN_FILES = (files.WORKSPACE, files.TIMELINES, files.PAGE, files.SKIPPED, files.CORRECTIONS)


def check_target(path: Path, folder: Path, force: bool) -> None:
    """Refuse to replace anything but an unchanged export of this run. `force` still spares the run's own files."""
    if path.resolve() in {(folder / name).resolve() for name in _RUN_FILES}:
        raise NewstrailError(f"{path}: this file belongs to the run; choose another name")
    if path.exists() and not path.is_file():
        raise NewstrailError(f"{path}: not a plain file; give a file's name, or leave out --out to print")
    if path.exists() and path.stat().st_size and not force:
        ledger = folder / _LEDGER
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        if not (ledger.exists() and digest.encode() in ledger.read_bytes()):
            raise NewstrailError(f"{path}: exists, and is not an unchanged export of {folder}; --force replaces it")


def save_export(path: Path, content: bytes, folder: Path) -> None:
    """Write an export whole, and remember it as ours."""
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write_atomically(path.resolve(), content)
    with suppress(OSError), (folder / _LEDGER).open("a") as ledger:  # a read-only run can still be exported
        print(hashlib.sha256(content).hexdigest(), file=ledger)
