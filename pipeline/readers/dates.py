"""Reading a publication day from the many ways in which it is written."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from pipeline.readers.options import DateOrder


class Stamp(NamedTuple):
    """A written date. One such as 03/04/2020 has a reading for each order in which it is possible."""

    day_first: date | None
    month_first: date | None
    utc: time | None = None  # the time of day, if it is given in UTC, where the local day may be another

    @property
    def day(self) -> date | None:
        """The day, unless it is ambiguous."""
        if self.day_first and self.month_first and self.day_first != self.month_first:
            return None
        return self.day_first or self.month_first

    @property
    def order(self) -> DateOrder | None:
        """The order that this date proves."""
        if self.day_first and self.month_first:
            return None
        return DateOrder.DMY if self.day_first else DateOrder.MDY


_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = (
    r"(?<![a-z])(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?(?!\d)"
_YEAR = r"(?<!\d)(?P<year>(?:1[6-9]|2[01])\d\d)(?!\d)"
_ANY_YEAR = r"(?P<year>(?:1[6-9]|2[01])\d\d|(?<=[-/'’])\d\d|(?<= )\d\d(?=$| \d\d?:))(?!\d)"
_GAP = r"[\s.,/_'’-]{0,4}"
_SPELLINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}(?P<mark>[-/._]|\. )(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!\d)",
        rf"{_DAY}{_GAP}(?:of )?{_MONTH}{_GAP}{_ANY_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}{_GAP}(?:\d\d:\d\d:\d\d (?:[a-z]+ |[+-]\d{{4}} )?)?{_ANY_YEAR}",
        rf"{_YEAR}{_GAP}{_MONTH}{_GAP}{_DAY}",
        rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?)",
        r"(?<!\d)(?<!\d[./-])(?P<first>\d\d?)(?P<mark>[-/._]|\. )(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)(?!\d)",
        r"(?<!\d)(?P<year>(?:1[89]|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?:\d{4}|\d{6})?(?!\d)",
    )
]
_UTC_TIME = re.compile(
    r"(?<![\d+-])([01]?\d|2[0-3]):?([0-5]\d)(?::?\d\d(?:[.,]\d+)?)? ?([AP]M)? ?(?:Z|UTC?|GMT|[+-]00:?00)(?![\w+-])"
)
_NO_DAY = re.compile(
    rf"|[-–—?0/:. ]+|#?n[/.]?[ad]\.?|na[nt]|<na>|\\n|null|none|nil|unknown|undated|no date|missing|false"
    r"|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|(?:0001-01-01|0000-00-00|1970-01-01[T ]00:00:00).*"
    rf"|(?:{_MONTH}{_GAP}|\d\d?[-/.])?\d{{4}}(?:\.0|[-/]\d\d?)?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+|[.,]\d{6,}E\+?\d+)?", re.IGNORECASE)  # 1.58E+09 has lost its day
_SHEET_EPOCH = date(1899, 12, 30)


def find_date(text: str) -> tuple[Stamp, int, int] | None:
    """The first whole date in a short text, with its start and end."""
    found = [match for spelling in _SPELLINGS for match in spelling.finditer(text)]
    for match in sorted(found, key=re.Match.start):
        if stamp := _stamp_of(match):
            return stamp, match.start(), match.end()
    return None


def parse_date(value: object) -> Stamp | None:
    """Read a date field. None if it is empty or names only a month or year; ValueError if it is no date."""
    if value is None or isinstance(value, Stamp):
        return value
    text = " ".join(str(value)[:200].split())
    if len(text) == 10 and text[4] == "-" == text[7] and text[0] in "12":
        day = date.fromisoformat(text)
        return Stamp(day, day)
    if _NO_DAY.fullmatch(text):
        return None
    if _NUMBER.fullmatch(text) and (stamp := _counted(float(text.replace(",", ".")))):
        return stamp
    if found := find_date(text):
        return found[0]
    if re.search(r"[^\W\d]{3}.* \d{4}", text) and (moment := _other_languages().get_date_data(text).date_obj):
        return Stamp(moment.date(), moment.date())
    raise ValueError(text)


def local_day(day: date, utc: time | None, url: str | None, timezone: str | None) -> date:
    """The day where the article was published, when its time was stored in UTC."""
    if utc is None or utc == time():  # midnight is how a bare day gets stored
        return day
    moment = datetime.combine(day, utc, UTC)
    if timezone:
        return moment.astimezone(ZoneInfo(timezone)).date()
    in_address = day_in_path(url or "")
    return in_address if in_address and could_be_local(in_address, moment) else day


def could_be_local(day: date, moment: datetime) -> bool:
    """Whether it was `day` somewhere at a moment given in UTC."""
    return (moment - timedelta(hours=10)).date() <= day <= (moment + timedelta(hours=13)).date()


def day_in_path(path: str) -> date | None:
    """The day in an address or a path such as /2020/03/04/ or /2020/mar/04/."""
    found = find_date(path[:500])
    return found[0].day if found else None


def _stamp_of(match: re.Match[str]) -> Stamp | None:
    parts = match.groupdict()
    year = int(parts["year"])
    if year < 100:
        year += 1900 if year >= 50 else 2000
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        day_first, month_first = _valid(year, second, first), _valid(year, first, second)
    else:
        month = int(parts["month"]) if parts["month"].isdigit() else _MONTHS.index(parts["month"][:3].casefold()) + 1
        day_first = month_first = _valid(year, month, int(parts["day"]))
    if not (day_first or month_first):
        return None
    utc = None
    if clock := _UTC_TIME.search(match.string[match.end("day") if "day" in parts else match.end() :][:40]):
        hour = int(clock[1]) % 12 + 12 * (clock[3] == "PM") if clock[3] else int(clock[1])
        utc = time(hour, int(clock[2]))
    return Stamp(day_first, month_first, utc)


def _valid(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if 1600 <= year < 2200 else None
    except ValueError:
        return None


def _counted(number: float) -> Stamp | None:
    """A spreadsheet's count of days, or Unix time in seconds or thousandths of them, and so on down."""
    if 10_000 <= number < 80_000:
        day = _SHEET_EPOCH + timedelta(days=int(number))
        return Stamp(day, day)
    for unit in (1, 1e3, 1e6, 1e9):
        if 3e8 <= number / unit < 4e9:
            moment = datetime.fromtimestamp(number / unit, UTC)
            return Stamp(moment.date(), moment.date(), moment.time())
    return None


@cache
def _other_languages() -> Any:
    """Databases write the dates of English articles in the language of their interface."""
    from dateparser.date import DateDataParser

    return DateDataParser(
        languages=["en", "fr", "de", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "ru"],
        settings={"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "RELATIVE_BASE": datetime(2000, 1, 1)},
    )
