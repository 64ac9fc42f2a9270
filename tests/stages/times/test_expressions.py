from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.dates import PartialDate
from stages.times.expressions import find_expressions, fold

WEDNESDAY = "2021-03-10"


def dates_in(text, published=WEDNESDAY):
    found = find_expressions(text, fold(text), [0], published and PartialDate.parse(published))
    return [str(expression.date) for expression in found if expression.date]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It sank on 4th of May, 2003.", "2003-05-04"),
        ("It sank on Sept. 6, 1995.", "1995-09-06"),
        ("It sank on August the 13th.", "2020-08-13"),
        ("It sank on the twenty-first of June.", "2020-06-21"),
        ("It sank on 29 February 2019.", "2019-02"),
        ("It sank on 2007-04-12.", "2007-04-12"),
        ("It sank on 25/12/2009.", "2009-12-25"),
        ("It sank on 3/4/2009.", "2009"),
        ("IT SANK ON 3 JULY 1989.", "1989-07-03"),
        ("It sank in June of last year.", "2020-06"),
        ("It sank last March.", "2020-03"),
        ("It sank in March.", "2021-03"),
        ("It will sail in February.", "2022-02"),
        ("It will sail on Monday.", "2021-03-15"),
        ("It sank last Wednesday.", "2021-03-03"),
        ("It sank on Thursday last week.", "2021-03-04"),
        ("It sank last night.", "2021-03-09"),
        ("It sank the day before yesterday.", "2021-03-08"),
        ("It sank over the weekend.", "2021-03-06"),
        ("It sank three weeks ago.", "2021-02"),
        ("It sank fourteen months ago.", "2020-01"),
        ("It sank a decade ago.", "2011"),
        ("It sank last summer.", "2020"),
        ("It sank in the spring of 2003.", "2003"),
        ("It sank on Christmas Eve.", "2020-12-24"),
        ("It sank on New Year's Day 1997.", "1997-01-01"),
        ("It sank last Thanksgiving.", "2020-11-26"),
        ("İİ It sank on Easter Sunday 2019.", "2019-04-21"),
    ],
)
def test_an_expression_keeps_the_precision_of_its_words(text, expected):
    assert dates_in(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "They may march, says June Tolliver.",
        "It cost $1999, or 1850 euros, for 2000 people at 1900 GMT.",
        "Flight 1549 is in file 20190412.",
        "It was built in the 1970s, several years ago.",
    ],
)
def test_other_words_and_numbers_are_no_dates(text):
    assert dates_in(text) == []


def test_a_range_lends_its_year_to_its_start():
    assert dates_in("It ran from November to February 1994.") == ["1993-11", "1994-02"]


def test_a_story_counts_from_its_last_date():
    story = "She left on 30 May 1990. Two days later she wrote. In August she wed. The following year she died."
    assert dates_in(story, None) == ["1990-05-30", "1990-06-01", "1990-08", "1991"]


def test_without_a_publication_date_a_new_paragraph_borrows_no_year():
    assert dates_in("She left in 1990.\n\nIn August she wed.", None) == ["1990"]


def test_a_year_does_not_make_a_day():
    assert dates_in("She left in 1990. The next day she wrote.") == ["1990"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dates(date(1900, 1, 1), date(2090, 1, 1)), st.integers(0, 6))
def test_a_past_weekday_is_within_the_week_before(published, days):
    day = date.fromordinal(published.toordinal() - days)
    assert dates_in(f"It was sold on {day:%A}.", str(published)) == [str(day)]
    assert dates_in(f"It was sold on {day:%B} {day.day}.", str(published)) == [str(day)]


WORDS = [
    "the",
    "last",
    "next",
    "of",
    "that",
    "31",
    "0",
    "29",
    "2020",
    "9999",
    "1/2/3",
    "Feb.",
    "May",
    "first",
    "Friday",
    "week",
    "years",
    "ago",
    "later",
    "to",
    "-",
    ",",
    "Easter",
    "fall",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=9), st.sampled_from([None, "0001-01-01", WEDNESDAY, "9999-12-31"]))
def test_any_jumble_gives_only_real_dates(words, published):
    assert all(PartialDate.parse(value) for value in dates_in(" ".join(words), published))
