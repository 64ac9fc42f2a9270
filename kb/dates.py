"""Dates that keep their precision, and the days on which a dated event may lie."""

import calendar
import re
from datetime import date
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from kb.records import EARLIER, LATER, RECENT
from kb.timelines import EventDate

Days = tuple[int, int]  # the first and the last day of a period, as ordinals

ALWAYS: Days = (date.min.toordinal(), date.max.toordinal())
NEAR_DAYS = 3  # an approximate day may be off by this much

_ISO = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")


class PartialDate(Struct, frozen=True, gc=False):
    """A year, a month or a day. Two of them overlap only if one contains the other."""

    year: int
    month: int | None = None
    day: int | None = None

    def __post_init__(self) -> None:
        if self.month is None and self.day is not None:
            raise ValueError("a day needs its month")
        date(self.year, 1 if self.month is None else self.month, 1 if self.day is None else self.day)

    @staticmethod
    @lru_cache(maxsize=1 << 16)
    def parse(text: str) -> "PartialDate":
        """Read YYYY, YYYY-MM or YYYY-MM-DD. Anything else is a ValueError."""
        match = _ISO.fullmatch(text)
        if not match:
            raise ValueError(f"{text!r} is not YYYY, YYYY-MM or YYYY-MM-DD")
        return PartialDate(*(int(part) for part in match.groups() if part))

    @staticmethod
    def of(day: date) -> "PartialDate":
        """A whole day."""
        return PartialDate(day.year, day.month, day.day)

    def __str__(self) -> str:
        return "-".join([f"{self.year:04}", *(f"{part:02}" for part in (self.month, self.day) if part)])

    @property
    def precision(self) -> int:
        """1 for a year, 2 for a month, 3 for a day."""
        return 3 if self.day else 2 if self.month else 1

    @property
    def first(self) -> date:
        """Its first day."""
        return date(self.year, self.month or 1, self.day or 1)

    @property
    def last(self) -> date:
        """Its last day."""
        month = self.month or 12
        return date(self.year, month, self.day or calendar.monthrange(self.year, month)[1])

    def cut(self, precision: int) -> "PartialDate":
        """The same date, no more exact than `precision`."""
        return PartialDate(self.year, self.month if precision > 1 else None, self.day if precision > 2 else None)

    def contains(self, other: "PartialDate") -> bool:
        """Whether `other` is this date or a part of it."""
        return self.year == other.year and self.month in (None, other.month) and self.day in (None, other.day)

    def overlaps(self, other: "PartialDate") -> bool:
        """Whether both may name the same day."""
        return self.contains(other) or other.contains(self)

    def precedes(self, other: "PartialDate") -> bool:
        """Whether this date is over before `other` begins."""
        return self.last < other.first


@lru_cache(maxsize=1 << 16)
def days_of(value: str) -> Days:
    """The days of a date written as YYYY, YYYY-MM or YYYY-MM-DD."""
    partial = PartialDate.parse(value)
    return partial.first.toordinal(), partial.last.toordinal()


def window(when: EventDate | None) -> Days:
    """The days on which an event may lie. A bound leaves its own date open, since "by May" includes May."""
    if when is None:
        return ALWAYS
    first, last = days_of(when.value) if when.value else ALWAYS
    if when.value and when.approximate:
        first, last = first - NEAR_DAYS, last + NEAR_DAYS
    if when.after:
        first = min(last, max(first, days_of(when.after)[0]))
    if when.before:
        last = max(first, min(last, days_of(when.before)[1]))
    return first, last


def days_apart(one: EventDate | None, other: EventDate | None) -> int:
    """The fewest days between two dates: 0 if both can be true of one event."""
    (first, last), (other_first, other_last) = window(one), window(other)
    return max(0, first - other_last, other_first - last)


def within_bound(found: EventDate, known: EventDate | None) -> EventDate:
    """A newly found date, keeping the known upper bound if that cuts into it."""
    return (
        replace(found, before=known.before) if known and known.before and window(known)[1] < window(found)[1] else found
    )


def reduce_when(when: str, published: str | None) -> str:
    """What an extractor can say of a labelled date: that it is recent, earlier or later."""
    if when in (RECENT, EARLIER, LATER):
        return when
    if not published:
        return EARLIER
    if when > published:
        return LATER
    return RECENT if len(when) == len(published) and days_of(published)[0] - days_of(when)[0] <= NEAR_DAYS else EARLIER
