"""Scoring what the extractor finds in single articles against their labels."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from eval.matching import best_total, overlap, paired
from eval.score import Score
from kb.records import TIME_ROLE, Argument, Document, Name, Span

MEASURES = {
    "names": "span and kind of each mention of a name",
    "triggers": "event type on the right word",
    "arguments": "an article's distinct (type, role, filler)",
    "people": "the same, for named people in events that happened",
    "links": "those people, tied to the right trigger as well",
    "times": "(trigger, time expression) pairs",
    "unreal": "events that did not happen, marked so, among triggers found",
    "records": "fillers, after matching whole events one to one",
}


class _Vocabulary:
    """A labelled article's spans and entities, in which both sides are expressed so that they compare as sets."""

    def __init__(self, labelled: Document) -> None:
        self.labelled = labelled
        self.triggers = [event.trigger for event in labelled.events if event.trigger]
        self.times = [a.span for event in labelled.events for a in event.arguments if a.role == TIME_ROLE]
        self.by_spelling = {
            labelled.text[start:end].lower(): name for name in labelled.entities for start, end in name.mentions
        }

    def filler(self, argument: Argument, name: Name | None, is_label: bool) -> tuple[Hashable, bool]:
        """What identifies a filler, and whether it is a named person. An unnamed one is its last word."""
        words = (name.name if name else argument.text).lower()
        known = name if name and is_label else self.by_spelling.get(words)
        if known:
            return ("entity", known.id), known.kind == "person"
        if name:
            return words, name.kind == "person"
        return "".join(words.split()[-1:]), False


def _snap(span: Span | None, labelled: Iterable[Span]) -> Span | None:
    """The first labelled span that overlaps this one, or else itself."""
    return span and next((other for other in labelled if overlap(other, span)), span)


class _Answers:
    """One side's answers for the events of one type."""

    def __init__(self) -> None:
        self.sets: dict[str, set[Hashable]] = defaultdict(set)
        self.records: dict[str, set[Hashable]] = defaultdict(set)


def _answers_by_type(document: Document, vocabulary: _Vocabulary, is_label: bool) -> dict[str, _Answers]:
    names = {name.id: name for name in document.entities}
    by_type: dict[str, _Answers] = defaultdict(_Answers)
    for event in document.events:
        answers, trigger = by_type[event.type], _snap(event.trigger, vocabulary.triggers)
        answers.sets["triggers"].add(trigger)
        if event.modality != "actual":
            answers.sets["unreal"].add(trigger)
        for argument in event.arguments:
            if argument.role == TIME_ROLE:
                answers.sets["times"].add((trigger, _snap(argument.span, vocabulary.times)))
                continue
            filler, is_person = vocabulary.filler(argument, names.get(argument.entity or ""), is_label)
            fact = (argument.role, filler)
            answers.sets["arguments"].add(fact)
            answers.records[event.id].add(fact)
            if is_person and event.modality == "actual":
                answers.sets["people"].add(fact)
                answers.sets["links"].add((trigger, fact))
    return by_type


def _compare(wanted: _Answers, said: _Answers) -> Iterator[tuple[str, Score]]:
    for measure in ("triggers", "arguments", "people", "links", "times"):
        yield measure, Score.of(wanted.sets[measure], said.sets[measure])
    found = wanted.sets["triggers"] & said.sets["triggers"]
    yield "unreal", Score.of(wanted.sets["unreal"] & found, said.sets["unreal"] & found)
    ours, theirs = list(said.records.values()), list(wanted.records.values())
    right = best_total(theirs, ours, lambda one, other: len(one & other))
    yield "records", Score(right, sum(map(len, ours)), sum(map(len, theirs)))


def _name_mentions(document: Document) -> set[tuple[Span, str]]:
    return {(span, name.kind) for name in document.entities for span in name.mentions}


def score_by_type(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, dict[str, Score]]:
    """Every measure but `names`, for each event type that either side has."""
    scores: dict[str, dict[str, Score]] = {}
    for labelled, prediction in paired(gold, predicted):
        vocabulary = _Vocabulary(labelled)
        wanted = _answers_by_type(labelled, vocabulary, is_label=True)
        said = _answers_by_type(prediction, vocabulary, is_label=False)
        for event_type in wanted.keys() | said.keys():
            totals = scores.setdefault(event_type, {})
            for measure, score in _compare(wanted[event_type], said[event_type]):
                totals[measure] = totals.get(measure, Score()) + score
    return dict(sorted(scores.items()))


def score_extractions(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Score]:
    """The measures of `MEASURES`, micro-averaged. A labelled article with no prediction counts as all missed."""
    by_type = score_by_type(gold, predicted).values()
    scores = {measure: sum((of_type.get(measure, Score()) for of_type in by_type), Score()) for measure in MEASURES}
    for labelled, prediction in paired(gold, predicted):
        scores["names"] += Score.of(_name_mentions(labelled), _name_mentions(prediction))
    return scores
