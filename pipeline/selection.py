"""Choosing the timelines and events to show or export."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kb.dates import ALWAYS, days_of, window
from kb.errors import NewstrailError
from kb.schema import Schema
from kb.timelines import Event, Timeline, Timelines
from pipeline.results import EventHead, Results
from pipeline.wording.events import Wording


@dataclass(frozen=True)
class EventFilter:
    """Which events to keep. By default, all that are reported to have happened."""

    types: frozenset[str] = frozenset()
    since: str | None = None
    until: str | None = None
    min_confidence: float = 0.0
    unreal: bool = False  # also planned, possible, alleged and denied events

    def keeps(self, event: Event | EventHead) -> bool:
        """Whether the event passes. A date passes if it touches the period, a bound only if it lies within it."""
        if event.confidence < self.min_confidence or (self.types and event.type not in self.types):
            return False
        if event.modality != "actual" and not self.unreal:
            return False
        if not (self.since or self.until):
            return True
        start = days_of(self.since)[0] if self.since else ALWAYS[0]
        end = days_of(self.until)[1] if self.until else ALWAYS[1]
        if event.date and event.date.value:
            first, last = days_of(event.date.value)
            return first <= end and start <= last
        first, last = window(event.date)
        return start <= first and last <= end


def types_named(names: Iterable[str], schema: Schema) -> frozenset[str]:
    """The types that these names mean. Each is a type, its label or its group, in any case."""
    wording = Wording(schema)
    meanings = {kind: {kind.lower(), wording.label(kind).lower(), wording.group(kind).lower()} for kind in schema.types}
    types: set[str] = set()
    for name in names:
        meant = {kind for kind in schema.types if name.lower() in meanings[kind]}
        if not meant:
            groups = ", ".join(sorted({wording.group(kind) for kind in schema.types}))
            raise NewstrailError(f'no event type "{name}"; the groups are {groups}; the types {", ".join(meanings)}')
        types |= meant
    return frozenset(types)


def narrow(timelines: Sequence[Timeline], events: Iterable[Event | EventHead], wanted: EventFilter) -> list[Timeline]:
    """The timelines with only the events that pass, and without those that have none left."""
    kept = {event.id for event in events if wanted.keeps(event)}
    narrowed = (Timeline(t.entity, t.salience, [event for event in t.events if event in kept]) for t in timelines)
    return [timeline for timeline in narrowed if timeline.events]


def with_evidence(results: Results, timelines: list[Timeline]) -> Timelines:
    """Some timelines with their own events and the articles that those cite."""
    events = results.events({event for timeline in timelines for event in timeline.events})
    cited = {report.document for event in events for report in event.reports}
    cited |= {date.document for event in events for date in (event.date, *event.other_dates) if date and date.document}
    return Timelines(timelines, events, [source for source in results.documents if source.id in cited])


def with_participants(selection: Timelines, results: Results) -> Timelines:
    """The selection with an empty timeline for each other person or organisation that its events name."""
    others = {argument.entity for event in selection.events for argument in event.arguments}
    others -= {timeline.entity.id for timeline in selection.timelines}
    added = [Timeline(t.entity, t.salience, []) for t in results.timelines if t.entity.id in others]
    return Timelines(selection.timelines + added, selection.events, selection.documents)
