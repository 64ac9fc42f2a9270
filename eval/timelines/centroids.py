"""Centroid entities: whether the output's top people are the key's, and in the key's order."""

import random
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from eval.score import Score, percent
from eval.timelines.key import Key, KeyPerson
from eval.timelines.reading import Reading
from kb.timelines import Event, Timelines

_SHUFFLES = 200


def correct_centroids(readings: Sequence[Reading], key: Key, top: int) -> list[Reading]:
    """The readings of the key's `top` people. The places of those tied with its last go to whichever come first."""
    reference = key.people[:top]
    fewest = len(reference[-1].events)
    tied_places = sum(len(person.events) == fewest for person in reference)
    correct = []
    for reading in readings:
        count = _event_count(reading)
        if count > fewest or (count == fewest and tied_places):
            tied_places -= count == fewest
            correct.append(reading)
    return correct


def reference_centroids(correct: Sequence[Reading], key: Key, top: int) -> list[KeyPerson]:
    """The key's `top` people, with ties settled as in `correct`."""
    found = [reading.person for reading in correct if reading.person]
    names = {person.name for person in found}
    return (found + [person for person in key.people if person.name not in names])[:top]


def centroid_curve(readings: Sequence[Reading], key: Key, top: int) -> list[Score]:
    """The score of the first 1, 2, 3... readings against the key's `top` people."""
    correct = {reading.entity.id for reading in correct_centroids(readings, key, top)}
    curve = [Score(wanted=len(key.people[:top]))]
    for reading in readings:
        curve.append(curve[-1] + Score(right=reading.entity.id in correct, said=1))
    return curve[1:]


def ranking_accuracy(ranked: Sequence[Reading]) -> float | None:
    """One minus the normalised Kendall tau distance. Pairs that the key ties have no order, and are left out."""
    pairs = [one > other for one, other in combinations(map(_event_count, ranked), 2) if one != other]
    return percent(sum(pairs), len(pairs)) if pairs else None


def ranking_baselines(correct: Sequence[Reading], timelines: Timelines) -> dict[str, float | None]:
    """The paper's two: the same people at random, and by where the collection first reports them in an event."""
    order, generator = ReportOrder(timelines), random.Random(0)
    shuffled = [ranking_accuracy(generator.sample(correct, len(correct))) for _ in range(_SHUFFLES)]
    drawn = [accuracy for accuracy in shuffled if accuracy is not None]
    by_mention = sorted(correct, key=lambda r: min((order.of(entry.event) for entry in r.entries), default=order.LAST))
    return {"random": fmean(drawn) if drawn else None, "first_mention": ranking_accuracy(by_mention)}


class ReportOrder:
    """Places in a collection: by day of publication, then by article, then down the text."""

    LAST = ("9999-99", "", 0)

    def __init__(self, timelines: Timelines) -> None:
        self._published = {source.id: source.date for source in timelines.documents}

    def of(self, event: Event) -> tuple[str, str, int]:
        """Where an event is first reported."""
        places = (
            (self._published.get(r.document) or "9999", r.document, (r.trigger or r.span)[0]) for r in event.reports
        )
        return min(places, default=self.LAST)


def _event_count(reading: Reading) -> int:
    return len(reading.person.events) if reading.person else 0
