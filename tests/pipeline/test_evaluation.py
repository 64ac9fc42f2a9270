import json
from pathlib import Path

import msgspec
import pytest
from typer.testing import CliRunner

from kb.errors import NewstrailError
from pipeline.cli import app
from pipeline.evaluation import load_extractions
from pipeline.linking import build_timelines

EXAMPLES = Path(__file__).parents[2] / "examples"
KEY, LABELLED = EXAMPLES / "key.json", EXAMPLES / "labelled.jsonl"


def newstrail(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def timelines():
    return msgspec.json.encode(build_timelines(*load_extractions(LABELLED)).timelines)


@pytest.fixture
def out(tmp_path, timelines):
    (tmp_path / "timelines.json").write_bytes(timelines)
    return tmp_path


def test_eval_prints_the_measures_and_writes_both_files_again_and_again(out):
    for top in (40, 3):
        printed = newstrail("eval", out, "--key", KEY, "--top", top)
        figures = json.loads((out / "eval.json").read_text())
        assert figures["top"] == top
        assert f"{figures['temporal_tau']:.1f}" in printed
    assert figures["event_recall"] > 90
    assert (out / "eval.html").read_text().count('role="img"') == 2


@pytest.mark.parametrize("name", ["eval.json", "eval.html"])
def test_a_file_that_is_not_ours_is_never_replaced(out, name):
    (out / name).write_text('{"mine": 1}')
    with pytest.raises(NewstrailError, match=f"{name}: newstrail did not write"):
        newstrail("eval", out, "--key", KEY)
    assert {path.name for path in out.iterdir()} == {"timelines.json", name}
    newstrail("eval", out, "--key", KEY, "--out", out / "elsewhere")
    assert (out / name).read_text() == '{"mine": 1}'
    assert (out / "elsewhere" / name).exists()


def test_the_key_of_another_collection_is_refused(out):
    (out / "key.json").write_text(KEY.read_text().replace('"document": "', '"document": "other-'))
    with pytest.raises(NewstrailError, match="cites none of these articles"):
        newstrail("eval", out, "--key", out / "key.json")


def test_timelines_that_refer_to_a_missing_event_are_named(out):
    content = json.loads((out / "timelines.json").read_text())
    (out / "timelines.json").write_text(json.dumps({**content, "events": content["events"][1:]}))
    with pytest.raises(NewstrailError, match="timelines.json: damaged"):
        newstrail("eval", out, "--key", KEY)


def test_the_ablation_shows_what_ordering_and_merging_add(tmp_path):
    figures = json.loads(newstrail("ablate", LABELLED, "--key", KEY, "--out", tmp_path, "--json"))
    reported, single, merged, *_ = figures["methods"].values()
    assert reported["temporal_tau"] < single["temporal_tau"]
    assert merged["browsing_cost"] < single["browsing_cost"]
    assert figures["rankings"]["PageRank"] > figures["rankings"]["random"]
    assert {path.name for path in tmp_path.iterdir()} == {"ablation.json", "ablation.html"}


def test_the_ablation_never_sees_labelled_dates():
    documents, _ = load_extractions(LABELLED)
    assert {mention.when for document in documents for mention in document.events} == {"~", "<", ">"}


def test_the_ablation_names_a_type_that_the_schema_lacks(tmp_path):
    (tmp_path / "own.jsonl").write_text(LABELLED.read_text().replace('"Arrest"', '"Nab"'))
    with pytest.raises(NewstrailError, match="own.jsonl: article mayor-arrested: the event type Nab"):
        newstrail("ablate", tmp_path / "own.jsonl", "--key", KEY)


def test_score_picks_the_measures_that_fit_the_labels(tmp_path):
    assert json.loads(newstrail("score", LABELLED, LABELLED, "--json"))["links"]["f1"] == 100
    assert "Extradite" in newstrail("score", LABELLED, LABELLED, "--by-type")
    record = {"text": "Ann left.", "events": [{"type": "Exit", "arguments": [{"role": "Who", "text": "Ann"}]}]}
    (tmp_path / "rows.jsonl").write_text(json.dumps(record))
    assert "CEAF-REE" in newstrail("score", tmp_path / "rows.jsonl", tmp_path / "rows.jsonl")
    with pytest.raises(NewstrailError, match="none of its articles"):
        newstrail("score", LABELLED, tmp_path / "rows.jsonl")


def test_score_refuses_to_compare_spans_of_different_texts(tmp_path):
    (tmp_path / "shifted.jsonl").write_text(LABELLED.read_text().replace("a tomato", "an orange"))
    with pytest.raises(NewstrailError, match="article atlantic has another text"):
        newstrail("score", LABELLED, tmp_path / "shifted.jsonl")
