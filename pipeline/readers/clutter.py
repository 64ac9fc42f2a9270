"""Files that lie among the news and are passed over without a word: the system's, and our own."""

import re
from collections.abc import Callable
from pathlib import PurePath

from pipeline import files

_SYSTEM = re.compile(
    r"\.(?!\.$).*|~\$.*|.*~|#.*#|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*\.(?:tmp|part|crdownload|swp|lnk)"
    r"|(?:README|LICEN[CS]E)(?:\.md|\.txt)?",
    re.IGNORECASE | re.DOTALL,
)
_DATABASE = re.compile(
    rf"(?:{re.escape(files.WORKSPACE)}|{re.escape(files.BACKGROUND)})(?:[-.](?:wal|shm|journal|lock))?"
)
_RESULTS = {files.TIMELINES, files.PAGE, files.SKIPPED, files.CORRECTIONS, "eval.json", "eval.html"}
_EXPORT = re.compile(
    r"""\s*(?:"?newstrail_event\b|<!-- newstrail export -->|\{\s*"(?:generator": ?"newstrail"|id": ?"newstrail-)"""
    r"""|\{\s*"timelines": ?\[|<.{0,500}<meta name="generator" content="newstrail)""",
    re.DOTALL,
)
_EXTRACTION = re.compile(rb'\{(?=.*"sentences": ?\[)(?=.*"entities": ?\[)(?=.*"events": ?\[)')


class OwnOutput(Exception):
    """A file turned out to be one that newstrail wrote."""


def is_export(start: str) -> bool:
    """Whether a file, or a sheet's first cell, begins as our exports, page and timelines do."""
    return bool(_EXPORT.match(start[:1_000]))


def is_extraction(first_line: bytes) -> bool:
    """Whether a file begins as those of `newstrail extract` do."""
    return bool(_EXTRACTION.match(first_line))


def is_clutter(path: PurePath, exists: Callable[[PurePath], bool] = lambda path: False) -> bool:
    """Whether a file, given from the top of its folder or archive, is no news. `exists` looks for its neighbours."""
    if is_own_file(path, exists) or any(_SYSTEM.fullmatch(part) for part in path.parts):
        return True
    # A browser saves a page's pictures and advertisements in a folder beside it.
    return any(
        exists(folder.with_name(folder.name.removesuffix("_files") + suffix))
        for folder in (path, *path.parents)
        if folder.name.endswith("_files")
        for suffix in (".html", ".htm")
    )


def is_own_file(path: PurePath, exists: Callable[[PurePath], bool]) -> bool:
    """Whether a file is a workspace, or one of the results beside it."""
    if _DATABASE.fullmatch(path.name):
        return True
    return (path.name in _RESULTS or path.stem == "ablation") and exists(path.with_name(files.WORKSPACE))
