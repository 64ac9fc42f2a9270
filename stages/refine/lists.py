"""Completing lists: where "arrested A and B" gave only A the role, B is offered too, for calibration to judge."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from kb.accounts import is_labelled
from kb.records import Argument, Document, Mention, Name

KEPT = 0.9  # of the neighbour's confidence
_JOINT = re.compile(r"(?:,? and|,) ")
_NOT_AN_ITEM = re.compile(r"['’]s|,? (?:said|says|told|added)\b")


def complete_lists(document: Document) -> Document:
    """The article, with those arguments added."""
    if is_labelled(document):
        return document
    starts = {start: (name, end) for name in document.entities if name.kind == "person" for start, end in name.mentions}
    return replace(document, events=[_completed(mention, document.text, starts) for mention in document.events])


def _completed(mention: Mention, text: str, starts: Mapping[int, tuple[Name, int]]) -> Mention:
    arguments = mention.arguments
    for argument in mention.arguments:
        if argument.span[0] in starts:
            for name, span in _rest_of_list(text, _JOINT.match(text, argument.span[1]), starts):
                added = Argument(argument.role, span, text[slice(*span)], name.id, KEPT * argument.confidence)
                given = (other for other in arguments if other.entity == name.id)
                if all(other.confidence < (added.confidence if other.role == added.role else 0.5) for other in given):
                    arguments = [*(a for a in arguments if (a.entity, a.role) != (name.id, added.role)), added]
    return mention if arguments is mention.arguments else replace(mention, arguments=arguments)


def _rest_of_list(
    text: str, joint: re.Match[str] | None, starts: Mapping[int, tuple[Name, int]]
) -> list[tuple[Name, tuple[int, int]]]:
    """The people who follow, up to the one after "and". Without an "and" it is no list."""
    items: list[tuple[Name, tuple[int, int]]] = []
    while joint and joint.end() in starts and len(items) < 10:
        name, end = starts[joint.end()]
        items.append((name, (joint.end(), end)))
        if "and" in joint[0]:
            return [] if _NOT_AN_ITEM.match(text, end) else items
        joint = _JOINT.match(text, end)
    return []
