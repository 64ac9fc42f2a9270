"""The figures and curves of one set of timelines."""

from collections.abc import Sequence
from itertools import combinations, islice
from statistics import fmean

from msgspec import Struct

from eval.score import Score, percent
from eval.timelines.centroids import (
    centroid_curve,
    correct_centroids,
    ranking_accuracy,
    ranking_baselines,
    reference_centroids,
)
from eval.timelines.dates import is_earlier
from eval.timelines.key import Key, KeyPerson
from eval.timelines.reading import Matching, Reader, Reading, key_arguments
from kb.timelines import Timelines

MEASURES = {
    "centroid_precision": "of the top N timelines, those of the key's top N people",
    "centroid_recall": "of the key's top N people, those in the top N",
    "centroid_f1": "the harmonic mean of the two",
    "ranking": "pairs of those people in the key's order",
    "browsing_cost": "wrong or repeated arguments per 100 new ones (lower is better)",
    "argument_recall": "distinct arguments found, of the key's",
    "temporal_tau": "Kendall's tau of the order, mean over timelines",
    "event_precision": "entries that are right and no repeat",
    "event_recall": "entries found, of the key's",
    "report_precision": "cited reports that are of that very event",
    "date_recall": "the key's dated entries found with their date",
    "date_wrong": "right entries whose date contradicts the key (lower is better)",
    "date_unsupported": "right entries dated more exactly than the key",
}


class Evaluation(Struct):
    """A measure is in percent, or None where there was nothing to count."""

    measures: dict[str, float | None]
    ranking_baselines: dict[str, float | None]
    centroid_curve: list[Score]  # for the first 1, 2, 3... timelines, up to twice the top
    browsing_curve: list[int]  # wasted arguments read before the 1st, 2nd, 3rd... correct one
    readings: list[Reading]
    missed: list[KeyPerson]  # the key's top people who are not among `readings`


def evaluate(timelines: Timelines, key: Key, top: int, matching: Matching = "evidence") -> Evaluation:
    """Score the `top` highest ranked timelines. Recalls count against the key's `top` people."""
    further = list(islice(Reader(key, matching).read(timelines), 2 * top))
    readings = further[:top]
    correct = correct_centroids(readings, key, top)
    reference = reference_centroids(correct, key, top)
    centroids = Score(len(correct), len(readings), len(reference))

    wanted = [key.events[number] for person in reference for number in person.events]
    entries = [entry for reading in readings for entry in reading.entries]
    found = [entry for reading in readings for entry in reading.found]
    recalled = [entry for reading in correct for entry in reading.found]
    marks = [mark for entry in entries for mark in entry.arguments]
    checkable = [entry for entry in found if entry.wanted and entry.wanted.reports]
    taus = [tau for reading in readings if (tau := temporal_tau(reading, matching == "paper")) is not None]

    measures = {
        "centroid_precision": _share(centroids.right, centroids.said),
        "centroid_recall": centroids.recall,
        "centroid_f1": centroids.f1,
        "ranking": ranking_accuracy(correct),
        "browsing_cost": _share(marks.count(False), marks.count(True)),
        "argument_recall": _share(
            sum(sum(entry.arguments) for reading in correct for entry in reading.entries),
            sum(len(key_arguments(event)) for event in wanted),
        ),
        "temporal_tau": fmean(taus) if taus else None,
        "event_precision": _share(len(found), len(entries)),
        "event_recall": _share(len(recalled), len(wanted)),
        "report_precision": _share(
            sum(e.true_reports for e in checkable), sum(len(e.event.reports) for e in checkable)
        ),
        "date_recall": _share(sum(e.date == "right" for e in recalled), sum(e.date is not None for e in wanted)),
        "date_wrong": _share(sum(entry.date == "wrong" for entry in found), len(found)),
        "date_unsupported": _share(sum(entry.date == "unsupported" for entry in found), len(found)),
    }
    return Evaluation(
        measures,
        ranking_baselines(correct, timelines),
        centroid_curve(further, key, top),
        _browsing_curve(marks),
        readings,
        reference[len(correct) :],
    )


def temporal_tau(reading: Reading, by_argument: bool = False) -> float | None:
    """Pairs in the key's order less pairs against it, as a percentage of the pairs that the key's dates order.

    The paper counts pairs of correct arguments, so that a fuller event weighs more; otherwise events are paired.
    """
    balance = total = 0
    for one, other in combinations(reading.found, 2):
        if one.wanted and other.wanted and (in_order := is_earlier(one.wanted, other.wanted)) is not None:
            weight = sum(one.arguments) * sum(other.arguments) if by_argument else 1
            balance += weight if in_order else -weight
            total += weight
    return _share(balance, total)


def _share(part: int, whole: int) -> float | None:
    return percent(part, whole) if whole else None


def _browsing_curve(marks: Sequence[bool]) -> list[int]:
    positions = (position for position, is_correct in enumerate(marks) if is_correct)
    return [position - earlier_correct for earlier_correct, position in enumerate(positions)]
