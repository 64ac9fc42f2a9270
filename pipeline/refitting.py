"""Fitting the small models of aggregation and refinement to labelled collections."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from eval.labelled import read_documents
from eval.timelines.key import read_key
from kb.accounts import Account, Cast, Filler, Happening, Part, Reading
from kb.corrections import Corrections
from kb.dates import reduce_when
from kb.errors import NewstrailError
from kb.logistic import Features, Logistic, fit_choices
from kb.records import Document, Mention, Span
from kb.schema import Schema
from kb.spelling import plain_words
from pipeline.linking import Steps, read_accounts
from pipeline.linking_models import Models
from stages.aggregate import cluster, merge_accounts, split_accounts
from stages.aggregate.clustering import alike_groups, candidate_pairs
from stages.aggregate.outlines import outlines_of
from stages.aggregate.pairs import pair_features
from stages.aggregate.recalling import Established
from stages.aggregate.splitting import mention_features, mention_pairs, single_outlines
from stages.refine.confidence import part_features

_UNJOINED = "any two mentions"  # it absorbs the base rate of the lessons, and is not shipped

Example = tuple[Features, bool]
Triggers = Mapping[
    tuple[str, str], Sequence[tuple[Span | None, int]]
]  # by article and type: a trigger, and its event's number


@dataclass(frozen=True)
class Collection:
    """Labelled articles with `when` reduced, the extractor's reading of them, and the triggers of their answer key."""

    labelled: Sequence[Document]
    extracted: Sequence[Document]
    triggers: Triggers


def read_collection(folder: Path, extracted: Sequence[Document]) -> Collection:
    """A folder with `labelled.jsonl` and `key.json`, and those of `extracted` that are its articles."""
    labelled = hide_dates(read_documents(folder / "labelled.jsonl"))
    texts = {document.id: document.text for document in labelled}
    own = [document for document in extracted if texts.get(document.id) == document.text]
    triggers: dict[tuple[str, str], list[tuple[Span | None, int]]] = {}
    for number, event in enumerate(read_key(folder / "key.json").events):
        for report in event.reports:
            triggers.setdefault((report.document, event.type), []).append((report.trigger, number))
    return Collection(labelled, own, triggers)


def fit_models(collections: Sequence[Collection], lessons: Sequence[Example], schema: Schema) -> Models:
    """Fit each model on what those before it give."""
    read = [(c, *read_accounts(c.extracted, schema, Corrections(), Steps())[:2]) for c in collections if c.extracted]
    examples = [e for c, accounts, cast in read for e in _mention_pairs(accounts, cast, c.labelled, schema)]
    splitting = _fit([[example] for example in (*examples, *examples, *lessons)], penalty=4)  # the real task twice

    read = [(c, split_accounts(accounts, cast, schema, splitting), cast) for c, accounts, cast in read]
    keyed = read + [(c, *read_accounts(c.labelled, schema, Corrections(), Steps())[:2]) for c in collections]
    pairs = [[e] for c, accounts, cast in keyed for e in _keyed_pairs(accounts, cast, c.triggers, schema)]
    coreference = _fit(pairs, penalty=2)
    choices = [x for c, accounts, cast in keyed for x in _recalls(accounts, cast, c.triggers, schema, coreference)]
    recalling = _fit(choices, penalty=2)

    facts = []
    for collection, accounts, cast in read:
        labelled = {document.id: document for document in collection.labelled}
        for group in cluster(accounts, cast, schema, coreference, recalling):
            happening = merge_accounts(group, cast)
            facts += [[(part_features(p, happening), is_right(p, happening, labelled))] for p in happening.parts]
    return Models(splitting, coreference, recalling, _fit(facts, penalty=5))


def _fit(choices: Sequence[Sequence[Example]], penalty: float) -> Logistic:
    if len({answer for options in choices for _, answer in options}) < 2:
        raise NewstrailError("the labelled articles are too few to refit on: a model needs right and wrong examples")
    model = fit_choices(choices, penalty=penalty, min_count=10)
    return Logistic(model.bias, {name: weight for name, weight in model.weights.items() if name != _UNJOINED})


def lessons_from(labelled: Sequence[Document], schema: Schema) -> list[Example]:
    """What plain labelled articles teach about the mentions of one article."""
    accounts, cast, _ = read_accounts(hide_dates(labelled), schema, Corrections(), Steps(refine=False))
    joined: dict[tuple[str, str], Account] = {}
    for account in accounts:
        joined.setdefault(
            (account.document.id, account.type), replace(account, readings=[])
        ).readings += account.readings
    for account in joined.values():
        account.readings.sort(key=lambda reading: reading.mention.trigger or reading.sentence)
    pairs = _mention_pairs(list(joined.values()), cast, labelled, schema)
    return [(features | {_UNJOINED: 1.0}, is_same) for features, is_same in pairs]


def _mention_pairs(
    accounts: Sequence[Account], cast: Cast, labelled: Sequence[Document], schema: Schema
) -> Iterator[tuple[dict[str, float], bool]]:
    documents = {document.id: document for document in labelled}
    for account in accounts:
        if document := documents.get(account.document.id):
            outlines = single_outlines(account)
            events = [_labelled_events(reading, account.type, document) for reading in account.readings]
            for one, other in mention_pairs(len(outlines)):
                if events[one] and events[other]:
                    yield (
                        mention_features(outlines[one], outlines[other], cast, schema),
                        bool(events[one] & events[other]),
                    )


def _labelled_events(reading: Reading, event_type: str, document: Document) -> set[str]:
    return {m.id for m in document.events if m.type == event_type and _overlap(m.trigger, reading)}


def hide_dates(labelled: Sequence[Document]) -> list[Document]:
    """The articles with each `when` reduced to what the extractor could say: recent, earlier or later."""
    return [replace(d, events=[replace(m, when=reduce_when(m.when, d.date)) for m in d.events]) for d in labelled]


def is_right(part: Part, happening: Happening, labels: Mapping[str, Document]) -> bool:
    """Whether the labels have this participant, in this role, in an event that one of its readings points at."""
    for account, reading, filler in part.backing:
        if document := labels.get(account.document.id):
            events = _labelled_events(reading, account.type, document)
            mentions = [m for m in document.events if m.id in events and m.type == account.type]
            is_actual = any(mention.modality == "actual" for mention in mentions)
            if is_actual == (happening.modality == "actual") and any(_gives(m, filler, document) for m in mentions):
                return True
    return False


def _gives(mention: Mention, filler: Filler, document: Document) -> bool:
    names, said = {name.id: name.name for name in document.entities}, set(plain_words(filler.name))
    fillers = (names.get(a.entity or "", a.text) for a in mention.arguments if a.role == filler.role)
    return any(said <= words or words <= said for words in (set(plain_words(text)) for text in fillers))


def _overlap(trigger: Span | None, reading: Reading) -> bool:
    own = reading.mention.trigger
    return own is None or trigger is None or (trigger[0] < own[1] and own[0] < trigger[1])


def _keyed_pairs(accounts: Sequence[Account], cast: Cast, triggers: Triggers, schema: Schema) -> Iterator[Example]:
    keyed = [
        (known, events) for known in outlines_of(accounts, cast) if (events := _key_events([known.account], triggers))
    ]
    for earlier, later in candidate_pairs([known for known, _ in keyed]):
        (one, its_events), (other, other_events) = keyed[earlier], keyed[later]
        yield pair_features(one, other, cast, schema), not its_events.isdisjoint(other_events)


def _recalls(
    accounts: Sequence[Account], cast: Cast, triggers: Triggers, schema: Schema, pairs: Logistic
) -> Iterator[list[Example]]:
    """Each group's options, had every choice before it been right."""
    known, events = Established(cast, schema, pairs), {}
    for group in alike_groups(accounts, cast, schema, pairs):
        own = events[id(group)] = _key_events([member.account for member in group.members], triggers)
        if own:
            if offered := known.options(group):
                yield [(features, bool(own & events[id(event)])) for event, features in offered]
            if same := [event for event, _ in offered if own & events[id(event)]]:
                same[0].take_in(group)
            else:
                known.add(group)


def _key_events(accounts: Sequence[Account], triggers: Triggers) -> set[int]:
    """The key's events that most of the accounts' readings point at."""
    votes = Counter(
        event
        for account in accounts
        for trigger, event in triggers.get((account.document.id, account.type), ())
        for reading in account.readings
        if _overlap(trigger, reading)
    )
    return {event for event, count in votes.items() if count == max(votes.values())}
