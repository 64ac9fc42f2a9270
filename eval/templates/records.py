"""The record-level measure of DE-PPN (Yang et al. 2021), which is Doc2EDAG's."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from eval.matching import paired
from eval.score import Score
from kb.records import Document

_Record = set[tuple[str, str]]


class RecordScores(Struct):
    """Role fillers, micro-averaged within each event type."""

    by_type: dict[str, Score]

    @property
    def micro(self) -> Score:
        """All types together."""
        return sum(self.by_type.values(), Score())

    @property
    def average_f1(self) -> float:
        """The mean F1 of the labelled types: the "Avg." of the paper's tables."""
        return fmean([score.f1 for score in self.by_type.values() if score.wanted] or [0.0])


def _records_by_type(document: Document, usual_spelling: dict[str, str]) -> dict[str, list[_Record]]:
    records: dict[str, dict[str, _Record]] = defaultdict(lambda: defaultdict(set))
    for event in document.events:
        records[event.type][event.id].update((a.role, usual_spelling.get(a.text, a.text)) for a in event.arguments)
    return {event_type: list(of_type.values()) for event_type, of_type in records.items()}


def _match_greedily(wanted: list[_Record], said: list[_Record]) -> Score:
    """Each predicted record, fullest first, takes the free labelled record that differs from it in fewest roles."""
    free, right = list(wanted), 0
    for record in sorted(said, key=len, reverse=True)[: len(wanted)]:
        differences = [len({role for role, _ in record ^ other}) for other in free]
        right += len(record & free.pop(differences.index(min(differences))))
    return Score(right, sum(map(len, said)), sum(map(len, wanted)))


def score_records(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, RecordScores]:
    """Scores for `all` documents, and apart for those labelled with a `single` event and with several (`multi`).

    A filler is right when it is the labelled string, or another spelling of the labelled entity.
    """
    scores = {group: RecordScores({}) for group in ("all", "single", "multi")}
    for labelled, prediction in paired(gold, predicted):
        spellings = {labelled.text[slice(*span)]: name.name for name in labelled.entities for span in name.mentions}
        wanted, said = _records_by_type(labelled, spellings), _records_by_type(prediction, spellings)
        count = sum(map(len, wanted.values()))
        groups = ["all", "single" if count == 1 else "multi"] if count else ["all"]
        for event_type in sorted(wanted.keys() | said.keys()):
            score = _match_greedily(wanted.get(event_type, []), said.get(event_type, []))
            for group in groups:
                totals = scores[group].by_type
                totals[event_type] = totals.get(event_type, Score()) + score
    return scores
