"""Each article's dates, remembered between runs, since finding them is a third of the work after extraction."""

import hashlib
from collections.abc import Collection
from pathlib import Path

import msgspec

from kb.records import Document
from kb.schema import Schema
from kb.timelines import EventDate
from pipeline.dating_digest import dating_digest
from pipeline.files import write_atomically
from stages import times

_DATES = msgspec.msgpack.Decoder(list[EventDate | None])


class DateCache:
    """A key covers all that dates depend on, code and weights included, so the cache never changes a result."""

    def __init__(self, path: Path, schema: Schema) -> None:
        self._path, self._schema = path, schema
        self._salt = hashlib.sha256(dating_digest(schema))
        self._used: dict[bytes, msgspec.Raw] = {}
        try:
            self._stored = msgspec.msgpack.decode(path.read_bytes(), type=dict[bytes, msgspec.Raw])
        except (OSError, msgspec.DecodeError):
            self._stored = {}

    def dates(self, document: Document, discover: bool, only: Collection[int]) -> list[EventDate | None]:
        """What `date_mentions` gives."""
        digest = self._salt.copy()
        digest.update(msgspec.msgpack.encode((document, discover, sorted(only))))
        key = digest.digest()[:16]
        if key in self._stored:
            self._used[key] = self._stored[key]
            return _DATES.decode(self._used[key])
        dates = times.date_mentions(document, discover, only, self._schema)
        self._used[key] = msgspec.Raw(msgspec.msgpack.encode(dates))
        return dates

    def save(self) -> None:
        """Keep only what this run used, so that nothing of a removed article stays."""
        if self._used.keys() != self._stored.keys():
            write_atomically(self._path, msgspec.msgpack.encode(self._used))
