"""Salience: how central each person and organisation is to the collection's events."""

from collections import defaultdict
from collections.abc import Sequence

from kb.timelines import Event


def summed_confidence(events: Sequence[Event]) -> dict[str, float]:
    """Ji's salience: for each entity, the summed confidence of its part in the events that happened."""
    sums: dict[str, float] = defaultdict(float)
    for event in events:
        if event.modality == "actual":
            for entity in dict.fromkeys(a.entity for a in event.arguments if a.entity):
                sums[entity] += event.confidence
    return dict(sums)
