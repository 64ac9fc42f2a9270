"""Choosing the reader for a file."""

from collections.abc import Iterator

from pipeline.readers.archives import ARCHIVE_SUFFIXES, tar_members
from pipeline.readers.drafts import Item, Unreadable
from pipeline.readers.json_files import read_json
from pipeline.readers.plain import read_text
from pipeline.readers.source import Source

NEWS_SUFFIXES = {*ARCHIVE_SUFFIXES, ".txt", ".md", ".json", ".jsonl", ".ndjson"}


def read_source(source: Source) -> Iterator[Item | Source]:
    """The articles of a file, or the files of an archive."""
    if source.head[257:262] == b"ustar":
        return tar_members(source)
    if source.suffix in (".json", ".jsonl", ".ndjson"):
        return read_json(source)
    if source.suffix in (".txt", ".md"):
        return read_text(source)
    raise Unreadable("not a supported format")
