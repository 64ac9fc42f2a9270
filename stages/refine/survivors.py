"""Dropping deaths that the person's later life refutes: a threat, a play, or a relative's death misread."""

from collections import defaultdict
from collections.abc import Mapping

from kb.accounts import has_timeline
from kb.dates import window
from kb.schema import Schema
from kb.timelines import Entity, Event, Participant

GRACE_DAYS = 7  # dates round a death are blurred by the reports of it
LEAST_LATER_EVENTS = 2


def drop_refuted_deaths(events: list[Event], entities: Mapping[str, Entity], schema: Schema) -> list[Event]:
    """The events, less any death after which its person acts again, by more sources than report the death."""
    deaths: list[tuple[Event, Participant]] = []
    deeds: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        kind = schema.types[event.type]
        for argument in event.arguments if event.modality == "actual" else ():
            if argument.entity and argument.role in kind.roles[:1] and entities[argument.entity].kind == "person":
                if kind.marks == "end":
                    deaths.append((event, argument))
                else:
                    deeds[argument.entity].append(event)
    emptied = set()
    for death, victim in deaths:
        last_day = window(death.date)[1] + GRACE_DAYS
        later = [deed.sources for deed in deeds[victim.entity or ""] if window(deed.date)[0] > last_day]
        if len(later) >= LEAST_LATER_EVENTS and sum(later) > death.sources:
            death.arguments.remove(victim)
            # Without its victim, the event would still call someone a killer.
            if not any(a.role == victim.role and has_timeline(entities.get(a.entity or "")) for a in death.arguments):
                emptied.add(death.id)
    return [event for event in events if event.id not in emptied]
