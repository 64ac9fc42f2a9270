"""Joining much-reported events that are one.

An event first known by two halves of its cast is established twice, and reports of the whole then choose neither.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from stages.aggregate.consensus import Group
from stages.aggregate.outlines import YEAR
from stages.aggregate.pairs import days_between

ATTESTED = 3  # sources that each twin needs
RIVALS = 4  # events of its month that one meets under each of its actors


def join_twins(events: Sequence[Group]) -> list[Group]:
    """The events, each having taken in the lesser ones of its type, date and cast."""
    kept = [event for event in events if len(event.origins) < ATTESTED]
    attested = [event for event in events if len(event.origins) >= ATTESTED]
    for event in attested:
        event.confer()
    blocks: dict[tuple[object, ...], list[Group]] = defaultdict(list)
    for event in sorted(attested, key=Group.standing):
        keys = _keys(event)
        if twin := next((other for key in keys for other in blocks[key][:RIVALS] if _are_twins(event, other)), None):
            twin.take_in(event)
            continue
        kept.append(event)
        for key in keys:
            blocks[key].append(event)
    return kept


def _keys(event: Group) -> list[tuple[object, ...]]:
    whole = event.whole
    if not (whole.date and whole.date.value) or whole.vagueness >= YEAR:
        return []
    return [(whole.account.type, event.modality, whole.date.value[:7], *part) for part in sorted(_cast(event))]


def _are_twins(one: Group, other: Group) -> bool:
    """Their dates and places overlap, and the two or more actors of one have their roles in the other too."""
    if days_between(one.whole, other.whole) > 0:
        return False
    if any(here.isdisjoint(other.whole.places.get(role, here)) for role, here in one.whole.places.items()):
        return False
    for part, whole in ((one, other), (other, one)):
        core = {(role, actor) for role, actors in part.whole.actors.items() for actor in actors}
        if len(part.whole.everyone) > 1 and core <= _cast(whole):
            return True
    return False


def _cast(event: Group) -> set[tuple[str, str]]:
    """The roles and actors that more than one account gives."""
    parts = Counter((role, one) for member in event.members for role, actors in member.actors.items() for one in actors)
    return {part for part, count in parts.items() if count > 1}
