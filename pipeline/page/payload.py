"""What the page embeds. `assets/data.js` reads it, and names each field of these arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from kb.corrections import Corrections
from kb.records import Document
from kb.schema import Schema
from kb.timelines import Event, EventDate, Report, Source, Timeline, Timelines
from pipeline.wording.dates import basis_in_words, date_in_words, is_guess
from pipeline.wording.events import DOUBTED, STATUS, Wording
from pipeline.wording.sources import best_first, outlet, web_address

EVENTS_PER_BLOCK = 250
TEXTS_PER_BLOCK = 100


@dataclass(frozen=True)
class Limits:
    """How much one page holds, so that it opens at once. The most salient timelines are served first."""

    events: int = 50_000
    reports: int = 120_000
    text: int = 24_000_000  # characters of whole articles


class Payload(Struct):
    """`core` is parsed when the page opens; a block of `evidence` or `texts` only when something in it is shown."""

    core: dict[str, object]
    evidence: list[list[object]]
    texts: list[list[str]]


def build_payload(
    timelines: Timelines, documents: Sequence[Document], schema: Schema, corrections: Corrections, limits: Limits
) -> Payload:
    """Number the entities, events and articles, and say everything in words that the script only has to place."""
    events, complete = _events_within(timelines, limits.events)
    per_event = _reports_per_event(events, limits.reports)
    reports = [_clearest(event, per_event) for event in events]
    cited = dict.fromkeys(report.document for some in reports for report in some)
    cited |= dict.fromkeys(report.document for event in events for report in event.reports)
    by_id = {document.id: document for document in documents}
    texts = _texts_within([by_id[name].text if name in by_id else "" for name in cited], limits.text)
    listed = {source.id: source for source in timelines.documents}
    sources = [listed.get(name) or Source(name) for name in cited]
    packer = _Packer(timelines.timelines, list(cited), Wording(schema))
    numbers = {event.id: number for number, event in enumerate(events)}
    evidence = [packer.evidence(event, some) for event, some in zip(events, reports, strict=True)]
    core: dict[str, object] = {
        "entities": [
            (t.entity.id, t.entity.name, t.entity.kind, [a for a in t.entity.aliases if a != t.entity.name])
            + ([numbers[event] for event in t.events if event in numbers], len(t.events))
            for t in timelines.timelines
        ],
        "events": [packer.event(event) for event in events],
        "articles": [(s.id, s.title or _opening(by_id.get(s.id)), s.date, outlet(s), web_address(s)) for s in sources],
        "types": [(kind, packer.wording.label(kind), packer.wording.group(kind)) for kind in packer.types],
        "groups": sorted({packer.wording.group(kind) for kind in (*schema.types, *packer.types)}),
        "dates": list(packer.dates),
        "doubted": DOUBTED,
        "statuses": STATUS,
        "corrections": corrections,
        "read": len(documents),
        "blocks": {"events": EVENTS_PER_BLOCK, "texts": TEXTS_PER_BLOCK},
        "leftOut": {
            "timelines": len(timelines.timelines) - complete,
            "reports": sum(len(event.reports) for event in events) - sum(map(len, reports)),
            "texts": len(cited) - len(texts),
        },
    }
    return Payload(
        core,
        [evidence[start : start + EVENTS_PER_BLOCK] for start in range(0, len(evidence), EVENTS_PER_BLOCK)],
        [texts[start : start + TEXTS_PER_BLOCK] for start in range(0, len(texts), TEXTS_PER_BLOCK)],
    )


class _Packer:
    """Turns events into arrays, in which entities, articles, types and dates are numbers."""

    def __init__(self, timelines: list[Timeline], articles: list[str], wording: Wording) -> None:
        self.wording = wording
        self.types: dict[str, int] = {}
        self.dates: dict[tuple[object, ...], int] = {}
        self._entities = {timeline.entity.id: number for number, timeline in enumerate(timelines)}
        self._articles = {article: number for number, article in enumerate(articles)}

    def event(self, event: Event) -> object:
        sentence = [
            piece if isinstance(piece, str) else self._entities.get(piece.entity or "", piece.name)
            for piece in self.wording.pieces(event)
        ]
        agreeing = dict.fromkeys(self._articles[r.document] for r in event.reports if r.modality == event.modality)
        others = {self._articles[report.document] for report in event.reports}.difference(agreeing)
        kind = self.types.setdefault(event.type, len(self.types))
        scores = round(event.confidence, 3), round(event.importance, 4), event.sources
        disputed = int(bool(event.other_dates))
        return kind, event.modality, self._date(event.date), disputed, *scores, sentence, [*agreeing], sorted(others)

    def evidence(self, event: Event, reports: list[Report]) -> object:
        claims = [(self._date(d), d.document, d.expression, d.sentence) for d in (event.date, *event.other_dates) if d]
        quoted = [
            (self._articles[report.document], report.span[0], report.sentence, report.trigger, report.modality)
            + ([(a.role, *a.span, self._entities.get(a.entity or "")) for a in report.arguments],)
            for report in reports
        ]
        about = [] if reports[0].trigger else [argument.name for argument in event.arguments]
        return event.id, quoted, len(event.reports), claims, about

    def _date(self, date: EventDate | None) -> int:
        facts = (date.value, date.after, date.before, is_guess(date)) if date else (None, None, None, False)
        return self.dates.setdefault((date_in_words(date), basis_in_words(date), *facts), len(self.dates))


def _events_within(timelines: Timelines, most: int) -> tuple[list[Event], int]:
    """The events of the first timelines that fit, each timeline's together, and how many timelines are whole."""
    by_id = {event.id: event for event in timelines.events}
    chosen: dict[str, Event] = {}
    complete = 0
    for timeline in timelines.timelines:
        new = [by_id[event] for event in timeline.events if event not in chosen]
        room = most - len(chosen)
        complete += len(new) <= room
        if len(new) > room:
            kept = {event.id for event in sorted(new, key=lambda event: -event.importance)[:room]}
            new = [event for event in new if event.id in kept]
        chosen.update((event.id, event) for event in new)
    return list(chosen.values()), complete


def _reports_per_event(events: list[Event], most: int) -> int:
    """The most reports that any one event may keep. Only the most reported events lose any."""
    counts = sorted(len(event.reports) for event in events)
    for index, count in enumerate(counts):
        if count * (len(counts) - index) > most:
            return max(1, most // (len(counts) - index))
        most -= count
    return max(counts, default=1)


def _clearest(event: Event, most: int) -> list[Report]:
    """If some reports must go, keep one from each article before a second from any."""
    reports = best_first(event)
    if len(reports) <= most:
        return reports
    first = {report.document: id(report) for report in reversed(reports)}
    return sorted(reports, key=lambda report: first[report.document] != id(report))[:most]


def _opening(document: Document | None) -> str | None:
    """An untitled article goes by its first words."""
    first_line = document.text[:400].strip().partition("\n")[0] if document else ""
    return (first_line if len(first_line) <= 90 else f"{first_line[:80].rsplit(' ', 1)[0]} …") or None


def _texts_within(texts: list[str], most: int) -> list[str]:
    for count, text in enumerate(texts):
        most -= len(text)
        if most < 0:
            return texts[:count]
    return texts
