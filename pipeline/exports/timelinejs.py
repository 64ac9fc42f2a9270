"""The JSON that Knight Lab's TimelineJS 3 reads. All its text fields are HTML."""

from html import escape

import msgspec

from kb.dates import PartialDate
from kb.schema import Schema
from kb.timelines import Event, Source, Timelines
from pipeline.exports.rows import events_in_order
from pipeline.wording.dates import date_in_words
from pipeline.wording.events import Wording
from pipeline.wording.sources import best_first, citation, counted, quotation, standing, web_address

_MOST_ROWS = 6  # with more timelines than this, the rows of the axis are groups of types


def position(event: Event) -> str | None:
    """Where an event's slide stands: at its date, or else at its bound. An undated event can have no slide."""
    return (event.date.value or event.date.before or event.date.after) if event.date else None


def as_timelinejs(timelines: Timelines, schema: Schema) -> bytes:
    """A slide for each event. Its shown date is in our words, so a guess or a bound reads as one."""
    wording, sources = Wording(schema), {source.id: source for source in timelines.documents}
    names = [timeline.entity.name for timeline in timelines.timelines]
    slides = [
        {
            "unique_id": event.id,
            "start_date": {part: n for part, n in msgspec.structs.asdict(PartialDate.parse(date)).items() if n},
            "display_date": date_in_words(event.date),
            "text": {"headline": escape(wording.sentence(event)), "text": _body(event, sources)},
            "group": escape(owners[0] if 1 < len(names) <= _MOST_ROWS else wording.group(event.type)),
            "autolink": False,
        }
        for event, owners in events_in_order(timelines)
        if (date := position(event))
    ]
    headline = ", ".join(names) if len(names) <= _MOST_ROWS else counted(len(names), "timeline")
    title = {"text": {"headline": escape(headline), "text": counted(len(slides), "event")}, "autolink": False}
    return (
        msgspec.json.format(msgspec.json.encode({"generator": "newstrail", "title": title, "events": slides})) + b"\n"
    )


def _body(event: Event, sources: dict[str, Source]) -> str:
    reports = best_first(event)
    source = sources.get(reports[0].document) or Source(reports[0].document)
    cited = escape(citation(source))
    if address := web_address(source):
        cited = f'<a href="{escape(address)}">{cited}</a>'
    return f"<p>“{escape(quotation(reports[0]))}” ({cited})</p><p>{escape(standing(event, reports, sources))}</p>"
