import pytest

from kb.gazetteer import gazetteer
from kb.spelling import name_key


@pytest.mark.parametrize("name", ["the U.K.", "Britain", "British", "UNITED KINGDOM"])
def test_a_country_has_one_key(name):
    assert gazetteer().main_key(name_key(name)) == "united kingdom"


def test_a_city_lies_in_its_state_country_and_continent():
    assert {"illinois", "united states", "north america"} <= gazetteer().holders("chicago")
    assert gazetteer().country_of(name_key("São Paulo")) == "brazil"


def test_an_unknown_place_lies_nowhere():
    assert (gazetteer().holders("quillhaven"), gazetteer().country_of("quillhaven")) == (set(), None)
