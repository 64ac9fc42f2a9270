"""The stages after extraction, joined: articles with their mentions in, timelines out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from kb.accounts import Account, Cast, Happening, gather_accounts, has_timeline, wanted_mentions
from kb.background import Background
from kb.corrections import Corrections
from kb.records import Document
from kb.schema import Schema
from kb.timelines import Event, Source, Timeline, Timelines
from pipeline.date_cache import DateCache
from pipeline.linking_models import Models, shipped_models
from pipeline.memory import no_garbage_collection
from stages import aggregate, refine, salience
from stages.chains import order_events, rate_importance
from stages.corrections import correct_events
from stages.names import link_names, untangle_names
from stages.times import (
    as_planned,
    date_from_background,
    date_from_related,
    date_mentions,
    identify_from_background,
    settle,
)

UNREFINED_CONFIDENCE = 0.25  # without refinement: about the extractor's own cut, a half for a mention and its argument
_MENDS = refine.heed_cues, refine.complete_lists, refine.spare_the_accused, refine.check_candidates, refine.drop_hearsay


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
    background: Sequence[Background] = (),
    corrections: Corrections = Corrections(),  # noqa: B008
    steps: Steps = Steps(),  # noqa: B008
    models: Models | None = None,
    cache: DateCache | None = None,
) -> Linked:
    """Every person's and organisation's timeline. Ids must be unique; the order of `documents` makes no difference."""
    models = models or shipped_models()
    with no_garbage_collection():
        accounts, cast, unapplied_names = read_accounts(documents, schema, corrections, steps, cache)
        if steps.aggregate:
            accounts = aggregate.split_accounts(accounts, cast, schema, models.splitting)
            groups = aggregate.cluster(accounts, cast, schema, models.coreference, models.recalling)
        else:
            groups = [[account] for account in accounts]
        unshown: dict[str, float] = defaultdict(float)
        events = _dated_events(_credible(groups, cast, steps, models, unshown), steps)
        if steps.refine:
            events = refine.drop_premature_sentences(refine.drop_refuted_deaths(events, cast.entities, schema))
        if steps.discover_times:
            date_from_related(events, schema)
        if background and steps.discover_times:
            identify_from_background(events, cast.entities, background, documents, schema, corrections)
            date_from_background(events, cast.entities, background, documents, schema)
        events, unapplied_events = correct_events(events, corrections)
        rate_importance(events, schema)
        scores = (salience.pagerank if steps.pagerank else salience.summed_confidence)(events, cast, unshown)
        timelines = Timelines(_timelines(events, cast, schema, scores), events, _sources(events, documents))
    return Linked(timelines, unapplied_names + unapplied_events)


def read_accounts(
    documents: Sequence[Document],
    schema: Schema,
    corrections: Corrections,
    steps: Steps,
    cache: DateCache | None = None,
) -> tuple[list[Account], Cast, list[str]]:
    """The stages before aggregation: accounts in order of publication, their cast, and the unapplied corrections."""
    documents = sorted(documents, key=lambda document: (document.date or "9", document.id))
    if steps.refine:
        for mend in _MENDS:
            documents = list(map(mend, documents))
        documents = refine.correct_kinds(documents)
    documents = untangle_names(documents, corrections)
    cast, unapplied = link_names(documents, corrections)
    wanted = [(document, indexes) for document in documents if (indexes := wanted_mentions(document))]
    reporting = [document for document, _ in wanted]
    origins = refine.find_origins(reporting)
    accounts, dates_of = [], cache.dates if cache else partial(date_mentions, schema=schema)
    for document, indexes in wanted:
        dates = dates_of(document, steps.discover_times, indexes)
        named = cast.named[document.id]
        accounts += gather_accounts(document, named, {index: dates[index] for index in indexes}, origins[document.id])
    if steps.refine:
        refine.make_consistent(accounts, refine.find_stories(reporting, cast), cast, schema)
    return accounts, cast, unapplied


def _credible(
    groups: Sequence[list[Account]], cast: Cast, steps: Steps, models: Models, unshown: dict[str, float]
) -> Iterator[Happening]:
    """The events with their likely parts alone. The confidence of the others is added up in `unshown`."""
    echoes = refine.measure_echoes(groups) if steps.refine else {}
    for happening in (aggregate.merge_accounts(group, cast) for group in groups):
        if steps.refine:
            refine.calibrate(happening, cast, models.confidence)
            for part in refine.drop_unlikely(happening, echoes):
                if happening.modality == "actual" and part.entity and has_timeline(part.entity):
                    unshown[part.entity.id] += part.confidence
        else:
            happening.parts = [part for part in happening.parts if part.confidence >= UNREFINED_CONFIDENCE]
        if any(has_timeline(part.entity) for part in happening.parts):
            yield happening


def _dated_events(happenings: Iterator[Happening], steps: Steps) -> list[Event]:
    events: dict[str, Event] = {}
    for happening in happenings:
        event = aggregate.write_event(happening, taken=events)
        event.date, event.other_dates = settle(aggregate.date_claims(happening))
        if steps.discover_times and event.modality == "actual":
            readings = (reading for account in happening.accounts for reading in account.readings)
            event.date = as_planned(event.date, (r.date for r in readings if r.mention.modality == "plan"))
        events[event.id] = event
    return list(events.values())


def _timelines(events: list[Event], cast: Cast, schema: Schema, scores: dict[str, float]) -> list[Timeline]:
    chains: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        for entity in dict.fromkeys(argument.entity for argument in event.arguments):
            if entity and has_timeline(cast.entities[entity]):
                chains[entity].append(event)
    timelines = [
        Timeline(cast.entities[entity], round(scores.get(entity, 0.0), 4), [e.id for e in order_events(chain, schema)])
        for entity, chain in chains.items()
    ]
    return sorted(timelines, key=lambda timeline: (-timeline.salience, timeline.entity.name, timeline.entity.id))


def _sources(events: list[Event], documents: Sequence[Document]) -> list[Source]:
    cited = {report.document for event in events for report in event.reports}
    sources = [Source(d.id, d.title, d.date, d.source, d.url) for d in documents if d.id in cited]
    return sorted(sources, key=lambda source: source.id)
