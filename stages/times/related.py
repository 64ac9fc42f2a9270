"""Dating what is still undated after aggregation, from the events that it is told with (Ji et al. 2009, 6.2).

Those may have got their dates from any article of the collection.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import product

from msgspec.structs import replace

from kb.dates import NEAR_DAYS, PartialDate, days_apart, window, within_bound
from kb.records import Span
from kb.schema import Schema
from kb.sequences import forerunners_of
from kb.timelines import Basis, Event, EventDate, Report
from stages.times.grammar import Meaning
from stages.times.relations import relations
from stages.times.resolving import resolve
from stages.times.settling import settle

_TRUST = 0.85
_FIRM, _LIKELY = 0.85, 0.7  # the least confidence of a date from which others are counted, and of its event
_MOST_IN_A_SENTENCE = 12

_Clue = tuple[Event, EventDate]


def date_from_related(events: Sequence[Event], schema: Schema) -> None:
    """Give undated events a date or tighter bounds. Only dates known beforehand count, so order is of no account."""
    happened = [event for event in events if event.modality == "actual" and event.type in schema.types]
    clues: dict[str, list[EventDate]] = defaultdict(list)
    for event, clue in (*_from_sentences(happened, schema), *_from_sequences(happened, schema)):
        if not _is_dated(event) and not days_apart(clue, event.date):
            clues[event.id].append(clue)
    for event in happened:
        if event.id in clues:
            event.date = _concluded(event.date, clues[event.id])


def _is_dated(event: Event) -> bool:
    return bool(event.date and event.date.value)


def _anchor(event: Event, schema: Schema) -> EventDate | None:
    """Its date, if others may be counted from it. Rival dates are the mark of two events taken for one."""
    known = event.date
    if not (known and known.value) or known.confidence < _FIRM or known.basis == "same article":
        return None
    tolerated = 0 if schema.types[event.type].recurs == "often" else event.sources // 5
    return known if len(event.other_dates) <= tolerated and event.confidence >= _LIKELY else None


def _from_sentences(events: list[Event], schema: Schema) -> Iterator[_Clue]:
    sentences: dict[tuple[str, Span], list[tuple[Event, Report]]] = defaultdict(list)
    for event in events:
        for report in event.reports:
            if report.trigger and report.modality == "actual" and report.confidence >= _LIKELY:
                sentences[report.document, report.span].append((event, report))
    for told in sentences.values():
        if len(told) > _MOST_IN_A_SENTENCE or len({_is_dated(event) for event, _ in told}) < 2:
            continue
        report, at = told[0][1], defaultdict[Span, list[Event]](list)
        for event, each in told:
            assert each.trigger
            at[each.trigger[0] - report.span[0], each.trigger[1] - report.span[0]].append(event)
        for together in at.values():  # "replaced" is one person's start and another's end
            for event, other in product(together, repeat=2):
                if event.type != other.type and (known := _anchor(other, schema)):
                    yield event, _cited(replace(known, approximate=True), known, report, None)
        for relation in relations(report.sentence, sorted(at)):
            for earlier, later in product(at[relation.earlier], at[relation.later]):
                for event, other, way in ((later, earlier, 1), (earlier, later, -1)):
                    if (known := _anchor(other, schema)) and not schema.types[other.type].lasts:
                        yield event, _cited(_counted(known, relation.gap, way), known, report, relation.words)


def _counted(known: EventDate, gap: Meaning | None, way: int) -> EventDate:
    """The date that lies a gap after (1) or before (-1) a known one. With no gap to count, a bound."""
    anchor = PartialDate.parse(known.value or "")
    if gap and gap.unit == "week" and not anchor.day:
        gap = replace(gap, kind="some offset", unit="month", shift=1 + gap.shift // 4)
    if gap and (counted := resolve(replace(gap, shift=way * gap.shift), anchor)):
        return EventDate(str(counted), known.basis, approximate=True)
    first, last = (date.fromordinal(day).isoformat() for day in window(known))
    return EventDate(None, known.basis, after=first) if way > 0 else EventDate(None, known.basis, before=last)


def _cited(clue: EventDate, known: EventDate, report: Report, words: str | None) -> EventDate:
    basis: Basis = "same article" if known.document == report.document else "related news"
    confidence = round(_TRUST * known.confidence, 2)
    return replace(
        clue, basis=basis, confidence=confidence, document=report.document, expression=words, sentence=report.sentence
    )


def _from_sequences(events: list[Event], schema: Schema) -> Iterator[_Clue]:
    """Bounds from what must come first, where a subject has one event of each type and one article tells both."""
    stories: dict[tuple[str, str], list[Event]] = defaultdict(list)
    for event in events:
        role = schema.roles(event.type)[0]
        for subject in {a.entity for a in event.arguments if a.role == role and a.entity}:
            stories[subject, event.type].append(event)
    forerunners = forerunners_of(schema)
    for (subject, kind), (later, *others) in stories.items():
        for first in forerunners.get(kind, ()) if not others else ():
            if len(earlier := stories.get((subject, first), [])) == 1:
                yield from _from_sequence(earlier[0], later, schema)


def _from_sequence(earlier: Event, later: Event, schema: Schema) -> Iterator[_Clue]:
    first, then = schema.types[earlier.type], schema.types[later.type]
    for event, other, way in ((later, earlier, 1), (earlier, later, -1)):
        known, articles = _anchor(other, schema), {report.document for report in other.reports}
        report = next((report for report in event.reports if report.document in articles), None)
        if not (known and known.value and report) or then.recurs == "often":
            continue
        if first.lasts and event is earlier:  # a campaign is known by the year of its outcome
            yield event, _cited(EventDate(known.value[:4], known.basis, approximate=True), known, report, None)
        elif first.recurs == "seldom" and earlier.type in then.follows:
            clue = _counted(known, None, way)
            # Told as history beside fresh news, it came first after all, as a fugitive's charge does.
            if not (clue.after and window(event.date)[1] - window(clue)[0] <= NEAR_DAYS):
                yield event, _cited(clue, known, report, None)


def _concluded(known: EventDate | None, clues: list[EventDate]) -> EventDate | None:
    """What the clues add up to. Bounds that lie within one month or year give it as the date."""
    dated, contrary = settle(clue for clue in clues if clue.value)
    if dated and not contrary:
        return within_bound(dated, known)
    bounds = settle([known, *(clue for clue in clues if not clue.value)])[0]
    if bounds and bounds.after and bounds.before:
        first, last = (PartialDate.of(date.fromordinal(day)) for day in window(bounds))
        if shared := next((first.cut(precision) for precision in (2, 1) if first.cut(precision).contains(last)), None):
            return replace(bounds, value=str(shared), approximate=True)
    return bounds


def as_planned(known: EventDate | None, plans: Iterable[EventDate | None]) -> EventDate | None:
    """For an event that happened, the day for which it was announced, if no report of it says better."""
    if known is None or (known.value and known.basis != "near publication"):
        return known
    planned, contrary = settle(plan for plan in plans if plan and plan.value and plan.basis == "stated")
    if planned is None or contrary or window(planned)[0] > window(replace(known, approximate=False))[1]:
        return known
    if known.value and (days_apart(planned, known) or len(planned.value or "") < len(known.value)):
        return known
    confidence = round(_TRUST * planned.confidence, 2)
    return within_bound(replace(planned, basis="related news", approximate=True, confidence=confidence), known)
