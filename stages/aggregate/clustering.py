"""Which accounts, across articles, are of one event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from kb.accounts import Account, Cast
from kb.logistic import Logistic
from kb.schema import Schema
from stages.aggregate.consensus import gather_round_famous
from stages.aggregate.grouping import EVEN, group_by_chance
from stages.aggregate.pairs import UNKNOWN_TYPE, Outline, outlines_of, pair_features
from stages.aggregate.rules import is_certain, is_impossible

COREFERENCE_MODEL = Path(__file__).with_name("coreference.json")
NEIGHBOURS = 4  # earlier accounts that each one meets under each of its keys
VETO = -1.0  # as a vote, it outweighs a vague account that would bridge two events
SAME_DESPITE_MODALITY = 0.7  # a plan or a denial changes what is shown, so it needs a closer match


def candidate_pairs(outlines: Sequence[Outline]) -> Iterator[tuple[int, int]]:
    """Each account with the last few of its type that share an actor, and also a date, a place or all actors."""
    blocks: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for index, this in enumerate(outlines):
        kind, near = this.account.type, set()
        everyone = this.everyone()
        marks: list[object] = [None, everyone, *this.words.values()]
        if this.date and this.date.value:
            marks += {this.date.value, this.date.value[:7]}
        for actor in everyone:
            for mark in marks:
                block = blocks[kind, actor, mark]
                near.update(block[-NEIGHBOURS:] if mark is None else block[-2:])
                block.append(index)
        near.discard(index)
        for earlier in sorted(near):
            yield earlier, index


def cluster(accounts: Sequence[Account], cast: Cast, schema: Schema, model: Logistic) -> list[list[Account]]:
    """The accounts of each event. They come, and stay, in order of publication."""
    outlines = outlines_of(accounts, cast)
    chance = partial(_chance, cast=cast, schema=schema, model=model)
    groups = group_by_chance(len(outlines), candidate_pairs(outlines), lambda a, b: chance(outlines[a], outlines[b]))
    return [[accounts[index] for index in group] for group in gather_round_famous(groups, outlines, chance)]


def _chance(one: Outline, other: Outline, cast: Cast, schema: Schema, model: Logistic) -> float:
    kind = schema.types.get(one.account.type, UNKNOWN_TYPE)
    if is_certain(one, other, kind):
        return 1.0
    if is_impossible(one, other, kind, cast):
        return VETO
    chance = model.probability(pair_features(one, other, cast, schema))
    if one.account.modality != other.account.modality and chance < SAME_DESPITE_MODALITY:
        return min(chance, EVEN - 0.01)
    return chance
