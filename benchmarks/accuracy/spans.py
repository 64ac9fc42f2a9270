"""Scoring triggers and arguments by overlap, for corpora that label spans and no entities."""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from benchmarks.accuracy import product
from eval.matching import best_total, overlap, paired
from eval.score import Score
from kb.records import Article, Document, Span

Roles = Mapping[str, Collection[str]]  # the types that a corpus labels, with their roles, in our names


class _Fact(NamedTuple):
    """A trigger, or one of its arguments."""

    type: str
    trigger: Span
    role: str
    span: Span


def _matches(one: _Fact, other: _Fact) -> int:
    same_kind = (one.type, one.role) == (other.type, other.role)
    return int(same_kind and overlap(one.trigger, other.trigger) and overlap(one.span, other.span))


def _sentence_of(span: Span, labelled: Document) -> Span:
    return next((sentence for sentence in labelled.sentences if overlap(sentence, span)), span)


def _facts(document: Document, labelled: Document, roles: Roles) -> dict[str, list[_Fact]]:
    triggers, arguments = set(), set()
    for event in document.events:
        if event.trigger and event.type in roles:
            sentence = _sentence_of(event.trigger, labelled)
            triggers.add(_Fact(event.type, event.trigger, "", event.trigger))
            arguments |= {
                _Fact(event.type, event.trigger, argument.role, argument.span)
                for argument in event.arguments
                if argument.role in roles[event.type] and overlap(argument.span, sentence)
            }
    return {"triggers": sorted(triggers), "arguments": sorted(arguments)}


def score_spans(gold: Sequence[Document], predicted: Sequence[Document], roles: Roles) -> dict[str, Score]:
    """Triggers, and the arguments in a trigger's sentence, each paired one to one. An argument needs its trigger."""
    scores: dict[str, Score] = defaultdict(Score)
    for labelled, prediction in paired(gold, predicted):
        wanted, said = _facts(labelled, labelled, roles), _facts(prediction, labelled, roles)
        for measure, true in wanted.items():
            scores[measure] += Score(best_total(true, said[measure], _matches), len(said[measure]), len(true))
    return dict(scores)


def _false_alarms(gold: Sequence[Document], predicted: Sequence[Document], roles: Roles) -> Iterator[str]:
    for labelled, prediction in paired(gold, predicted):
        wanted = _facts(labelled, labelled, roles)["triggers"]
        for fact in _facts(prediction, labelled, roles)["triggers"]:
            if not any(_matches(fact, true) for true in wanted):
                (first, last), (start, end), text = _sentence_of(fact.trigger, labelled), fact.trigger, labelled.text
                yield f"{fact.type}\t{text[first:start]}[{text[start:end]}]{text[end:last]}\n"


def benchmark(description: str | None, read: Callable[[argparse.Namespace], list[Document]], roles: Roles) -> None:
    """Extract and score a corpus. The unlabelled triggers go to false-alarms.tsv, shuffled, for reading."""
    options = product.parse_arguments(description)
    gold = read(options)[: options.limit]
    predicted = product.extract([Article(d.text, d.id, date=d.date) for d in gold], options)
    alarms = list(_false_alarms(gold, predicted, roles))
    random.Random(0).shuffle(alarms)
    (options.out / "false-alarms.tsv").write_text("".join(alarms), encoding="utf-8")
    scores = {measure: score.figures() for measure, score in score_spans(gold, predicted, roles).items()}
    print(json.dumps({"articles": len(gold), **scores}))
