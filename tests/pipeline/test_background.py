import json
from types import SimpleNamespace

import msgspec
import pytest

from kb.background import Background
from kb.errors import NewstrailError
from kb.records import Article, Extraction
from kb.schema import EventType, Schema, news_schema
from pipeline.background import build_background, check_backgrounds, open_backgrounds
from pipeline.extraction.settings import Compute
from pipeline.extraction.worker import Outcome
from pipeline.observer import Observer
from tests.stages.times.articles import article, event

MODEL = SimpleNamespace(digest="one", schema=news_schema())


def birth(year):
    return f"Orla Venn was born in {year} and she has lived in the north of the country ever since."


@pytest.fixture
def extracted(monkeypatch):
    """Stands in for the extractor, and lists the texts that it was given."""
    seen = []

    def extract_texts(texts, model, compute):
        for key, text in texts:
            seen.append(text)
            born = event("born", "Born", Person="Orla Venn", Time=text.split()[5])
            found = article(None, text, born, people=["Orla Venn"])
            yield [Outcome(key, msgspec.json.encode(Extraction(found.sentences, found.entities, found.events)))]

    monkeypatch.setattr("pipeline.ingest.extract_texts", extract_texts)
    return seen


def build(folder, *years):
    return build_background([Article(birth(year)) for year in years], folder, MODEL, Compute(), Observer())


def years_in(paths, out):
    with open_backgrounds(paths, out, MODEL, Compute(), Observer(), []) as bases:
        return sorted(fact.date.value for base in bases for fact in base.facts("Born", "orla venn"))


def write_texts(path, *years):
    path.write_text("".join(json.dumps({"text": birth(year)}) + "\n" for year in years))
    return path


def test_instalments_give_the_same_base_and_nothing_is_extracted_twice(tmp_path, extracted):
    whole = build(tmp_path / "whole", 1960, 1961)
    build(tmp_path / "parts", 1961)
    parts = build(tmp_path / "parts", 1960, 1961)
    with Background.open(whole.path) as one, Background.open(parts.path) as other:
        assert set(one.facts("Born", "orla venn")) == set(other.facts("Born", "orla venn"))
    assert (parts.texts, parts.facts, len(extracted)) == (2, 2, 4)


def test_a_built_base_is_used_by_its_folder_or_its_file(tmp_path, extracted):
    built = build(tmp_path / "base", 1960)
    assert years_in([tmp_path / "base"], tmp_path / "out") == years_in([built.path], tmp_path / "out") == ["1960"]
    assert len(extracted) == 1


def test_a_run_follows_what_its_background_file_holds_now(tmp_path, extracted):
    texts = write_texts(tmp_path / "texts.jsonl", 1960, 1961)
    assert years_in([texts], tmp_path / "out") == ["1960", "1961"]
    assert years_in([write_texts(texts, 1961)], tmp_path / "out") == ["1961"]
    assert len(extracted) == 2


def test_what_is_no_background_is_refused_by_name(tmp_path, extracted):
    built = build(tmp_path / "base", 1960)
    (workspace,) = built.path.parent.glob(".*.db")
    for path, cause in [(tmp_path / "missing", "missing"), (workspace, "not a newstrail background base")]:
        with pytest.raises(NewstrailError, match=cause):
            check_backgrounds([path])
    built.path.unlink()
    with pytest.raises(NewstrailError, match="unfinished"):
        check_backgrounds([built.path.parent])
    with pytest.raises(NewstrailError, match="empty.jsonl"):
        years_in([write_texts(tmp_path / "empty.jsonl")], tmp_path / "out")


def test_a_file_of_the_users_is_not_written_over(tmp_path, extracted):
    (tmp_path / "background.db").write_text("my own notes, which are long enough to be taken for a header")
    with pytest.raises(NewstrailError, match="background.db"):
        build(tmp_path, 1960)
    assert (tmp_path / "background.db").read_text().startswith("my own notes")


def test_a_changed_schema_indexes_again_without_extracting(tmp_path, extracted):
    def stamp(schema):
        model = SimpleNamespace(digest="one", schema=schema)
        built = build_background([Article(birth(1960))], tmp_path, model, Compute(), Observer())
        with Background.open(built.path) as base:
            return base.stamp()

    assert stamp(news_schema()) == stamp(news_schema()) != stamp(Schema({"Born": EventType(("Person", "Time"))}))
    assert len(extracted) == 1
