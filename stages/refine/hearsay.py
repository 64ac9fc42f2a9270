"""Someone who "knew about the meeting" was not at it, though the extractor often seats them there."""

import re

from msgspec.structs import replace

from kb.records import Document, Mention
from stages.refine.mending import mend_mentions

_TYPES = ("Meet", "Phone-Write")
_KNOWING = re.compile(
    r"\b(?:kn[eo]w\w*|(?:un)?aware|told|learn\w*|heard|informed|briefed)\b(?: \w+){0,3}"
    r" (?:about|of|regarding) (?:the|that|this|an?) (?:[\w.,-]+ ){0,5}$"
)
_REACH = 100  # characters before the trigger


def drop_hearsay(document: Document) -> Document:
    """The article, without the participants who stand just before such words."""
    return mend_mentions(document, _TYPES, _checked)


def _checked(mention: Mention, text: str) -> Mention:
    if not mention.trigger:
        return mention
    start = mention.trigger[0]
    if not (knowing := _KNOWING.search(text, max(start - _REACH, 0), start)):
        return mention
    knowers = range(knowing.start() - _REACH, knowing.start())
    return replace(mention, arguments=[a for a in mention.arguments if a.role != "Entity" or a.span[0] not in knowers])
