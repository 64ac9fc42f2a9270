"""The examples in the docs of the page, the exports and corrections."""

import re

import pytest

from kb.schema import read_schema
from kb.timelines import Event, Participant
from pipeline.corrections import SECTIONS, read_corrections
from pipeline.exports import EventRow
from pipeline.wording.events import Wording


@pytest.fixture
def example(tmp_path, pytestconfig):
    def saved(page):
        text = (pytestconfig.rootpath / "docs" / page).read_text(encoding="utf-8")
        (tmp_path / "example.toml").write_text(re.search(r"```toml\n(.*?)```", text, re.DOTALL)[1], encoding="utf-8")
        return tmp_path / "example.toml"

    return saved


def test_the_corrections_file_shows_every_kind(example):
    corrections = read_corrections(example("corrections.md"))
    assert all(getattr(corrections, section) for section in SECTIONS)


def test_the_phrasing_words_an_event(example):
    pledge = Event(
        "e",
        "EquityPledge",
        "actual",
        1,
        None,
        [Participant("Pledger", "Ann", "a"), Participant("Shares", "900 shares")],
        [],
    )
    assert Wording(read_schema(example("page.md"))).sentence(pledge) == "Ann pledged 900 shares"


def test_every_column_is_explained(pytestconfig):
    text = (pytestconfig.rootpath / "docs/exports.md").read_text(encoding="utf-8")
    assert [column for column in EventRow.__annotations__ if f"`{column}`" not in text] == []
