"""The result of a run: the records of `timelines.json`."""

from typing import Literal

from msgspec import Struct

from kb.records import Kind, Modality, Span

Basis = Literal["stated", "same article", "related news", "background", "near publication", "correction"]


class EventDate(Struct, frozen=True, gc=False):
    """When an event happened, and how that is known. Dates are YYYY, YYYY-MM or YYYY-MM-DD."""

    value: str | None  # None when only a bound is known
    basis: Basis
    approximate: bool = False
    before: str | None = None
    after: str | None = None
    confidence: float = 1.0
    document: str | None = None  # the article, or background text, that gives the date
    expression: str | None = None  # its words there, such as "last Friday"
    sentence: str | None = None


class Entity(Struct, gc=False):
    """A person, organisation or place, across all articles."""

    id: str
    name: str
    kind: Kind
    aliases: list[str]


class Participant(Struct, gc=False):
    """A filler of one of an event's roles. `entity` is None if it is unnamed."""

    role: str
    name: str
    entity: str | None = None
    confidence: float = 1.0


class Evidence(Struct, gc=False):
    """Where a report gives one argument."""

    role: str
    span: Span
    entity: str | None = None


class Report(Struct, gc=False):
    """One mention of an event in one article. Spans count in the article's stored text."""

    document: str
    trigger: Span | None
    sentence: str
    span: Span  # where `sentence` stands
    modality: Modality = "actual"
    confidence: float = 1.0
    arguments: list[Evidence] = []


class Event(Struct, gc=False):
    """One thing that happened, or was said to, with every report of it."""

    id: str
    type: str
    modality: Modality
    confidence: float
    date: EventDate | None
    arguments: list[Participant]
    reports: list[Report]
    sources: int = 1  # independent texts: reprints count once
    other_dates: list[EventDate] = []  # claims that contradict `date`
    importance: float = 0.0  # a compressed chain keeps its highest


class Timeline(Struct, gc=False):
    """An entity's events, by id, in time order."""

    entity: Entity
    salience: float
    events: list[str]


class Source(Struct, gc=False):
    """An article that a report cites."""

    id: str
    title: str | None = None
    date: str | None = None
    source: str | None = None
    url: str | None = None


class Timelines(Struct, gc=False):
    """Every timeline, most salient first, with the events and articles that they refer to."""

    timelines: list[Timeline]
    events: list[Event]
    documents: list[Source] = []
