"""Events as the rows of a table, for CSV, xlsx and data frames."""

from typing import TypedDict

from kb.schema import Schema
from kb.timelines import Event, Source, Timelines
from pipeline.wording.dates import date_in_words, is_guess
from pipeline.wording.events import Wording
from pipeline.wording.fillers import stated_participants
from pipeline.wording.sources import best_first, outlet, outlets, quotation, web_address

SEPARATOR = "; "


class EventRow(TypedDict):
    """One event with its clearest evidence. Readers know a table of ours by its first column."""

    newstrail_event: str
    timelines: str
    when: str
    event: str
    type: str
    modality: str
    date: str | None  # never a guess
    date_guess: str | None
    date_after: str | None
    date_before: str | None
    date_basis: str | None
    conflicting_dates: str
    participants: str
    confidence: float
    importance: float
    sources: int
    outlets: str
    evidence: str
    evidence_article: str
    evidence_title: str | None
    evidence_outlet: str | None
    evidence_published: str | None
    evidence_url: str | None
    articles: str


class ReportRow(TypedDict):
    """One sentence that reports an event."""

    newstrail_event: str
    event: str
    sentence: str
    modality: str
    article: str
    title: str | None
    outlet: str | None
    published: str | None
    url: str | None
    start: int
    end: int


def events_in_order(timelines: Timelines, unreal: bool = True) -> list[tuple[Event, list[str]]]:
    """Each event once, where its first timeline has it, with the names of all the timelines that have it."""
    events = {event.id: event for event in timelines.events if unreal or event.modality == "actual"}
    owners: dict[str, list[str]] = {}
    for timeline in timelines.timelines:
        for event in timeline.events:
            owners.setdefault(event, []).append(timeline.entity.name)
    return [(events[event], names) for event, names in owners.items() if event in events]


def event_rows(timelines: Timelines, schema: Schema, unreal: bool = False) -> list[EventRow]:
    """A row for each event that happened; with `unreal`, also for planned, possible, alleged and denied ones."""
    wording, sources = Wording(schema), {source.id: source for source in timelines.documents}
    rows = []
    for event, owners in events_in_order(timelines, unreal):
        date, reports = event.date, best_first(event)
        source = sources.get(reports[0].document) or Source(reports[0].document)
        rows.append(
            EventRow(
                newstrail_event=event.id,
                timelines=SEPARATOR.join(owners),
                when=date_in_words(date),
                event=wording.sentence(event),
                type=event.type,
                modality=event.modality,
                date=date.value if date and not is_guess(date) else None,
                date_guess=date.value if date and is_guess(date) else None,
                date_after=date.after if date else None,
                date_before=date.before if date else None,
                date_basis=date.basis if date else None,
                conflicting_dates=SEPARATOR.join(dict.fromkeys(map(date_in_words, event.other_dates))),
                participants=SEPARATOR.join(f"{one.role}: {one.name}" for one in stated_participants(event)),
                confidence=event.confidence,
                importance=event.importance,
                sources=event.sources,
                outlets=SEPARATOR.join(outlets(reports, event.modality, sources)),
                evidence=quotation(reports[0]),
                evidence_article=source.id,
                evidence_title=source.title,
                evidence_outlet=outlet(source),
                evidence_published=source.date,
                evidence_url=web_address(source),
                articles=SEPARATOR.join(dict.fromkeys(report.document for report in reports)),
            )
        )
    return rows


def report_rows(timelines: Timelines, schema: Schema) -> list[ReportRow]:
    """A row for each supporting sentence of each event."""
    wording, sources = Wording(schema), {source.id: source for source in timelines.documents}
    return [
        ReportRow(
            newstrail_event=event.id,
            event=sentence,
            sentence=quotation(report),
            modality=report.modality,
            article=source.id,
            title=source.title,
            outlet=outlet(source),
            published=source.date,
            url=web_address(source),
            start=report.span[0],
            end=report.span[1],
        )
        for event, _ in events_in_order(timelines)
        for sentence in [wording.sentence(event)]
        for report in best_first(event)
        for source in [sources.get(report.document) or Source(report.document)]
    ]
