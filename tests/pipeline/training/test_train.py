"""A user's own event type, from labels through training to the page and the exports."""

import json
import random
from itertools import product

import pytest
from typer.testing import CliRunner

import newstrail
from kb.errors import NewstrailError
from pipeline.cli import app

SCHEMA = '[types.Adopt]\nroles = ["Keeper", "Animal"]\n'
RECIPE = """
encoder = {{ layers = 1, width = 48, heads = 2 }}
epochs = 12
batch = 4
encoder_rate = 6e-3
decoder_rate = 4e-3
dropout = 0.0
precision = "full"
[architecture]
queries = "{queries}"
learned_queries = 2
width = 32
heads = 2
document_layers = 1
trigger_layers = 1
"""


def labelled(person, animal, with_trigger):
    text = f"{person} kept {animal}."
    name, pet = [0, len(person)], [len(person) + 6, len(text) - 1]
    arguments = [{"role": "Keeper", "span": name, "entity": "P"}, {"role": "Animal", "span": pet}]
    trigger = [name[1] + 1, name[1] + 2] if with_trigger else None
    return {
        "text": text,
        "entities": [{"id": "P", "kind": "person", "name": person, "mentions": [name]}],
        "events": [{"id": "e", "type": "Adopt", "trigger": trigger, "arguments": arguments}],
    }


def write_job(folder, queries):
    pairs = list(product(["Ann", "Bob", "Ola", "Una", "Bo", "Lou"], ["cows", "hogs", "figs", "yurs", "yws"]))
    random.Random(0).shuffle(pairs)
    lines = [json.dumps(labelled(*pair, queries == "anchored")) for pair in pairs]
    for name, content in {"train.jsonl": "\n".join(lines[4:]), "dev.jsonl": "\n".join(lines[:4]),
                          "schema.toml": SCHEMA, "recipe.toml": RECIPE.format(queries=queries)}.items():  # fmt: skip
        (folder / name).write_text(content)
    return pairs[0]


def train(*arguments):
    return CliRunner().invoke(app, ["train", "train.jsonl", "--out", "model", *arguments], catch_exceptions=False)


@pytest.mark.parametrize("queries", ["anchored", "learned"])
def test_own_types_flow_from_labels_to_exports(tmp_path, monkeypatch, queries):
    monkeypatch.chdir(tmp_path)
    person, animal = write_job(tmp_path, queries)
    assert train("--dev", "dev.jsonl", "--schema", "schema.toml", "--recipe", "recipe.toml").exit_code == 0
    result = newstrail.run({"text": f"{person} kept {animal}.", "date": "2024-01-05"}, "out", model="model")
    [event] = result.events(person)
    assert {(argument.role, argument.name) for argument in event.arguments} == {("Keeper", person), ("Animal", animal)}
    assert (event.type, event.reports[0].trigger is None) == ("Adopt", queries == "learned")
    scored = CliRunner().invoke(app, ["score", "dev.jsonl", "--model", "model", "--json"])
    assert json.loads(scored.stdout)["arguments" if queries == "anchored" else "ceaf_ree"]["f1"] > 90
    result.export("out.csv")
    assert "Adopt" in (tmp_path / "out.csv").read_text() and "Adopt" in (tmp_path / "out/index.html").read_text()
    with pytest.raises(NewstrailError, match="already holds a model"):
        train("--schema", "schema.toml", "--recipe", "recipe.toml")

    # The shipped model in its place means extraction again, and the user is told.
    again = CliRunner().invoke(app, ["run", "dev.jsonl", "--out", "out"])
    assert "extracted again" in again.stderr
    assert newstrail.load("out").events() == [
        event for event in newstrail.load("out").events() if event.type != "Adopt"
    ]


@pytest.mark.parametrize(
    ("queries", "arguments", "message"),
    [
        ("anchored", [], "train.jsonl, article .*'Adopt' is not in the schema"),
        ("learned", ["--schema", "schema.toml", "--recipe", "finetune"], "has no trigger; use --recipe templates"),
        ("anchored", ["--recipe", "nosuch"], "nosuch: no such recipe"),
    ],
)
def test_a_job_that_cannot_work_is_refused_at_once(tmp_path, monkeypatch, queries, arguments, message):
    monkeypatch.chdir(tmp_path)
    write_job(tmp_path, queries)
    with pytest.raises(NewstrailError, match=message):
        train(*arguments)
    assert not (tmp_path / "model").exists()
