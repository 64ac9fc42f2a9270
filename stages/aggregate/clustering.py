"""Which accounts, across articles, are of one event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from kb.accounts import Account, Cast
from kb.logistic import Logistic
from kb.schema import Schema
from stages.aggregate.grouping import EVEN, group_by_chance
from stages.aggregate.pairs import Outline, is_impossible, outlines_of, pair_features

COREFERENCE_MODEL = Path(__file__).with_name("coreference.json")
NEIGHBOURS = 4  # earlier accounts that each one meets under each of its keys
SAME_DESPITE_MODALITY = 0.7  # a plan or a denial changes what is shown, so it needs a closer match


def candidate_pairs(outlines: Sequence[Outline]) -> Iterator[tuple[int, int]]:
    """Each account with the last few of its type that share an actor, and also a date, a place or all actors."""
    blocks: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for index, this in enumerate(outlines):
        kind, near = this.account.type, set()
        marks: list[object] = [None, frozenset(this.everyone), *this.words.values()]
        if this.date and this.date.value:
            marks += {this.date.value, this.date.value[:7]}
        for actor in this.everyone:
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
    return [[accounts[index] for index in group] for group in groups]


def _chance(one: Outline, other: Outline, cast: Cast, schema: Schema, model: Logistic) -> float:
    if is_impossible(one, other):
        return 0.0
    first, second = one.account, other.account
    if first.origin == second.origin and first.document is not second.document and _is_copy(one, other):
        return 1.0
    once = schema.types[first.type].once if first.type in schema.types else None
    these, those = one.actors.get(once or ""), other.actors.get(once or "")
    if these and those and (these <= those or those <= these) and first.modality == second.modality == "actual":
        return 0.99
    chance = model.probability(pair_features(one, other, cast, schema))
    if first.modality != second.modality and chance < SAME_DESPITE_MODALITY:
        return min(chance, EVEN - 0.01)
    return chance


def _is_copy(one: Outline, other: Outline) -> bool:
    """Whether a reprint repeats this very sentence, whatever date its own day of publication makes of it."""
    (start, end), (other_start, other_end) = one.account.readings[-1].sentence, other.account.readings[-1].sentence
    same_words = one.account.document.text[start:end] == other.account.document.text[other_start:other_end]
    return same_words and one.actors == other.actors and one.words == other.words
