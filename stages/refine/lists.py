"""Completing lists: where "arrested A and B" gave only A the role, B is offered too, for calibration to judge."""

import re
from collections.abc import Mapping, Sequence

from kb.accounts import Account, Filler, is_labelled
from kb.records import Argument, Name
from kb.timelines import Entity

KEPT = 0.9  # of the neighbour's confidence
_JOINT = re.compile(r"(?:,? and|,) ")
_NOT_AN_ITEM = re.compile(r"['’]s|,? (?:said|says|told|added)\b")


def complete_lists(accounts: Sequence[Account], named: Mapping[str, Entity]) -> None:
    """Add the fillers in place. `accounts` are those of one article, and `named` its entities."""
    if not accounts or is_labelled(document := accounts[0].document):
        return
    starts: dict[int, tuple[Name, int]] = {}
    for reading in (reading for account in accounts for reading in account.readings):
        for filler in reading.fillers[:]:
            if not filler.entity or filler.entity.kind != "person":
                continue
            if joint := _JOINT.match(document.text, filler.argument.span[1]):
                starts = starts or {s: (n, e) for n in document.entities if n.kind == "person" for s, e in n.mentions}
                for name, span in _rest_of_list(document.text, joint, starts):
                    if name.id in named and all(other.entity is not named[name.id] for other in reading.fillers):
                        confidence = KEPT * filler.argument.confidence
                        argument = Argument(filler.role, span, document.text[slice(*span)], name.id, confidence)
                        reading.fillers.append(Filler(filler.role, name.name, named[name.id], argument))


def _rest_of_list(
    text: str, joint: re.Match[str] | None, starts: Mapping[int, tuple[Name, int]]
) -> list[tuple[Name, tuple[int, int]]]:
    """The people who follow, up to the one after "and". Without an "and" it is no list."""
    items = []
    while joint and joint.end() in starts and len(items) < 10:
        name, end = starts[joint.end()]
        items.append((name, (joint.end(), end)))
        if "and" in joint[0]:
            return [] if _NOT_AN_ITEM.match(text, end) else items
        joint = _JOINT.match(text, end)
    return []
