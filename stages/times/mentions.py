"""Dating the event mentions of one article."""

import re
from datetime import date, timedelta

from kb.records import EARLIER, LATER, RECENT, TIME_ROLE, Document, Mention
from kb.timelines import EventDate

_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


def _resolve(words: str, published: date | None, ahead: bool) -> str | None:
    if year := re.search(r"\b(1[89]|20)\d\d\b", words):
        return year[0]
    for number, weekday in enumerate(_WEEKDAYS):
        if published and weekday in words.lower():
            shift = (number - published.weekday()) % 7 if ahead else -((published.weekday() - number) % 7)
            return str(published + timedelta(shift))
    return None


def _date(document: Document, mention: Mention) -> EventDate | None:
    published = date.fromisoformat(document.date) if document.date else None
    for argument in mention.arguments:
        if argument.role == TIME_ROLE and (value := _resolve(argument.text, published, mention.when == LATER)):
            return EventDate(value, "stated", document=document.id, expression=argument.text)
    if not published:
        return None
    if mention.when == RECENT:
        return EventDate(document.date, "near publication", approximate=True, document=document.id)
    if mention.when == EARLIER:
        return EventDate(None, "near publication", before=document.date, document=document.id)
    return EventDate(None, "near publication", after=document.date, document=document.id)


def date_mentions(document: Document, discover: bool = True) -> list[EventDate | None]:
    """One date, bound or None for each of the article's event mentions."""
    return [_date(document, mention) for mention in document.events]
