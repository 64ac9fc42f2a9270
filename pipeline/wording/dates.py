"""Dates in words, at their true precision, with a guess marked as one."""

from functools import lru_cache

from kb.dates import PartialDate
from kb.timelines import EventDate

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

BASES = {
    "stated": "stated",
    "same article": "inferred from the same article",
    "related news": "from related news",
    "background": "from background texts",
    "near publication": "guessed from publication day",
    "correction": "set by a correction",
}


@lru_cache(maxsize=1 << 16)
def day_in_words(value: str) -> str:
    """2009-03-04 as "4 Mar 2009", 2009-03 as "Mar 2009"."""
    date = PartialDate.parse(value)
    return " ".join(str(part) for part in (date.day, date.month and _MONTHS[date.month - 1], date.year) if part)


def is_guess(date: EventDate) -> bool:
    """Whether the date is only near the truth."""
    return date.approximate or date.basis == "near publication"


def date_in_words(date: EventDate | None) -> str:
    """One of "4 Mar 2009", "about 4 Mar 2009", "before Mar 2009" and "undated"."""
    if date and date.value:
        return f"about {day_in_words(date.value)}" if is_guess(date) else day_in_words(date.value)
    if date and date.after and date.before:
        return f"between {day_in_words(date.after)} and {day_in_words(date.before)}"
    if date and date.before:
        return f"before {day_in_words(date.before)}"
    if date and date.after:
        return f"after {day_in_words(date.after)}"
    return "undated"


def basis_in_words(date: EventDate | None) -> str:
    """How the date was found."""
    if date is None:
        return "no date found"
    if date.value is None and date.basis == "near publication":
        return "bounded by publication day"
    return BASES[date.basis]
