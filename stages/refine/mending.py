"""Applying a check to an article's mentions of some types."""

from collections.abc import Callable, Container

from msgspec.structs import replace

from kb.accounts import is_labelled
from kb.records import Document, Mention


def mend_mentions(
    document: Document, types: Container[str], mend: Callable[[Mention, str], Mention | None]
) -> Document:
    """`mend` gets each such mention and the text, and drops it by giving None. Labels stay as they are."""
    if is_labelled(document) or not any(mention.type in types for mention in document.events):
        return document
    mended = (mend(mention, document.text) if mention.type in types else mention for mention in document.events)
    return replace(document, events=[mention for mention in mended if mention])
