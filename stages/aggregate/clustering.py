"""Which accounts, across articles, are of one event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from kb.accounts import Account, Cast
from kb.logistic import Logistic
from kb.schema import Schema
from stages.aggregate.consensus import consensus
from stages.aggregate.grouping import EVEN, group_by_chance
from stages.aggregate.pairs import UNKNOWN_TYPE, Outline, outlines_of, pair_features
from stages.aggregate.rules import is_certain, is_impossible

COREFERENCE_MODEL = Path(__file__).with_name("coreference.json")
NEIGHBOURS = 4  # earlier accounts that each one meets under each of its keys
MUCH_REPORTED = 4  # accounts
FAME = 0.25  # a vague report is likelier to be of a much-reported event: its odds grow by the size to this power
SEASON = 180  # days
VETO = -1.0  # as a vote, it outweighs a vague account that would bridge two events
SAME_DESPITE_MODALITY = 0.7  # a plan or a denial changes what is shown, so it needs a closer match


def candidate_pairs(outlines: Sequence[Outline]) -> Iterator[tuple[int, int]]:
    """Each account with the last few of its type that share an actor, and also a date, a place or all actors."""
    blocks: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for index, this in enumerate(outlines):
        kind, near = this.account.type, set()
        everyone = _everyone(this)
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
    groups = group_by_chance(
        len(outlines),
        candidate_pairs(outlines),
        lambda earlier, later: _chance(outlines[earlier], outlines[later], cast, schema, model),
    )
    groups = _join_groups(groups, outlines, cast, schema, model)
    return [[accounts[index] for index in group] for group in groups]


def _join_groups(
    groups: list[list[int]], outlines: Sequence[Outline], cast: Cast, schema: Schema, model: Logistic
) -> list[list[int]]:
    """A second pass round much-reported events, whose many partial reports need not resemble one another."""
    famous = {
        (outlines[index].account.type, actor)
        for group in groups
        if len(group) >= MUCH_REPORTED
        for index in group[:MUCH_REPORTED]
        for actor in outlines[index].people
    }
    near: list[list[int]] = []
    others: list[list[int]] = []
    for group in groups:
        first = outlines[group[0]]
        (near if any((first.account.type, actor) in famous for actor in first.people) else others).append(group)
    wholes = [consensus([outlines[index] for index in group]) for group in near]
    largest: dict[tuple[str, str, int], list[int]] = defaultdict(list)
    by_size = sorted(range(len(near)), key=lambda number: -len(near[number]))
    for number in by_size:
        whole, size = wholes[number], len(near[number])
        keys = [(whole.account.type, actor, (whole.published or 0) // SEASON) for actor in _everyone(whole)]
        rivals = {
            rival
            for kind, actor, at in keys
            for step in (0, 1, 2, -1)
            for rival in largest.get((kind, actor, at - step), ())
        }
        votes = []
        for rival in sorted(rivals):
            chance = _chance(wholes[min(rival, number)], wholes[max(rival, number)], cast, schema, model)
            votes.append((chance * len(near[rival]) ** FAME / max(1 - chance, 0.01), rival))
        odds, best = max(votes, default=(0.0, 0))
        if odds > 1 + sum(max(vote, 0) for vote, rival in votes if rival != best):
            near[best] += near[number]
            near[number] = []
        elif size >= MUCH_REPORTED:
            for key in keys:
                largest[key] += [number] * (len(largest[key]) < NEIGHBOURS)
    return sorted(sorted(group) for group in near + others if group)


def _everyone(outline: Outline) -> frozenset[str]:
    return frozenset(chain.from_iterable(outline.actors.values()))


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
