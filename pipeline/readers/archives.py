"""Compressed files and archives. Nothing is ever unpacked to disk."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any

from pipeline.readers.clutter import is_clutter
from pipeline.readers.drafts import Fault
from pipeline.readers.source import Source

_COMPRESSIONS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d" % level: bz2.open for level in range(1, 10)},
}
_SUFFIXES = {".gz": "", ".gzip": "", ".bz2": "", ".xz": "", ".tgz": ".tar", ".tbz2": ".tar", ".txz": ".tar"}
ARCHIVE_SUFFIXES = {*_SUFFIXES, ".zip", ".tar"}


def decompressed(source: Source) -> Source:
    """The file itself, or what it compresses. Its first bytes decide: browsers unpack files and keep the name."""
    while True:
        if source.suffix in _SUFFIXES:
            source.name = source.name.with_suffix(_SUFFIXES[source.suffix])
        opener = next((opener for magic, opener in _COMPRESSIONS.items() if source.head.startswith(magic)), None)
        if not opener:
            return source
        source = source.inside(opener(source.stream), source.name)


def tar_members(source: Source) -> Iterator[Source | Fault]:
    """The regular files of a tar archive, streamed."""
    with tarfile.open(fileobj=source.stream, mode="r|") as archive:
        for entry in archive:
            name = PurePosixPath(entry.name)
            if entry.isfile() and not is_clutter(name):
                yield source.inside(archive.extractfile(entry), name, entry.name)


def zip_members(source: Source, archive: zipfile.ZipFile) -> Iterator[Source | Fault]:
    """The files of a zip archive, in the order of their names."""
    names = set(archive.namelist())
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        name = PurePosixPath(entry.filename.replace("\\", "/"))
        if entry.is_dir() or is_clutter(name, lambda other: str(other) in names):
            continue
        try:
            stream = archive.open(entry)
        except (RuntimeError, zipfile.BadZipFile) as error:
            yield Fault(entry.filename, "protected by a password" if entry.flag_bits & 1 else f"damaged: {error}")
            continue
        with stream:
            yield source.inside(stream, name, entry.filename)
