import pytest

from kb.errors import NewstrailError
from pipeline.lookup import find_timeline, find_timelines
from tests import sample_run

TIMELINES = sample_run.timelines().timelines


@pytest.mark.parametrize(
    ("asked", "meant"),
    [("maren oye", "maren"), ("Øye", "maren"), ("Jonas", "jonas"), ("Thomas Breke", "tomas"), ("odd", "odd")],
)
def test_names_may_be_short_plain_misspelt_or_ids(asked, meant):
    assert find_timeline(TIMELINES, asked).entity.id == meant


def test_a_surname_gives_its_bearers_by_salience():
    assert [timeline.entity.id for timeline in find_timelines(TIMELINES, "Oye")] == ["maren", "jonas"]


def test_a_relative_is_offered_but_never_taken():
    with pytest.raises(NewstrailError, match="timelines for Maren Øye, Jonas Øye"):
        find_timeline(TIMELINES, "Ingrid Øye")
