"""One entity's events in time order, and the most important of them."""

import math
from collections.abc import Sequence

from kb.dates import window
from kb.schema import Schema
from kb.timelines import Event


def order_events(events: list[Event], schema: Schema) -> list[Event]:
    """A chain in time order."""
    return sorted(events, key=lambda event: (window(event.date)[1], event.id))


def rate_importance(events: Sequence[Event], schema: Schema) -> None:
    """Set each event's importance."""
    for event in events:
        event.importance = round(event.confidence * math.log2(1 + event.sources), 3)


def compress(chain: list[Event], keep: int) -> list[Event]:
    """The `keep` most important events of a chain, still in time order."""
    kept = {event.id for event in sorted(chain, key=lambda event: (-event.importance, event.id))[:keep]}
    return [event for event in chain if event.id in kept]
