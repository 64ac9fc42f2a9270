import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.dates import ALWAYS, PartialDate, days_apart, reduce_when, window
from kb.timelines import EventDate

partial_dates = st.builds(lambda day, precision: PartialDate.of(day).cut(precision), st.dates(), st.integers(1, 3))


@settings(derandomize=True, max_examples=100)
@given(partial_dates, partial_dates)
def test_two_dates_overlap_or_one_comes_first(one, other):
    assert [one.overlaps(other), one.precedes(other), other.precedes(one)].count(True) == 1
    assert PartialDate.parse(str(one)) == one
    assert one.cut(1).contains(one)


@pytest.mark.parametrize("text", ["", "2009-13", "2009-02-29", "2009-00", "2009-3-4", "09", "0000", "2009-03-04T10"])
def test_what_is_no_date_is_refused(text):
    with pytest.raises(ValueError):
        PartialDate.parse(text)


def test_an_approximate_day_leaves_three_days_of_room():
    roughly = EventDate("2009-03-04", "near publication", approximate=True)
    assert days_apart(roughly, EventDate("2009-03-01", "stated")) == 0
    assert days_apart(roughly, EventDate("2009-02-27", "stated")) == 2


def test_a_bound_narrows_a_coarse_date():
    so_far = EventDate("2009", "stated", before="2009-03-04")
    assert days_apart(so_far, EventDate("2009-02", "stated")) == 0
    assert days_apart(so_far, EventDate("2009-04", "stated")) > 0
    assert window(None) == ALWAYS


@pytest.mark.parametrize(
    ("when", "reduced"), [("2009-03-02", "~"), ("2009-03-01", "<"), ("2009-03", "<"), ("2009-04", ">"), (">", ">")]
)
def test_a_label_is_reduced_to_what_an_extractor_says(when, reduced):
    assert reduce_when(when, "2009-03-05") == reduced
