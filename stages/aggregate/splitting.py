"""Parting the mentions that the extractor took for one event, where their people, dates or details disagree."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from kb.accounts import Account, Cast, account_of, has_timeline, is_labelled
from kb.logistic import Logistic
from kb.records import TIME_ROLE
from kb.schema import Schema
from stages.aggregate.grouping import VETO, group_by_chance
from stages.aggregate.outlines import SURE, Outline, outline_of
from stages.aggregate.pairs import UNKNOWN_TYPE, pair_features
from stages.aggregate.rules import are_rivals

SPLITTING_MODEL = Path(__file__).with_name("splitting.json")
NEIGHBOURS = 5
LIKELY = 0.5


def split_accounts(accounts: Sequence[Account], cast: Cast, schema: Schema, model: Logistic) -> list[Account]:
    """The accounts, each now of one event. A part that names no person or organisation is left out."""
    return [
        part
        for account in accounts
        for part in (_parts(account, cast, schema, model) if _is_in_doubt(account) else (account,))
    ]


def single_outlines(account: Account) -> list[Outline]:
    """An outline of each mention alone."""
    return [outline_of(account_of(account, [reading]), frozenset()) for reading in account.readings]


def mention_pairs(count: int) -> Iterator[tuple[int, int]]:
    """The pairs of an account's mentions that are compared: each with the first few, and with those just before."""
    yield from combinations(range(min(count, NEIGHBOURS)), 2)
    for later in range(NEIGHBOURS, count):
        yield from ((earlier, later) for earlier in (0, 1, later - 2, later - 1))


def mention_features(one: Outline, other: Outline, cast: Cast, schema: Schema) -> dict[str, float]:
    """The features of two mentions in one article."""
    features = pair_features(one, other, cast, schema)
    first, second = one.account.readings[0], other.account.readings[0]
    for name in ("same article", "same article, sure", "same names"):
        features.pop(name, None)
    if first.sentence == second.sentence:
        features["same sentence"], features["in one sentence"] = 0.0, 1.0
    features["distance"] = math.log(1 + abs(second.sentence[0] - first.sentence[1]) / 200)
    features["same modality"] = first.mention.modality == second.mention.modality
    features["headline"] = first.sentence[0] == 0
    return features


def _is_in_doubt(account: Account) -> bool:
    """Whether an extractor joined mentions that give other dates, or other names in one role."""
    if len(account.readings) == 1 or is_labelled(account.document):
        return False
    first: dict[str, set[str]] = {}
    for reading in account.readings:
        said: dict[str, set[str]] = {}
        for filler in reading.fillers:
            if filler.entity and filler.argument.confidence >= SURE:
                said.setdefault(filler.role, set()).add(filler.entity.id)
        if reading.date and reading.date.value and reading.date.basis == "stated":
            said[TIME_ROLE] = {reading.date.value}
        for role, these in said.items():
            if not (first.setdefault(role, these) <= these or these <= first[role]):
                return True
    return False


def _parts(account: Account, cast: Cast, schema: Schema, model: Logistic) -> list[Account]:
    outlines = single_outlines(account)
    kind = schema.types.get(account.type, UNKNOWN_TYPE)

    def chance(one: int, other: int) -> float:
        if are_rivals(outlines[one], outlines[other], kind):
            return VETO
        return model.probability(mention_features(outlines[one], outlines[other], cast, schema))

    groups = group_by_chance(len(outlines), mention_pairs(len(outlines)), chance, LIKELY)
    if len(groups) == 1:
        return [account]
    parts = [account_of(account, [account.readings[index] for index in group]) for group in groups]
    return [part for part in parts if any(has_timeline(f.entity) for r in part.readings for f in r.fillers)]
