"""Someone who "knew about the meeting" was not at it, though the extractor often seats them there."""

import re

from msgspec.structs import replace

from kb.accounts import is_labelled
from kb.records import Document, Mention

_TYPES = ("Meet", "Phone-Write")
_KNOWING = re.compile(
    r"\b(?:kn[eo]w\w*|(?:un)?aware|told|learn\w*|heard|informed|briefed)\b(?: \w+){0,3}"
    r" (?:about|of|regarding) (?:the|that|this|an?) (?:[\w.,-]+ ){0,5}$"
)
_REACH = 100  # characters before the trigger


def drop_hearsay(document: Document) -> Document:
    """The article, without the participants who stand just before such words."""
    if is_labelled(document) or not any(mention.type in _TYPES for mention in document.events):
        return document
    return replace(document, events=[_checked(mention, document.text) for mention in document.events])


def _checked(mention: Mention, text: str) -> Mention:
    if mention.type not in _TYPES or not mention.trigger:
        return mention
    start = mention.trigger[0]
    if not (knowing := _KNOWING.search(text, max(start - _REACH, 0), start)):
        return mention
    knowers = range(knowing.start() - _REACH, knowing.start())
    return replace(mention, arguments=[a for a in mention.arguments if a.role != "Entity" or a.span[0] not in knowers])
