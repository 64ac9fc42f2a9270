from pathlib import Path

import msgspec
import pytest
from typer.testing import CliRunner

from eval.labelled import read_documents
from kb.errors import NewstrailError
from kb.logistic import Logistic
from pipeline.cli import app
from pipeline.refitting import hide_dates

EXAMPLES = Path(__file__).parents[3] / "examples"


def refit(tmp_path, documents):
    (tmp_path / "extracted.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(documents))
    options = ["--collection", EXAMPLES, "--extracted", tmp_path / "extracted.jsonl", "--out", tmp_path / "models"]
    arguments = ["refit", EXAMPLES / "labelled.jsonl", "--no-times", *options]
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_refit_learns_that_unsure_arguments_are_wrong(tmp_path):
    documents = hide_dates(read_documents(EXAMPLES / "labelled.jsonl"))
    for number, mention in enumerate(mention for document in documents for mention in document.events):
        mention.confidence = 0.95
        for argument in mention.arguments if number % 3 == 0 else ():
            argument.role, argument.confidence = "Instrument", 0.5
    assert refit(tmp_path, documents).exit_code == 0
    models = {path.name: Logistic.read(path) for path in (tmp_path / "models").iterdir()}
    assert set(models) == {"splitting.json", "coreference.json", "recalling.json", "confidence.json"}
    assert models["confidence.json"].weights["argument"] > 0


def test_extractions_of_other_articles_are_refused(tmp_path):
    (other, *_) = read_documents(EXAMPLES / "labelled.jsonl")
    other.id = "another"
    with pytest.raises(NewstrailError, match="none of the collections' articles"):
        refit(tmp_path, [other])
