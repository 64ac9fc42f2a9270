"""Reading timelines from the top, as a user would, and marking each entry and argument against the key."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from eval.matching import overlap
from eval.timelines.dates import DateVerdict, judge_date
from eval.timelines.key import Key, KeyArgument, KeyEvent, KeyPerson
from eval.timelines.names import is_partial_name, is_same_name
from kb.records import TIME_ROLE
from kb.timelines import Entity, Event, Participant, Timelines

# evidence: an entry must cite a report of the key's event. paper: its type, roles and strings are enough.
Matching = Literal["evidence", "paper"]


class Entry(Struct):
    """An event on a timeline, marked."""

    event: Event
    verdict: Literal["right", "repeat", "wrong"]
    arguments: list[bool]  # for each in turn, whether it is correct and new on this timeline
    wanted: KeyEvent | None = None
    date: DateVerdict | None = None
    true_reports: int = 0


class Reading(Struct):
    """A timeline's events that happened, marked. `person` is None if the key does not know the entity."""

    entity: Entity
    person: KeyPerson | None
    entries: list[Entry]

    @property
    def found(self) -> list[Entry]:
        """The entries that are right and no repeat."""
        return [entry for entry in self.entries if entry.verdict == "right"]


def key_arguments(event: KeyEvent) -> list[KeyArgument]:
    """The arguments that are scored. Time is judged by date and order instead."""
    return [argument for argument in event.arguments if argument.role != TIME_ROLE]


def _true_reports(event: Event, wanted: KeyEvent) -> int:
    if event.type != wanted.type:
        return 0
    return sum(
        any(
            report.document == true.document
            and (report.trigger is None or true.trigger is None or overlap(report.trigger, true.trigger))
            for true in wanted.reports
        )
        for report in event.reports
    )


class Reader:
    """Marks timelines against one key."""

    def __init__(self, key: Key, matching: Matching) -> None:
        self._key = key
        self._by_evidence = matching == "evidence"
        self._is_person = is_same_name if self._by_evidence else is_partial_name
        self._people = {person.name: person for person in key.people}

    def read(self, timelines: Timelines) -> Iterator[Reading]:
        """The timelines of the kinds that the key covers, in rank order. Each of its people is granted only once."""
        events = {event.id: event for event in timelines.events}
        kinds = {person.kind for person in self._key.people}
        free = dict(self._people)
        for timeline in timelines.timelines:
            if timeline.entity.kind in kinds:
                facts = [events[key] for key in timeline.events if events[key].modality == "actual"]
                person = self._identify(timeline.entity, facts, list(free.values()))
                if person:
                    del free[person.name]
                yield Reading(timeline.entity, person, self._mark(timeline.entity, person, facts))

    def _identify(self, entity: Entity, facts: Sequence[Event], people: Sequence[KeyPerson]) -> KeyPerson | None:
        """Of several people whom the name fits, the one whose events the timeline cites most."""

        def cited(person: KeyPerson) -> int:
            return sum(_true_reports(event, self._key.events[number]) for number in person.events for event in facts)

        fitting = [p for p in people if p.kind == entity.kind and self._is_person(entity.name, p.spellings)]
        return max(fitting, key=lambda p: (is_same_name(entity.name, p.spellings), cited(p)), default=None)

    def _mark(self, entity: Entity, person: KeyPerson | None, facts: Sequence[Event]) -> list[Entry]:
        unread: dict[int, list[KeyArgument]] = {}  # for each key event met so far, the arguments yet to be seen
        entries = []
        for event in facts:
            said = [argument for argument in event.arguments if argument.role != TIME_ROLE]
            candidates = self._candidates(event, entity, person) if person else []
            if not candidates:
                entries.append(Entry(event, "wrong", [False] * len(said)))
                continue
            number = max(candidates, key=lambda n: (*self._fit(event, self._key.events[n]), n not in unread))
            wanted, is_new = self._key.events[number], number not in unread
            slots = unread.setdefault(number, key_arguments(wanted))
            marks = [self._take_slot(argument, slots) for argument in said]
            date, cited = judge_date(event.date, wanted), _true_reports(event, wanted)
            entries.append(Entry(event, "right" if is_new else "repeat", marks, wanted, date, cited))
        return entries

    def _candidates(self, event: Event, entity: Entity, person: KeyPerson) -> list[int]:
        """The person's key events of this type in which they have this role."""
        roles = {argument.role for argument in event.arguments if argument.entity == entity.id}
        return [
            number
            for number in person.events
            if (wanted := self._key.events[number]).type == event.type
            and any(slot.name == person.name and slot.role in roles for slot in wanted.arguments)
            and (not self._by_evidence or not wanted.reports or _true_reports(event, wanted))
        ]

    def _fit(self, event: Event, wanted: KeyEvent) -> tuple[int, bool, int]:
        """Shared triggers decide between candidates. Without them, the date and the arguments do."""
        cited = _true_reports(event, wanted) if self._by_evidence else 0
        if cited and all(r.trigger for r in event.reports) and all(r.trigger for r in wanted.reports):
            return cited, True, 0
        shared = sum(any(self._fills(argument, slot) for slot in wanted.arguments) for argument in event.arguments)
        return cited, judge_date(event.date, wanted) != "wrong", shared

    def _take_slot(self, argument: Participant, slots: list[KeyArgument]) -> bool:
        slot = next((slot for slot in slots if self._fills(argument, slot)), None)
        if slot:
            slots.remove(slot)
        return slot is not None

    def _fills(self, argument: Participant, slot: KeyArgument) -> bool:
        if argument.role != slot.role:
            return False
        if slot.person:
            return self._is_person(argument.name, self._people[slot.name].spellings)
        return is_partial_name(argument.name, slot.spellings)
