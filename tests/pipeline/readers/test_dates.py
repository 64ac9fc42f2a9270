from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.readers.dates import parse_date


@pytest.mark.parametrize(
    "value",
    [
        "2020-03-04",
        " 2020-03-04T23:30:00-05:00 ",
        "2020-03-04 00:10:00+09:00",
        "2020/3/4",
        "20200304",
        "20200304T231500Z",
        20200304231500,
        "Wed, 04 Mar 2020 23:30:00 -0500",
        "Wed, 04 Mar 20 23:30:00 EST",
        "Wed Mar 04 23:30:00 +0000 2020",
        "March 4th, 2020 at 9:15 p.m.",
        "Wednesday the 4th of March, 2020",
        "4-Mar-20",
        "04MAR2020",
        "4 mars 2020",
        "4. März 2020",
        "2020年3月4日",
        43894,
        "43894,75",
        1583323200,
        "1583323200000",
        datetime(2020, 3, 4, 23, 59),
    ],
)
def test_spellings(value):
    assert parse_date(value).day == date(2020, 3, 4)


@pytest.mark.parametrize(
    "value", [None, "", "N/A", "NaT", "null", "-", "2020", "2020-03", "March 2020", "10:30", "1970-01-01T00:00:00Z"]
)
def test_no_day_is_invented(value):
    assert parse_date(value) is None


@pytest.mark.parametrize("value", ["yesterday", "2 hours ago", "March 4", "2020-02-30", "31/31/2020", "1.58E+09"])
def test_what_is_no_date_is_refused(value):
    with pytest.raises(ValueError):
        parse_date(value)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.dates(date(1980, 1, 1), date(2049, 12, 31)))
def test_any_day_survives_any_spelling(day):
    for pattern in ("%Y-%m-%dT23:59:00-08:00", "%Y%m%d", "%d %B %Y", "%b. %d, %Y", "%d-%b-%y", "%A, %B %d, %Y %H:%M"):
        assert parse_date(day.strftime(pattern)).day == day
    assert parse_date(datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp()).day == day
    assert parse_date(day.strftime("%d/%m/%Y")).day_first == day
    assert parse_date(day.strftime("%m/%d/%y")).month_first == day
