"""News as people have it, in; articles, and what could not be used, out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kb.records import Article, Skipped
from pipeline.readers.options import DateOrder, ReadOptions

__all__ = ["DateOrder", "ReadOptions", "read_news"]

_USUAL = ReadOptions()


def read_news(paths: Sequence[Path], options: ReadOptions = _USUAL) -> Iterator[Article | Skipped]:
    """Stream the articles in files and folders, and whatever could not be used, with its cause.

    A missing path, or a folder without news, raises NewstrailError at once. Nothing else stops the reading.
    """
    # Late, because every command imports the options.
    from pipeline.readers.folders import list_files
    from pipeline.readers.reading import read_file

    entries = list_files(paths)
    return (item for entry in entries for item in (read_file(entry, options) if isinstance(entry, Path) else [entry]))
