"""Which accounts, across articles, are of one event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from kb.accounts import Account, Cast
from kb.logistic import Logistic
from kb.schema import Schema
from stages.aggregate.consensus import Group
from stages.aggregate.grouping import VETO, group_by_chance
from stages.aggregate.outlines import UNDATED, Outline, outlines_of
from stages.aggregate.pairs import UNKNOWN_TYPE, pair_features
from stages.aggregate.recalling import Established, gather
from stages.aggregate.rules import is_certain, is_impossible
from stages.aggregate.twins import join_twins

COREFERENCE_MODEL = Path(__file__).with_name("coreference.json")
NEIGHBOURS = 4  # earlier accounts that each one meets under each of its keys
PLAINLY = 0.7  # the chance from which the first pass joins two accounts


def candidate_pairs(outlines: Sequence[Outline]) -> Iterator[tuple[int, int]]:
    """Each account with the last few of its type that share an actor, and also a date, a place or all actors."""
    blocks: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for index, this in enumerate(outlines):
        kind, near = this.account.type, set()
        everyone = this.everyone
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


def cluster(
    accounts: Sequence[Account], cast: Cast, schema: Schema, pairs: Logistic, recalling: Logistic
) -> list[list[Account]]:
    """The accounts of each event. They come, and stay, in order of publication."""
    events = gather(alike_groups(accounts, cast, schema, pairs), Established(cast, schema, pairs), recalling)
    numbers = sorted(sorted(member.number for member in event.members) for event in join_twins(events))
    return [[accounts[number] for number in event] for event in numbers]


def alike_groups(accounts: Sequence[Account], cast: Cast, schema: Schema, model: Logistic) -> list[Group]:
    """The first pass, which joins accounts that plainly resemble one another."""
    outlines = outlines_of(accounts, cast)

    def chance(one: int, other: int) -> float:
        return _chance(outlines[one], outlines[other], cast, schema, model)

    groups = group_by_chance(len(outlines), candidate_pairs(outlines), chance, PLAINLY)
    return sorted((Group([outlines[number] for number in group]) for group in groups), key=Group.standing)


def _chance(one: Outline, other: Outline, cast: Cast, schema: Schema, model: Logistic) -> float:
    kind = schema.types.get(one.account.type, UNKNOWN_TYPE)
    if is_certain(one, other, kind):
        return 1.0
    if UNDATED in (one.vagueness, other.vagueness) or one.people != other.people:
        return 0.0  # it could bridge two events, so it waits until they are established
    if is_impossible(one, other, kind, cast):
        return VETO
    return model.probability(pair_features(one, other, cast, schema))
