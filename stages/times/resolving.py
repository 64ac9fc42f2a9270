"""From what an expression means to the date that it names, given the day from which it counts."""

from datetime import date, timedelta
from functools import lru_cache

from dateutil.easter import easter

from kb.dates import PartialDate
from stages.times.grammar import Meaning

PAST, FUTURE = -1, 1
_THURSDAY = 3


def is_absolute(meaning: Meaning) -> bool:
    """Whether it names the same date wherever it stands."""
    return meaning.year is not None


def is_two_way(meaning: Meaning) -> bool:
    """Whether only the tense tells if it lies behind or ahead, as with a bare "Friday" or "March"."""
    return meaning.year is None and meaning.unit is None and not meaning.lean and not meaning.narrative


@lru_cache(maxsize=1 << 16)
def resolve(meaning: Meaning, anchor: PartialDate | None, direction: int = PAST) -> PartialDate | None:
    """The date named, no more exact than the words and the anchor allow. None if the anchor does not settle it."""
    try:
        if meaning.year is not None:
            return _in_year(meaning, meaning.year)
        if anchor is None:
            return None
        if meaning.month or meaning.holiday:
            if meaning.unit or (meaning.narrative and not meaning.lean):
                return _in_year(meaning, anchor.year + meaning.shift)
            return _nearest_in_calendar(meaning, anchor, meaning.lean or direction)
        if meaning.weekday is not None:
            return _weekday(meaning, meaning.weekday, anchor.first, meaning.lean or direction) if anchor.day else None
        return _shifted(meaning, anchor)
    except (ValueError, OverflowError):  # beyond the years 1 to 9999
        return None


def _in_year(meaning: Meaning, year: int) -> PartialDate:
    if meaning.holiday == "easter":
        return PartialDate.of(easter(year))
    if meaning.holiday:  # Thanksgiving: the fourth Thursday of November
        return PartialDate(year, 11, 22 + (_THURSDAY - date(year, 11, 22).weekday()) % 7)
    if meaning.season:
        return PartialDate(year)
    month = PartialDate(year, meaning.month)
    return PartialDate(year, meaning.month, meaning.day) if meaning.day and meaning.day <= month.last.day else month


def _nearest_in_calendar(meaning: Meaning, anchor: PartialDate, direction: int) -> PartialDate | None:
    if anchor.month is None:
        return None
    here = _in_year(meaning, anchor.year)
    if meaning.season:
        assert meaning.month
        months_on = (meaning.month - anchor.month) * direction
        behind = months_on < (2 if meaning.lean else -1)
    elif here.overlaps(anchor):
        behind = bool(meaning.lean)  # in March, "last March" is a year ago
    else:
        behind = here.precedes(anchor) == (direction == FUTURE)
    return _in_year(meaning, anchor.year + direction) if behind else here


def _weekday(meaning: Meaning, weekday: int, anchor: date, direction: int) -> PartialDate:
    if meaning.unit:
        return PartialDate.of(anchor + timedelta(7 * meaning.shift + weekday - anchor.weekday()))
    days = (weekday - anchor.weekday()) * direction % 7
    if meaning.kind == "weekend" and anchor.weekday() > weekday and meaning.lean != FUTURE:
        return PartialDate.of(anchor - timedelta(8 if meaning.lean else 1))  # on Sunday the weekend is still going on
    return PartialDate.of(anchor + timedelta(direction * (days or (7 if meaning.lean else 0))))


def _shifted(meaning: Meaning, anchor: PartialDate) -> PartialDate | None:
    rough = meaning.kind.startswith("some")
    if meaning.unit == "year":
        return PartialDate(anchor.year + meaning.shift)
    if anchor.month is None:
        return None
    if meaning.unit == "month":
        year, month = divmod(anchor.year * 12 + anchor.month - 1 + meaning.shift, 12)
        return PartialDate(year, None if rough else month + 1)
    days = meaning.shift * (7 if meaning.unit == "week" else 1)
    if anchor.day is None:
        return anchor if abs(days) <= 3 else None
    day = anchor.first + timedelta(days)
    if meaning.kind == "this week" and meaning.shift:
        day += timedelta(2 - day.weekday())  # a week belongs to the month of its Wednesday
    return PartialDate.of(day).cut(2 if meaning.unit == "week" or (rough and days) else 3)
