import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb import identity
from kb.errors import NewstrailError
from kb.records import Article
from kb.workspace import Workspace

EMPTY = b'{"sentences":[],"entities":[],"events":[]}'
STORY = "The council met on Monday and voted to close the old ferry line after ninety years of service."
OTHER = "A storm brought down trees across the north, and two roads were shut for most of the night."

ARTICLES = st.builds(
    Article,
    text=st.sampled_from("abc"),
    id=st.sampled_from([None, "1", "2"]),
    date=st.sampled_from([None, "2024-01-01", "2024-01-02"]),
    url=st.sampled_from([None, "u"]),
)


def store(workspace, *articles):
    """Make a file hold just these articles; give the texts that the workspace then has."""
    workspace.drop_revised({articles[0].path: set(workspace.add(articles))})
    workspace.store_extractions("m", [(key, EMPTY) for key in workspace.unextracted("m")[0]])
    return sorted(document.text for document in workspace.documents("m"))


@settings(derandomize=True, max_examples=300)
@given(st.lists(ARTICLES, unique=True, max_size=8), st.randoms(use_true_random=False))
def test_ids_are_unique_lose_no_text_and_ignore_order(articles, chance):
    def named(articles):
        return {articles[position]: id_ for position, id_ in identity.identify(articles).items()}

    ids = named(articles)
    assert len(set(ids.values())) == len(ids)
    assert {(a.text, a.date) for a in ids} >= {(a.text, a.date) for a in articles if a.date}
    assert {a.text for a in ids} == {a.text for a in articles}
    assert named(chance.sample(articles, len(articles))) == ids


def test_a_copy_counts_once_and_a_shared_id_loses_nothing():
    ids = identity.identify([Article("x", "1"), Article("x"), Article("y", "2"), Article("z", "2"), Article("w")])
    assert (sorted(ids), ids[0], ids[2][:2], ids[3][:2], ids[4][:2]) == ([0, 2, 3, 4], "1", "2~", "2~", "a-")


@pytest.mark.parametrize(
    ("old", "new", "replaced"),
    [
        ({}, {"text": OTHER}, True),  # the only article of its file, rewritten
        ({"date": "2024-01-01"}, {"text": STORY.replace("Monday", "Friday"), "date": "2024-01-02"}, True),
        ({"id": "7"}, {"id": "7", "text": OTHER}, True),
        ({"date": "2024-01-01"}, {"text": OTHER, "date": "2024-01-02"}, False),  # today.txt, the next day
        ({"id": "1", "date": "2024-01-01"}, {"id": "1", "text": OTHER, "date": "2024-02-01"}, False),  # a new export
        ({"id": "1"}, {"id": "2", "text": OTHER}, False),  # a feed moves on
    ],
)
def test_an_edit_replaces_an_article_and_other_news_in_its_file_does_not(tmp_path, old, new, replaced):
    with Workspace.edit(tmp_path / "w.db") as workspace:
        store(workspace, Article(STORY, path="/news/a", **old))
        texts = store(workspace, Article(path="/news/a", **new))
    assert texts == sorted([new["text"]] + [STORY] * (not replaced))


def test_a_second_writer_is_told_and_a_reader_is_not_kept_out(tmp_path):
    path = tmp_path / "w.db"
    with Workspace.edit(path):
        with pytest.raises(NewstrailError, match="another newstrail run"), Workspace.edit(path):
            pass
        with Workspace.open(path) as reader:
            assert reader.documents() == []


@pytest.mark.parametrize(
    ("change", "message"), [("user_version = 99", "newer"), ("application_id = 5", "not a newstrail")]
)
def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, change, message):
    path = tmp_path / "w.db"
    with Workspace.edit(path):
        pass
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA {change}")
    before = path.read_bytes()
    with pytest.raises(NewstrailError, match=message), Workspace.edit(path):
        pass
    assert path.read_bytes() == before


def test_a_workspace_of_format_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "w.db")) as connection:
        connection.executescript(Path(__file__).with_name("workspace_format_1.sql").read_text())
    with Workspace.edit(tmp_path / "w.db") as workspace:
        [document], [(_, id_, paths)] = workspace.documents(), workspace.catalogue()
    assert (id_, paths, document.date, document.source) == ("a1", ["/news/a1.jsonl"], "2024-03-06", "Fjord Post")
    assert [document.text[slice(*event.trigger)] for event in document.events if event.type == "Arrest"][
        -1
    ] == "arrested"
