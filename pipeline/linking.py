"""The stages after extraction, joined: articles with their mentions in, timelines out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kb.accounts import gather_accounts, has_timeline
from kb.corrections import Corrections
from kb.records import Document
from kb.schema import Schema
from kb.timelines import Event, Source, Timeline, Timelines
from stages.aggregate import group_accounts
from stages.aggregate.merging import merge_accounts
from stages.names import link_names
from stages.salience import summed_confidence


@dataclass(frozen=True)
class Steps:
    """Switches for the ablation."""

    aggregate: bool = True
    refine: bool = True
    discover_times: bool = True
    pagerank: bool = True  # False: Ji's plain sum


@dataclass(frozen=True)
class Linked:
    """The timelines, and the user's corrections that no longer apply."""

    timelines: Timelines
    unapplied: list[str]


def build_timelines(
    documents: Sequence[Document],
    schema: Schema,
    *,
    background: Sequence[Any] = (),
    corrections: Corrections = Corrections(),  # noqa: B008
    steps: Steps = Steps(),  # noqa: B008
) -> Linked:
    """Every person's and organisation's timeline. The order of `documents` makes no difference."""
    documents = sorted(documents, key=lambda document: (document.date or "9", document.id))
    cast, unapplied = link_names(documents, corrections)
    accounts = [a for d in documents for a in gather_accounts(d, cast.named[d.id], [None] * len(d.events), d.id)]
    groups = group_accounts(accounts, cast, schema) if steps.aggregate else [[account] for account in accounts]
    events = [merge_accounts(group) for group in groups]
    chains: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        for entity in dict.fromkeys(a.entity for a in event.arguments if a.entity):
            if has_timeline(cast.entities[entity]):
                chains[entity].append(event)
    salience = summed_confidence(events)
    timelines = [Timeline(cast.entities[i], salience.get(i, 0.0), [e.id for e in chain]) for i, chain in chains.items()]
    timelines.sort(key=lambda timeline: (-timeline.salience, timeline.entity.id))
    sources = [Source(d.id, d.title, d.date, d.source, d.url) for d in documents]
    return Linked(Timelines(timelines, events, sources), unapplied)
