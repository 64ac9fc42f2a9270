"""Reading back what a run left in its folder."""

from collections.abc import Collection
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from kb.errors import NewstrailError
from kb.records import Modality
from kb.schema import Schema, news_schema
from kb.timelines import Event, EventDate, Source, Timeline, Timelines
from pipeline.files import TIMELINES, WORKSPACE

_Shape = TypeVar("_Shape")


class EventHead(Struct, gc=False):
    """The fields of an event that filters look at."""

    id: str
    type: str
    modality: Modality
    confidence: float
    date: EventDate | None


class _Outline(Struct, gc=False):
    timelines: list[Timeline]
    events: list[msgspec.Raw]
    documents: list[Source] = []


class Results:
    """A run's timelines. Reports are most of the file, so an event is decoded in full only when it is asked for."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / TIMELINES
        outline = _decode(self._path, _read(folder), _Outline)
        self.timelines = outline.timelines
        self.documents = outline.documents
        self.heads = [_decode(self._path, raw, EventHead) for raw in outline.events]
        self._raw = outline.events

    def events(self, ids: Collection[str]) -> list[Event]:
        """The events that have these ids."""
        pairs = zip(self.heads, self._raw, strict=True)
        return [_decode(self._path, raw, Event) for head, raw in pairs if head.id in ids]


def load_timelines(folder: Path) -> Timelines:
    """All of a run's `timelines.json`."""
    return _decode(folder / TIMELINES, _read(folder), Timelines)


def load_schema(folder: Path) -> Schema:
    """The schema of a run's model. A `timelines.json` that was passed on alone is worded as news."""
    if not (folder / WORKSPACE).exists():
        return news_schema()
    from kb.workspace import Workspace

    with Workspace.open(folder / WORKSPACE) as workspace:
        return workspace.schema()


def _read(folder: Path) -> bytes:
    if not (folder / TIMELINES).is_file():
        raise NewstrailError(f"{folder}: no {TIMELINES} here; give the folder that `newstrail run --out` wrote")
    return (folder / TIMELINES).read_bytes()


def _decode(path: Path, content: bytes | msgspec.Raw, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.json.decode(content, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise NewstrailError(f"{path}: damaged ({error}); `newstrail run` writes it anew") from error
