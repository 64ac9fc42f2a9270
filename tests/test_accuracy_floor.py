"""The shipped model on the example news. Each floor is a little under what it measures."""

from pathlib import Path

import pytest

from eval.extraction import score_extractions
from eval.labelled import read_documents
from eval.timelines.key import read_key
from eval.timelines.measures import evaluate
from pipeline import runner
from pipeline.extract import extract_documents
from pipeline.extraction.settings import Compute
from pipeline.observer import Observer
from pipeline.readers import read_news

EXAMPLES = Path(__file__).parents[1] / "examples"
COMPUTE = Compute(device="cpu", workers=1)

F1_FLOORS = {"names": 93, "triggers": 96, "arguments": 89, "people": 93, "links": 92, "times": 94, "unreal": 90}
TIMELINE_FLOORS = {"event_precision": 90, "event_recall": 93, "date_recall": 93, "temporal_tau": 95}


@pytest.fixture(scope="module")
def timelines(tmp_path_factory):
    return runner.run(read_news([EXAMPLES / "news"]), tmp_path_factory.mktemp("out"), COMPUTE, (), Observer()).timelines


def test_the_labels_are_those_of_the_articles_as_read():
    labelled = {(document.id, document.date, document.text) for document in read_documents(EXAMPLES / "labelled.jsonl")}
    assert labelled == {(article.id, article.date, article.text) for article in read_news([EXAMPLES / "news"])}


def test_extraction_keeps_its_f1():
    extracted, _ = extract_documents(read_news([EXAMPLES / "news"]), COMPUTE, Observer())
    scores = score_extractions(read_documents(EXAMPLES / "labelled.jsonl"), extracted)
    assert {name: scores[name].f1 for name, floor in F1_FLOORS.items() if scores[name].f1 < floor} == {}


def test_timelines_keep_their_accuracy(timelines):
    measures = evaluate(timelines, read_key(EXAMPLES / "key.json"), top=40).measures
    assert {name: measures[name] for name, floor in TIMELINE_FLOORS.items() if measures[name] < floor} == {}
    assert measures["date_wrong"] <= 3


def test_what_the_examples_promise_holds(timelines):
    def facts(name, event_type):
        return [
            event
            for event in timelines.events
            if (event.type, event.modality) == (event_type, "actual") and name in [a.name for a in event.arguments]
        ]

    [arrest], [wedding] = facts("Dacian Holloran", "Arrest"), facts("Wren Takahara", "Marry")
    assert (arrest.sources, arrest.date.value) == (3, "2024-01-16")
    assert (wedding.sources, wedding.date.value) == (2, "2024-06-15")
    assert facts("Dacian Holloran", "Transfer-Money") == facts("Signe Holloran", "Arrest") == []
