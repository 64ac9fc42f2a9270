"""The English ways to name a day, a month or a year, and what each means before any calendar is consulted."""

import re
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

Unit = Literal["day", "week", "month", "year"]


class Meaning(Struct, frozen=True, gc=False):
    """What an expression says. "March of last year" is month 3, one `unit` back."""

    kind: str  # the form of words, which tells the classifiers how far to trust it
    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    holiday: str | None = None  # one that moves from year to year
    season: bool = False  # `month` is only the middle of a season or a quarter
    unit: Unit | None = None
    shift: int = 0
    narrative: bool = False  # the shift counts from the date last spoken of, not from publication
    lean: int = 0  # -1 for "last", +1 for "next"

    @property
    def is_offset(self) -> bool:
        """Whether it dates what follows it, as "two years after" does."""
        return self.kind.endswith("offset")


def word_set(words: str) -> frozenset[str]:
    """The words of a string, to test against."""
    return frozenset(words.split())


def _numbered(words: str, start: int = 0) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), start)}


_WEEKDAYS = _numbered("monday tuesday wednesday thursday friday saturday sunday")
_SMALL = _numbered("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 1)
_SMALL |= _numbered("sixteen seventeen eighteen nineteen", 16)
_TENS = {word: 10 * n for word, n in _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 2).items()}
_ORDINALS = _numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1)
_ORDINALS |= {f"{word}th": n for word, n in _SMALL.items() if n > 12} | {"twentieth": 20, "thirtieth": 30}
_ROUGHLY = {"couple": 2, "few": 3, "several": 4, "some": 3}
_NUMBERS = _SMALL | _TENS | _ORDINALS | _ROUGHLY
_SEASONS = {"spring": 4, "summer": 7, "autumn": 10, "fall": 10, "winter": 1}
_FIXED_HOLIDAYS = {
    "christmas eve": (12, 24),
    "christmas": (12, 25),
    "boxing day": (12, 26),
    "new years eve": (12, 31),
    "new years day": (1, 1),
    "halloween": (10, 31),
    "valentines day": (2, 14),
}
_NAMED_DAYS = {"today": 0, "tonight": 0, "yesterday": -1, "tomorrow": 1}
_STEPS = {"last": -1, "past": -1, "previous": -1, "preceding": -1, "next": 1, "coming": 1, "following": 1}
_BACKWARDS = {"ago", "earlier", "before", "prior", "previously"}
_UNITS: dict[str, Unit] = {"week": "week", "fortnight": "week", "month": "month", "year": "year", "decade": "year"}
_SIZES = {"fortnight": 2, "decade": 10, "hour": 0}

_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = (
    "(?:january|february|march|april|may|june|july|august|september|october|november|december"
    r"|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b(?:\.(?=,? ?\d))?)(?![a-z])"
)
_ORDINAL = f"(?:(?:twenty|thirty)[- ])?(?:{'|'.join(_ORDINALS)})"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\w%]|[.,:]\d| ?[ap]\.?m\b| (?:people|percent|years|million)\b)"
_SPOKEN = f"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(list(_SMALL)[:9])}))?|{'|'.join(_SMALL)})\\b"
_AMOUNT_OF = (
    r"(?:euros?|dollars|pounds|yen|francs|rupees|people|votes|points|troops|soldiers|workers|employees|jobs|homes"
    r"|tons|tonnes|acres|miles|feet|met(?:er|re)s|kilomet(?:er|re)s|km|kg|m|hours|hrs|years|gmt|utc|[ecmpb][sd]t|bce?)"
)
_YEAR = rf"(?:(?:1[5-9]|20)\d\d(?![\w%]|[.,:]\d|['’]s\b| {_AMOUNT_OF}\b)|nineteen (?=\w+ty){_SPOKEN})"
_WHICH = r"(?:this past|this coming|that same|the same|this|that|(?:the )?(?:last|next|following|previous|preceding))"
_OF_YEAR = rf"(?:,? ?(?:of |in )?(?:{_YEAR}|{_WHICH} year\b))"
_LEAN = r"(?:(?:this past|this coming|this|that|last|next|the following|the previous) )"
_TO = r"(?: ?[-–—/] ?| (?:to|and|or|through|until) )"
_DAYS = rf"{_DAY}(?:{_TO}{_DAY}(?! {_MONTH}))?"
_HOLIDAY = r"(?:christmas(?: eve| day)?|boxing day|new year['’]?s (?:eve|day)|halloween|valentine['’]?s day)"
_MOVING = r"(?:thanksgiving|easter)"
_SEASON = rf"(?:{'|'.join(_SEASONS)}|(?:first|second|third|fourth)[- ]quarter)"
_PART_OF_DAY = "(?:morning|afternoon|evening|night)"
_COUNT = (
    rf"(?:(?:(?:\d|two|three|four|five) (?:or|to) )?(?:\d{{1,3}}|{_SPOKEN})|a couple of|(?:a )?few|several|some|an?)"
)
# "Two days before" is a date only when nothing follows to say before what.
_AWAY = r"(?:ago|later|earlier(?! than)|previously|from now|(?:before|prior|after|afterwards?|on)(?=[,.;]))"

OFFSET = rf"(?:{_COUNT} )?(?:hour|day|week|month|year|decade)s? (?:to the day )?(?:after|before)(?= [a-z])"
"""Words such as "two days after", which count from one event to another."""

_FORMS = {
    "numeric": r"\d{4}-\d\d-\d\d(?!\d)|\d\d?/\d\d?/(?:\d{4}|\d\d)(?![\d/])|\d\d?\.\d\d?\.\d{4}(?!\d)",
    "attacks": r"(?:9/11|sept(?:ember|\.)? 11(?:th)?)(?= (?:terror|attack|hijack))",
    "calendar": (
        rf"{_LEAN}?(?:{_WEEKDAY},? (?:the )?)?"
        rf"(?:{_MONTH}(?: ?(?:the )?{_DAYS}| {_ORDINAL}(?![ -][a-z]))?"
        rf"|(?:{_DAY}(?:{_TO}{_DAY})? (?:of )?|{_ORDINAL} of ){_MONTH}){_OF_YEAR}?"
    ),
    "weekday": rf"{_LEAN}?{_WEEKDAY}\b(?: {_PART_OF_DAY})?(?: (?:of )?(?:last|this|next) week\b| last(?=[,.]))?",
    "holiday": rf"{_LEAN}?(?:{_HOLIDAY}|{_MOVING}(?: day| sunday)?)\b{_OF_YEAR}?",
    "season": rf"(?:{_LEAN}{_SEASON}\b{_OF_YEAR}?|{_SEASON}{_OF_YEAR}|(?<=in the ){_SEASON}\b(?! of))",
    "day": rf"(?:(?:the )?day (?:before yesterday|after tomorrow)|{'|'.join(_NAMED_DAYS)}|(?<=earlier in )the day)\b",
    "counted": rf"(?:{_COUNT}[- ]|the )?(?:hour|day|night|week|fortnight|month|year|decade)s?[- ]{_AWAY}\b",
    "offset": OFFSET,
    "anniversary": rf"(?:\d{{1,3}}(?:st|nd|rd|th)|{_ORDINAL}|{_COUNT}[- ]year) anniversary(?= of )",
    "weekend": r"(?:this past|this coming|this|last|next|(?<=over )the|(?<=at )the|(?<=during )the) weekend\b",
    "deictic": (
        rf"(?:{_WHICH}|the current) (?:fiscal )?(?:day|week|month|year|{_PART_OF_DAY})\b(?! of\b)"
        # "The ousting last week of a minister", but not "his last week of work".
        r"|(?<!\bthe )(?<!\bhis )(?<!\bher )(?<!\bits )(?<!\btheir )(?<!['’]s )"
        r"(?:last|this|next) (?:week|month|year)(?= of )"
        r"|(?:(?<=end of )|(?<=start of )|(?<=ning of )|(?<=lier in )|(?<=later in ))the (?:week|month|year)\b"
        r"|the (?:past|full|fiscal) year\b|(?:(?<=for )|(?<=months of ))the year\b(?! (?:\d|two))"
        r"|year(?:['’]s)?[- ]end\b"
    ),
    "year": rf"(?<![$£€#.,:/])(?:{_YEAR}|(?<=year )two thousand\b)",
}

EXPRESSION = re.compile(r"\b(?:" + "|".join(f"(?P<{kind}>{form})" for kind, form in _FORMS.items()) + ")")
"""Matches in lower-case text. The name of the matching group is the expression's kind."""

LEADING_WORDS = frozenset([*_NUMBERS, *_STEPS]) | word_set(
    "the this that same current full fiscal a an of to and or through until boxing new valentine valentines s"
)
"""With digits, the only words of an expression that can stand before its first word of time."""

RANGE_END = re.compile(rf"{_TO}(?:{_DAY} )?({_MONTH})(?: {_DAY})?({_OF_YEAR})")
"""The rest of "April to July 1994", whose year belongs to its start as well."""


@cache
def _parser(order: str) -> "DateDataParser":
    from dateparser.date import DateDataParser

    # The base is a leap year, so that 29 February is a day, and a fixed one, so that the clock plays no part.
    settings = {"RELATIVE_BASE": datetime(2000, 1, 1), "PARSERS": ["absolute-time"], "TIMEZONE": "UTC"}
    return DateDataParser(languages=["en"], settings={**settings, "DATE_ORDER": order})


@lru_cache(maxsize=1 << 12)
def _calendar_day(words: str, order: str = "DMY") -> datetime | None:
    return _parser(order).get_date_data(words).date_obj


def month_number(words: str) -> int:
    """The number of a month's name or abbreviation."""
    first = _calendar_day(f"1 {words[:3]} 2000")
    assert first, words
    return first.month


def _number(words: str) -> int:
    digits = re.search(r"\d+", words)
    return int(digits[0]) if digits else sum(_NUMBERS.get(word, 0) for word in re.split("[- ]", words))


def _step(words: str) -> int:
    return next((_STEPS[word] for word in words.split() if word in _STEPS), 0)


def _looks_back_in_text(words: str) -> bool:
    return bool(re.search(r"\b(that|same|following|previous|preceding|the next)\b", words))


def _year_number(words: str) -> int:
    if words == "two thousand":
        return 2000
    return 1900 + _number(words.removeprefix("nineteen")) if words.startswith("nineteen") else int(words)


def _within_year(
    kind: str, words: str, month: int | None, day: int | None = None, holiday: str | None = None
) -> Meaning:
    """Add to a part of the year whatever `words` say about which year."""
    weekday = re.search(_WEEKDAY, words)
    year, relative = re.search(_YEAR, words), re.search(f"{_WHICH} year", words)
    return Meaning(
        kind + (" with year" if year or relative else ""),
        year=_year_number(year[0]) if year else None,
        month=month,
        day=day,
        weekday=_WEEKDAYS[weekday[0]] if weekday else None,
        holiday=holiday,
        season=kind == "season",
        unit="year" if relative else None,
        shift=_step(relative[0]) if relative else 0,
        narrative=_looks_back_in_text(words),
        lean=0 if relative else _step(words),
    )


def _calendar(words: str) -> Meaning | None:
    name = re.search(rf"\b{_MONTH}", words)
    assert name, words
    number = re.search(rf"\b(?:\d\d?(?!\d)|{_ORDINAL}\b)", words)
    day = _number(number[0]) if number else None
    if day and not _calendar_day(f"{day} {name[0][:3]} 2000"):
        day = None  # "31 April" still names its month
    return _within_year("month and day" if day else "month", words, month_number(name[0]), day)


def _numeric(words: str) -> Meaning | None:
    if "-" in words:
        readings = {_calendar_day(words, "YMD")}
    else:
        readings = {_calendar_day(words, order) for order in (["DMY"] if "." in words else ["DMY", "MDY"])}
    days = [reading for reading in readings if reading]
    if len(days) == 1:
        return Meaning("numeric", days[0].year, days[0].month, days[0].day)
    return Meaning("numeric", days[0].year) if days else None  # 3/4/2009 may be in March or in April


def _holiday(words: str) -> Meaning:
    if moving := re.search(_MOVING, words):
        return _within_year("holiday", words, None, holiday=moving[0])
    plain = re.sub("['’]", "", words)
    month, day = next(day for name, day in _FIXED_HOLIDAYS.items() if name in plain)
    return _within_year("holiday", plain.replace("new years", ""), month, day)


def _season(words: str) -> Meaning:
    name = next((word for word in words.replace(",", " ").split() if word in _SEASONS), None)
    quarter = re.search(_ORDINAL, words)
    return _within_year("season", words, 3 * _number(quarter[0]) - 1 if quarter else _SEASONS.get(name or ""))


def _weekday(words: str) -> Meaning:
    name = re.search(_WEEKDAY, words)
    assert name, words
    weekday = _WEEKDAYS[name[0]]
    if words.endswith(" week"):
        return Meaning("weekday of week", weekday=weekday, unit="week", shift=_step(words))
    return Meaning("weekday", weekday=weekday, lean=_step(words), narrative=_looks_back_in_text(words))


def _named_day(words: str) -> Meaning:
    shift = _NAMED_DAYS.get(words.split()[-1], 0)
    return Meaning("named day", unit="day", shift=shift * (2 if " " in words else 1), narrative=words == "the day")


def _counted(words: str) -> Meaning | None:
    parts = re.fullmatch(r"(.*?)[- ]?\b(hour|day|night|week|fortnight|month|year|decade)(s?)[- ](.*)", words)
    assert parts, words
    count, unit, plural, away = parts.groups()
    *least, count = re.split(" (?:or|to) ", count)
    rough = (plural and count in ("", "the")) or any(word in _ROUGHLY for word in count.split())
    if rough and unit in ("year", "decade"):
        return None
    steps = (_number(count) or (3 if plural else 1)) * _SIZES.get(unit, 1)
    if unit == "hour":
        steps = _number(count) // 24
    narrative = away not in ("ago", "from now")
    exactness = "some range" if least else "some" if rough or unit == "hour" else "counted"
    kind = f"{exactness} {'later' if narrative else 'ago'}"
    return Meaning(
        kind, unit=_UNITS.get(unit, "day"), shift=-steps if away in _BACKWARDS else steps, narrative=narrative
    )


def _offset(words: str) -> Meaning | None:
    """In "two years after he left", the date of the leaving: two years before that of the main clause."""
    span, _, side = words.replace(" to the day", "").rpartition(" ")
    counted = _counted(f"{span} {'earlier' if side == 'after' else 'later'}")
    if counted is None or span in _UNITS:
        return None
    return replace(counted, kind=f"{'some' if counted.kind.startswith('some') else 'counted'} offset")


def _deictic(words: str) -> Meaning:
    unit = _UNITS.get("year" if words.startswith("year") else words.split()[-1], "day")
    narrative = _looks_back_in_text(words)
    kind = "span" if words.startswith(("the last", "the past")) else f"{'that' if narrative else 'this'} {unit}"
    return Meaning(kind, unit=unit, shift=_step(words), narrative=narrative)


_READERS = {
    "numeric": _numeric,
    "attacks": lambda words: Meaning("holiday with year", 2001, 9, 11),
    "calendar": _calendar,
    "weekday": _weekday,
    "holiday": _holiday,
    "season": _season,
    "day": _named_day,
    "counted": _counted,
    "offset": _offset,
    "anniversary": lambda words: Meaning("anniversary offset", unit="year", shift=-_number(words), narrative=True),
    "weekend": lambda words: Meaning("weekend", weekday=_WEEKDAYS["saturday"], lean=_step(words)),
    "deictic": _deictic,
    "year": lambda words: Meaning("year", _year_number(words)),
}


@lru_cache(maxsize=1 << 16)
def meaning_of(form: str, words: str) -> Meaning | None:
    """The meaning of a match of EXPRESSION, or None if it is too vague to name a date."""
    return _READERS[form](words)
