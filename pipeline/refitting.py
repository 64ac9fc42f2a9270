"""Fitting the small models of aggregation and refinement to labelled collections."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kb.accounts import Account, Filler, Happening, Part, Reading
from kb.corrections import Corrections
from kb.logistic import Features, Logistic, fit_logistic
from kb.records import Document, Mention, Span
from kb.schema import Schema
from kb.spelling import plain_words
from pipeline.linking import Steps, read_accounts
from stages.aggregate import cluster, merge_accounts
from stages.aggregate.clustering import candidate_pairs
from stages.aggregate.pairs import outline, pair_features
from stages.refine.confidence import part_features

Example = tuple[Features, bool]
Triggers = Mapping[
    tuple[str, str], Sequence[tuple[Span, int]]
]  # by article and type: a trigger, and its event's number


@dataclass(frozen=True)
class Collection:
    """Labelled articles with `when` reduced, the extractor's reading of them, and the triggers of their answer key."""

    labelled: Sequence[Document]
    extracted: Sequence[Document]
    triggers: Triggers


def fit_coreference(collections: Sequence[Collection], schema: Schema) -> Logistic:
    """Learn which pairs of accounts are one event, from labelled and extracted accounts alike."""
    examples = [
        example
        for collection in collections
        for documents in (collection.labelled, collection.extracted)
        for example in _keyed_pairs(documents, collection.triggers, schema)
    ]
    return fit_logistic(examples, penalty=2.0, min_count=8)


def fit_confidence(collections: Sequence[Collection], schema: Schema, coreference: Logistic) -> Logistic:
    """Learn which participants of the events merged from extractions are right by the labels."""
    examples: list[Example] = []
    for collection in collections:
        labels = {document.id: document for document in collection.labelled}
        accounts, cast, _ = read_accounts(collection.extracted, schema, Corrections(), Steps())
        for happening in (merge_accounts(group, cast) for group in cluster(accounts, cast, schema, coreference)):
            examples += [(part_features(p, happening), is_right(p, happening, labels)) for p in happening.parts]
    return fit_logistic(examples, penalty=5.0, min_count=15)


def is_right(part: Part, happening: Happening, labels: Mapping[str, Document]) -> bool:
    """Whether the labels have this participant, in this role, in an event that one of its readings points at."""
    for account, reading, filler in part.backing:
        if document := labels.get(account.document.id):
            events = {m.id for m in document.events if m.type == account.type and _overlap(m.trigger, reading)}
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


def _keyed_pairs(documents: Sequence[Document], triggers: Triggers, schema: Schema) -> Iterator[Example]:
    accounts, cast, _ = read_accounts(documents, schema, Corrections(), Steps())
    keyed = [(outline(account), events) for account in accounts if (events := _key_events(account, triggers))]
    for earlier, later in candidate_pairs([known for known, _ in keyed]):
        (one, its_events), (other, other_events) = keyed[earlier], keyed[later]
        yield pair_features(one, other, cast, schema), not its_events.isdisjoint(other_events)


def _key_events(account: Account, triggers: Triggers) -> set[int]:
    """The key's events that most of the account's readings point at."""
    known = triggers.get((account.document.id, account.type), ())
    votes = Counter(event for reading in account.readings for trigger, event in known if _overlap(trigger, reading))
    return {event for event, count in votes.items() if count == max(votes.values())}
