"""One entity's events in time order, and the most important of them."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from kb.dates import ALWAYS, NEAR_DAYS, window
from kb.schema import EventType, Schema
from kb.sequences import forerunners_of
from kb.timelines import Event

_USUAL_WAIT = 7  # days: how long after its only bound an undated event is put
_HEADLINE_AGE = 15  # days: what a headline tells is seldom old
_SAME_PASSAGE = 400  # characters within which an article is taken to be telling one story
_OLDEST = 40  # usual ages: a phone call is not put years back by the history told beside it
_NOT_A_FACT = 0.4  # the share of its importance that an event keeps if it is only planned, alleged or denied
_UNKNOWN = EventType(())


class _Slot:
    """Where an event stands in a chain. `day` may move, but only from `first` to `last`."""

    __slots__ = ("event", "first", "last", "day", "usual_age", "forerunners", "depth", "cited")

    def __init__(self, event: Event, usual_age: int, forerunners: tuple[str, ...]) -> None:
        self.event, self.usual_age = event, usual_age
        self.first, self.last = window(event.date)
        self.day: float = (self.first + self.last) / 2
        if any(report.span[0] == 0 for report in event.reports):
            usual_age = min(usual_age, _HEADLINE_AGE)
        if not (event.date and event.date.value):
            if self.last == ALWAYS[1] and self.first != ALWAYS[0]:
                self.day = self.first + _USUAL_WAIT
            elif self.first == ALWAYS[0] or not (event.date and event.date.expression):
                self.move_towards(self.last - usual_age)
        elif event.date.before and event.date.basis != "stated":  # only known to be this year's, and so likely recent
            self.day = max(self.day, self.last - usual_age)
        self.forerunners = forerunners
        self.depth = len(forerunners)  # parts the events of one day
        self.cited = min(((r.document, (r.trigger or r.span)[0]) for r in event.reports), default=("", 0))

    def move_towards(self, day: float) -> None:
        self.day = min(max(day, self.first), self.last)

    def order(self) -> tuple[float, float, tuple[str, int], str]:
        return self.day, self.depth, self.cited, self.event.id


def order_events(events: list[Event], schema: Schema) -> list[Event]:
    """A chain in time order, whatever order the events come in.

    An event that is surely earlier than another always stands before it. Where dates leave room, an event keeps near
    those that its article tells it with, and takes its place in the sequences that the schema knows.
    """
    if len(events) < 2:
        return list(events)
    forerunners = forerunners_of(schema)
    slots = [_Slot(e, schema.types.get(e.type, _UNKNOWN).usual_age, forerunners.get(e.type, ())) for e in events]
    slots.sort(key=_Slot.order)
    _keep_with_their_passages(slots)
    for story in _by_subject(slots, schema):
        _put_beside_its_like(story, schema)
        _put_in_sequence(story)
        _put_within_life(story, schema)
    return [slot.event for slot in sorted(slots, key=_Slot.order)]


def _keep_with_their_passages(slots: list[_Slot]) -> None:
    """Put an undated event beside the dated one that its article tells just before or after it."""
    told = sorted(slots, key=lambda slot: slot.cited)
    for sequence, nudge in ((told[::-1], -0.25), (told, 0.25)):
        dated: _Slot | None = None
        for slot in sequence:
            if slot.event.date and slot.event.date.value:
                dated = slot
            elif dated and dated.cited[0] == slot.cited[0] and abs(dated.cited[1] - slot.cited[1]) < _SAME_PASSAGE:
                fresh_news = dated.last >= slot.last - NEAR_DAYS  # says nothing of the history told beside it
                is_too_old = slot.last != ALWAYS[1] and slot.last - dated.last > _OLDEST * slot.usual_age
                if slot.first <= dated.first and not fresh_news and not is_too_old:
                    slot.move_towards(dated.day + nudge)


def _by_subject(slots: list[_Slot], schema: Schema) -> list[list[_Slot]]:
    """The events that happened to each participant: a court's chain holds the cases of many defendants."""
    stories: dict[str, list[_Slot]] = defaultdict(list)
    for slot in slots:
        if slot.event.type in schema.types and slot.event.modality == "actual":
            role = schema.roles(slot.event.type)[0]
            for subject in {a.entity for a in slot.event.arguments if a.role == role and a.entity}:
                stories[subject].append(slot)
    return [stories[subject] for subject in sorted(stories) if len(stories[subject]) > 1]


def _put_beside_its_like(story: list[_Slot], schema: Schema) -> None:
    """An event recalled with no date is often one that is known already, so it follows the last dated one like it."""
    dated: dict[str, list[_Slot]] = defaultdict(list)
    for slot in sorted(story, key=_Slot.order):
        if slot.event.date and slot.event.date.value:
            dated[slot.event.type].append(slot)
    for slot in story:
        if not (slot.event.date and slot.event.date.value) and slot.last != ALWAYS[1]:
            likes = dated[slot.event.type]
            if passed := bisect_left(likes, float(slot.last - NEAR_DAYS), key=lambda like: like.day):
                like, often = likes[passed - 1], schema.types[slot.event.type].recurs == "often"
                if not often or _cast(slot.event) <= _cast(like.event):
                    slot.move_towards(like.day + 0.25)


def _cast(event: Event) -> set[str]:
    return {argument.entity for argument in event.arguments if argument.entity}


def _put_in_sequence(story: list[_Slot]) -> None:
    """Where a sentence stands before every trial, move whichever of the two has the vaguer date."""
    earliest: dict[str, _Slot] = {}
    for slot in sorted(story, key=_Slot.order):
        earliest.setdefault(slot.event.type, slot)
    steps = [
        (earliest[kind], slot)
        for slot in sorted(story, key=lambda slot: slot.depth)
        for kind in slot.forerunners
        if kind in earliest and earliest[kind].first <= slot.last
    ]
    for cause, effect in reversed(steps):
        if cause.day > effect.day and cause.last - cause.first >= effect.last - effect.first:
            cause.move_towards(effect.day)
    for cause, effect in steps:
        if cause.day > effect.day:
            effect.move_towards(cause.day)
    for cause, effect in reversed(steps):
        if cause.day > effect.day:
            cause.move_towards(effect.day)


def _put_within_life(story: list[_Slot], schema: Schema) -> None:
    """Put a birth before all else that happens to its subject, and a death after."""
    for slot in story:
        if schema.types[slot.event.type].marks == "start":
            slot.move_towards(min(other.day for other in story))
            slot.depth = -1
    end = next((slot for slot in story if schema.types[slot.event.type].marks == "end"), None)
    if end:
        dated = [slot.day for slot in story if slot.last - slot.first < end.last - end.first]
        end.move_towards(max([end.day, *dated]))
        end.depth = len(schema.types)
        for slot in story:
            if slot.day > end.day >= slot.first:
                slot.day = end.day


def rate_importance(events: Sequence[Event], schema: Schema) -> None:
    """Set each event's importance: the weight of its type, its confidence, and how widely and fully it is reported."""
    for event in events:
        weight = schema.types.get(event.type, _UNKNOWN).weight
        coverage = math.log2(1 + event.sources) + 0.25 * math.log2(max(1, len(event.reports) / max(1, event.sources)))
        dated = 1.0 if event.date and event.date.value else 0.7
        fact = 1.0 if event.modality == "actual" else _NOT_A_FACT
        event.importance = round(weight * event.confidence * coverage * dated * fact, 3)


def compress(chain: list[Event], keep: int) -> list[Event]:
    """The `keep` most important events of a chain, still in time order.

    Each further event of a type counts for less, so that ten meetings do not crowd out one arrest.
    """
    seen: dict[str, int] = defaultdict(int)
    worth = {}
    for event in sorted(chain, key=lambda event: (-event.importance, event.id)):
        seen[event.type] += 1
        worth[event.id] = event.importance / math.sqrt(seen[event.type])
    kept = set(sorted(worth, key=lambda event_id: -worth[event_id])[: max(0, keep)])
    return [event for event in chain if event.id in kept]
