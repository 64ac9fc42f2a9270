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
from kb.dates import NEAR_DAYS, Days, days_of, reduce_when
from kb.errors import NewstrailError
from kb.logistic import Features, Logistic, fit_logistic
from kb.records import EARLIER, RECENT, Document, Mention, Span
from kb.schema import Schema
from kb.spelling import plain_words
from pipeline.linking import Steps, read_accounts
from pipeline.linking_models import Models
from stages.aggregate import cluster, merge_accounts, split_accounts
from stages.aggregate.clustering import candidate_pairs
from stages.aggregate.pairs import outlines_of, pair_features, undated
from stages.aggregate.splitting import mention_features, mention_pairs, single_outlines
from stages.refine.confidence import part_features

_GUESSED = (
    "judged by dates",
    "date hidden",
    "any two mentions",
)  # these absorb the different base rates, and are not shipped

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


@dataclass(frozen=True)
class Lessons:
    """Examples from labelled articles that have neither a key nor an extraction."""

    mention_pairs: list[Example]
    account_pairs: list[Example]


def read_collection(folder: Path, extracted: Sequence[Document]) -> Collection:
    """A folder with `labelled.jsonl` and `key.json`, and those of `extracted` that are its articles."""
    labelled = hide_dates(read_documents(folder / "labelled.jsonl"))
    texts = {document.id: document.text for document in labelled}
    if not (own := [document for document in extracted if texts.get(document.id) == document.text]):
        raise NewstrailError(f"{folder}: none of its articles is among the extractions; `newstrail extract` makes them")
    triggers: dict[tuple[str, str], list[tuple[Span | None, int]]] = {}
    for number, event in enumerate(read_key(folder / "key.json").events):
        for report in event.reports:
            triggers.setdefault((report.document, event.type), []).append((report.trigger, number))
    return Collection(labelled, own, triggers)


def fit_models(collections: Sequence[Collection], lessons: Lessons, schema: Schema) -> Models:
    """Fit each model on what those before it give. The collections' examples count twice, being the real task's."""
    read = [(c, *read_accounts(c.extracted, schema, Corrections(), Steps())[:2]) for c in collections]
    examples: list[Example] = [
        e for c, accounts, cast in read for e in _mention_pairs(accounts, cast, c.labelled, schema)
    ]
    splitting = _fit(2 * examples + lessons.mention_pairs, penalty=4)

    read = [(c, split_accounts(accounts, cast, schema, splitting), cast) for c, accounts, cast in read]
    labels = [(c, *read_accounts(c.labelled, schema, Corrections(), Steps())[:2]) for c in collections]
    examples = [e for c, accounts, cast in read + labels for e in _keyed_pairs(accounts, cast, c.triggers, schema)]
    coreference = _fit(2 * examples + lessons.account_pairs, penalty=4)

    examples = []
    for collection, accounts, cast in read:
        labelled = {document.id: document for document in collection.labelled}
        for happening in (merge_accounts(group, cast) for group in cluster(accounts, cast, schema, coreference)):
            examples += [(part_features(p, happening), is_right(p, happening, labelled)) for p in happening.parts]
    return Models(splitting, coreference, _fit(examples, penalty=5))


def _fit(examples: Sequence[Example], penalty: float) -> Logistic:
    if len({answer for _, answer in examples}) < 2:
        raise NewstrailError("the labelled articles are too few to refit on: a model needs right and wrong examples")
    model = fit_logistic(examples, penalty=penalty, min_count=10)
    return Logistic(model.bias, {name: weight for name, weight in model.weights.items() if name not in _GUESSED})


def lessons_from(labelled: Sequence[Document], schema: Schema) -> Lessons:
    """What plain labelled articles teach about coreference."""
    accounts, cast, _ = read_accounts(hide_dates(labelled), schema, Corrections(), Steps(refine=False))
    joined: dict[tuple[str, str], Account] = {}
    for account in accounts:
        joined.setdefault(
            (account.document.id, account.type), replace(account, readings=[])
        ).readings += account.readings
    for account in joined.values():
        account.readings.sort(key=lambda reading: reading.mention.trigger or reading.sentence)
    pairs = _mention_pairs(list(joined.values()), cast, labelled, schema)
    within: list[Example] = [(features | {_GUESSED[2]: 1.0}, is_same) for features, is_same in pairs]
    return Lessons(within, _dated_pairs(accounts, cast, labelled, schema))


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


def _dated_pairs(
    accounts: Sequence[Account], cast: Cast, labelled: Sequence[Document], schema: Schema
) -> list[Example]:
    """Pairs of accounts judged by their labelled dates. Old news is also shown with its date hidden."""
    truth = {(d.id, m.id): _labelled_days(m.when, d.date) for d in labelled for m in d.events}
    known = [
        (this, days)
        for this in outlines_of([account for account in accounts if account.modality == "actual"], cast)
        if (days := truth[this.account.document.id, this.account.readings[0].mention.id])
    ]
    examples: list[Example] = []
    for earlier, later in candidate_pairs([this for this, _ in known]):
        (one, (first, last)), (other, (other_first, other_last)) = known[earlier], known[later]
        features, apart = pair_features(one, other, cast, schema), max(first - other_last, other_first - last)
        is_other = apart > NEAR_DAYS or "different main actors" in features
        is_telling = max(last - first, other_last - other_first) <= 7 or "recurs often" not in features
        if "same article" not in features and (is_other or (apart <= 0 and is_telling)):
            examples.append((features | {_GUESSED[0]: 1.0}, not is_other))
            if other.account.readings[0].mention.when == EARLIER:
                features = pair_features(one, undated(other), cast, schema)
                examples.append((features | {_GUESSED[1]: 1.0}, not is_other))
    return examples


def hide_dates(labelled: Sequence[Document]) -> list[Document]:
    """The articles with each `when` reduced to what the extractor could say: recent, earlier or later."""
    return [replace(d, events=[replace(m, when=reduce_when(m.when, d.date)) for m in d.events]) for d in labelled]


def _labelled_days(when: str, published: str | None) -> Days | None:
    if when == RECENT and published:
        return days_of(published)[0] - NEAR_DAYS, days_of(published)[0] + 1
    return days_of(when) if when[:1].isdigit() else None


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
        (known, events) for known in outlines_of(accounts, cast) if (events := _key_events(known.account, triggers))
    ]
    for earlier, later in candidate_pairs([known for known, _ in keyed]):
        (one, its_events), (other, other_events) = keyed[earlier], keyed[later]
        yield pair_features(one, other, cast, schema), not its_events.isdisjoint(other_events)


def _key_events(account: Account, triggers: Triggers) -> set[int]:
    """The key's events that most of the account's readings point at."""
    known = triggers.get((account.document.id, account.type), ())
    votes = Counter(event for reading in account.readings for trigger, event in known if _overlap(trigger, reading))
    return {event for event, count in votes.items() if count == max(votes.values())}
