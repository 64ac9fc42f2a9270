"""An article's labels, put in terms of one passage's tokens, candidates and queries."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from kb.dates import reduce_when
from kb.records import TIME_ROLE, Document, Mention, Span
from stages.extraction.config import MODALITIES, NAME_KINDS, PHRASE, TENSES, TIME, Architecture, Inventory
from stages.extraction.proposals import MOST_QUERIES, Candidates, Queries, learned_queries
from stages.extraction.tokens import Bools, Floats, Ints, Tokens

WANTED, UNJUDGED = 1, -1
_SURE = 0.5  # a teacher's weaker arguments are neither rewarded nor punished


@dataclass(slots=True)
class Filler:
    slot: int
    tokens: Span
    identity: str  # its entity, or else its words
    sure: bool


@dataclass(slots=True)
class Record:
    """What one query should find."""

    event: tuple[str, int]  # id and type
    at: int
    modality: int
    tense: int
    confidence: float
    fillers: list[Filler]


@dataclass(slots=True)
class Example:
    """A passage with its labels."""

    passage: Tokens
    kinds: dict[Span, int] = field(default_factory=dict)
    entities: dict[Span, str] = field(default_factory=dict)
    wholes: dict[str, str | None] = field(default_factory=dict)
    records: list[Record] = field(default_factory=list)


def make_example(document: Document, passage: Tokens, inventory: Inventory, architecture: Architecture) -> Example:
    """The labels that fall within a passage."""
    example = Example(passage, wholes={name.id: name.part_of for name in document.entities})
    for name in document.entities:
        for tokens in filter(None, map(passage.locate, name.mentions)):
            example.kinds.setdefault(tokens, NAME_KINDS.index(name.kind))
            example.entities[tokens] = name.id
    records = [record for mention in document.events if (record := _record(mention, document, example, inventory))]
    if architecture.anchored:
        example.records = sorted(records, key=lambda record: record.at)[-MOST_QUERIES:]
        return example
    by_type: dict[int, dict[str, Record]] = defaultdict(dict)
    for record in records:  # a learned query stands for a whole event, and not for one mention of it
        whole = by_type[record.event[1]].setdefault(record.event[0], record)
        known = {(filler.slot, filler.identity) for filler in whole.fillers}
        whole.fillers += [filler for filler in record.fillers if (filler.slot, filler.identity) not in known]
    most = architecture.learned_queries
    example.records = [record for type_ in sorted(by_type) for record in list(by_type[type_].values())[:most]]
    return example


def _record(mention: Mention, document: Document, example: Example, inventory: Inventory) -> Record | None:
    type_, fillers = inventory.types.index(mention.type), []
    for argument in mention.arguments:
        if tokens := example.passage.locate(argument.span):
            example.kinds.setdefault(tokens, TIME if argument.role == TIME_ROLE else PHRASE)
            if argument.entity:
                example.entities.setdefault(tokens, argument.entity)
            slot = inventory.slots[type_].index(argument.role)
            fillers.append(Filler(slot, tokens, _identity(example, tokens), argument.confidence >= _SURE))
    trigger = example.passage.locate(mention.trigger) if mention.trigger else (0, 0)
    if trigger is None or not (mention.trigger or fillers or not mention.arguments):
        return None
    modality, tense = MODALITIES.index(mention.modality), TENSES.index(reduce_when(mention.when, document.date))
    return Record((mention.id, type_), trigger[0], modality, tense, mention.confidence, fillers)


def _identity(example: Example, tokens: Span) -> str:
    passage = example.passage
    return example.entities.get(tokens) or passage.text[passage.starts[tokens[0]] : passage.ends[tokens[1]]].lower()


def tag_targets(example: Example) -> Ints:
    """[N, 2] BIO tags for names and for phrases. Of two spans that overlap in a row, the first is kept."""
    tags = np.zeros((len(example.passage), 2), dtype=np.int64)
    for (first, last), kind in example.kinds.items():
        row, number = (0, kind) if kind < PHRASE else (1, kind - PHRASE)
        if not tags[first : last + 1, row].any():
            tags[first, row], tags[first + 1 : last + 1, row] = 1 + 2 * number, 2 + 2 * number
    return tags


def type_targets(example: Example, types: int) -> Floats:
    """[N, T] triggers. A teacher's confidence is a soft target."""
    targets = np.zeros((len(example.passage), types), dtype=np.float32)
    for record in example.records:
        targets[record.at, record.event[1]] = record.confidence
    return targets


def link_targets(example: Example, candidates: Candidates) -> tuple[Bools, Bools, Bools]:
    """[C, C] the same entity; [C, C] part of; [C, 2] whether each of the two is known for a candidate."""
    spans = list(zip(candidates.first.tolist(), candidates.last.tolist(), strict=True))
    numbers: dict[str | None, int] = {entity: number for number, entity in enumerate(example.wholes)}
    entities = [example.entities.get(span) for span in spans]
    entity = np.array([numbers.get(name, -1) for name in entities])
    whole = np.array([numbers.get(example.wholes.get(name or ""), -2) for name in entities])
    named = np.where(candidates.kind < PHRASE, entity, -1)
    first_mention = np.zeros(len(spans), dtype=bool)
    first_mention[np.unique(named, return_index=True)[1]] = True
    known = np.stack([np.array([span in example.kinds for span in spans]), first_mention & (named >= 0)], 1)
    return (entity[:, None] == entity) & (entity >= 0), whole[:, None] == entity, known


def queries_for(example: Example, architecture: Architecture) -> tuple[Queries, list[Record | None]]:
    """The true queries, and the record of each. Learned queries beyond a type's records get None."""
    types = np.array([record.event[1] for record in example.records], dtype=np.int64)
    if architecture.anchored:
        return Queries(np.array([record.at for record in example.records], dtype=np.int64), types), [*example.records]
    each = architecture.learned_queries
    records: list[Record | None] = []
    for type_ in np.unique(types):
        records += ([record for record in example.records if record.event[1] == type_] + [None] * each)[:each]
    return learned_queries(np.unique(types), each), records


def pointer_targets(example: Example, candidates: Candidates, records: list[Record | None], shape: Span) -> Ints:
    """[Q, R, C] WANTED where a role points. Other mentions of a right filler of the event are UNJUDGED."""
    column = {span: n for n, span in enumerate(zip(candidates.first.tolist(), candidates.last.tolist(), strict=True))}
    alike: dict[str, list[int]] = defaultdict(list)
    fillers: dict[tuple[str, int], list[Filler]] = defaultdict(list)
    for span, number in column.items():
        alike[_identity(example, span)].append(number)
    for mention in example.records:
        fillers[mention.event] += mention.fillers
    targets = np.zeros((len(records), *shape), dtype=np.int64)
    for target, record in zip(targets, records, strict=True):
        if record:
            for filler in fillers[record.event]:
                target[filler.slot, alike[filler.identity]] = UNJUDGED
            for filler in record.fillers:
                if filler.sure and filler.tokens in column:
                    target[filler.slot, column[filler.tokens]] = WANTED
    return targets
