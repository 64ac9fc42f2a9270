import pytest

from kb.timelines import EventDate
from pipeline.wording.dates import date_in_words


@pytest.mark.parametrize(
    ("date", "words"),
    [
        (EventDate("2009-03-04", "stated"), "4 Mar 2009"),
        (EventDate("2009-03", "related news"), "Mar 2009"),
        (EventDate("2009", "stated", approximate=True), "about 2009"),
        (EventDate("2009-03-04", "near publication"), "about 4 Mar 2009"),
        (EventDate(None, "stated", before="2009-03"), "before Mar 2009"),
        (EventDate(None, "stated", after="2008", before="2010"), "between 2008 and 2010"),
        (None, "undated"),
    ],
)
def test_a_date_keeps_its_precision_and_its_doubt(date, words):
    assert date_in_words(date) == words
