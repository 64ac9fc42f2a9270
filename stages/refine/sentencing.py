"""Dropping a "sentence" from before the conviction: loose talk of jail before trial, or of what someone may get."""

from collections import defaultdict
from collections.abc import Iterator

from kb.dates import window
from kb.timelines import Event


def drop_premature_sentences(events: list[Event]) -> list[Event]:
    """The events, less any sentence that names no penalty and precedes its defendants' better-attested convictions."""
    convictions: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        for defendant in _defendants(event, "Convict"):
            convictions[defendant].append(event)

    def is_premature(event: Event) -> bool:
        verdicts = [verdict for one in _defendants(event, "Sentence") for verdict in convictions.get(one, ())]
        return (
            all(window(verdict.date)[0] > window(event.date)[1] for verdict in verdicts)
            and any(verdict.sources > event.sources for verdict in verdicts)
            and not any(argument.role == "Sentence" for argument in event.arguments)
        )

    return [event for event in events if not is_premature(event)]


def _defendants(event: Event, of_type: str) -> Iterator[str]:
    if (event.type, event.modality) == (of_type, "actual"):
        yield from (a.entity for a in event.arguments if a.entity and a.role == "Defendant")
