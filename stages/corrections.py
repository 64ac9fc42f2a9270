"""Applying a user's decisions about events: this one is wrong, this is its date."""

from collections import defaultdict

from msgspec.structs import replace

from kb.corrections import Corrections, EventDecision
from kb.timelines import Event, EventDate, Report

# Another model may take the next word as the trigger: "pleaded" for "guilty".
_NEXT_WORD = 1

_Reported = list[tuple[Event, Report]]


def correct_events(events: list[Event], corrections: Corrections) -> tuple[list[Event], list[str]]:
    """The events as corrected, and a line for each decision that matches none. The input is left as it is."""
    by_article: dict[str, _Reported] = defaultdict(list)
    wanted = {decision.document for decision in corrections.wrong + corrections.dated}
    for event in events if wanted else ():
        for report in event.reports:
            if report.document in wanted:
                by_article[report.document].append((event, report))

    unapplied: list[str] = []

    def meant_by(decision: EventDecision, section: str) -> list[Event]:
        found = _matches(decision, by_article[decision.document])
        if not found:
            unapplied.append(f"[[{section}]] {decision.describe()}: no such event is reported there")
        return found

    wrong = {event.id for decision in corrections.wrong for event in meant_by(decision, "wrong")}
    dates = {event.id: decision.date for decision in corrections.dated for event in meant_by(decision, "dated")}
    return [_dated(event, dates.get(event.id)) for event in events if event.id not in wrong], unapplied


def _matches(decision: EventDecision, reported: _Reported) -> list[Event]:
    """The events whose words overlap the decision's span, or else touch it."""
    gaps = [
        (event, max(0, max(start, decision.span[0]) - min(end, decision.span[1]) + 1))
        for event, report in reported
        if decision.type in (None, event.type) and _has_words(event, decision.about)
        for start, end in ([report.trigger] if report.trigger else [report.span, *(a.span for a in report.arguments)])
    ]
    overlapping = [event for event, gap in gaps if gap == 0]
    return overlapping or [event for event, gap in gaps if decision.type and gap <= _NEXT_WORD + 1]


def _has_words(event: Event, about: tuple[str, ...]) -> bool:
    """Whether the event has each of these arguments. A name may have grown fuller since the decision."""
    names = [set(argument.name.casefold().split()) for argument in event.arguments]
    return all(any(set(wanted.casefold().split()) <= name for name in names) for wanted in about)


def _dated(event: Event, date: str | None) -> Event:
    if date is None:
        return event
    disagreeing = [
        claim
        for claim in (event.date, *event.other_dates)
        if claim and claim.value and not claim.approximate
        if not (date.startswith(claim.value) or claim.value.startswith(date))
    ]
    return replace(event, date=EventDate(date, "correction"), other_dates=disagreeing)
