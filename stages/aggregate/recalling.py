"""The second pass: each group of accounts, best attested first, is a new event or recalls an established one.

A pair of accounts cannot show that "the meeting" has just one candidate, or that one candidate is on every front page.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kb.accounts import Cast
from kb.logistic import Logistic
from kb.schema import Schema
from stages.aggregate.consensus import Group
from stages.aggregate.outlines import UNDATED, YEAR, Outline, undated
from stages.aggregate.pairs import UNKNOWN_TYPE, pair_features
from stages.aggregate.rules import is_impossible, is_overshadowed

RECALLING_MODEL = Path(__file__).with_name("recalling.json")
RIVALS = 3  # established events that a group meets under each of its keys
SEASON, WEEK = 180, 7  # days
TOWERING = 10  # times as many sources
LIKELY = 0.6  # above even, since a wrong merge states a wrong fact, and a missed one only repeats a right one
LIKELY_DESPITE_MODALITY = 0.7  # a plan or a denial changes what is shown, so it needs a closer match
REPEATED = 0.5  # the chance of repeating some event, from which a group that says nothing new is left out


class Option(NamedTuple):
    """An event that a group may recall."""

    event: Group
    features: dict[str, float]


class Established:
    """The events so far, found by actor and by time."""

    def __init__(self, cast: Cast, schema: Schema, pairs: Logistic) -> None:
        self.cast, self.schema, self.pairs = cast, schema, pairs
        self.events: list[Group] = []
        self.blocks: dict[tuple[object, ...], list[int]] = defaultdict(list)

    def add(self, group: Group) -> None:
        """Under a crowded key, it takes the place of the least reported."""
        self.events.append(group)
        for key in _keys(group.whole, (0,)):
            block = self.blocks[key]
            if len(block) > RIVALS:
                block.remove(min(reversed(block), key=lambda number: len(self.events[number].origins)))
            block.append(len(self.events) - 1)

    def options(self, group: Group) -> list[Option]:
        """The events that it may recall, each with what speaks for and against that."""
        this = group.whole
        kind = self.schema.types.get(this.account.type, UNKNOWN_TYPE)
        found = {number for key in _keys(this, (-1, 0, 1)) for number in self.blocks.get(key, ())}
        options = []
        for event in (self.events[number] for number in sorted(found)):
            is_slip = len(event.origins) >= TOWERING * len(group.origins) and is_overshadowed(this, event.whole, kind)
            one, other = sorted((event.whole, undated(this) if is_slip else this), key=lambda outline: outline.number)
            if not is_impossible(one, other, kind, self.cast):
                log_odds = self.pairs.log_odds(pair_features(one, other, self.cast, self.schema))
                options.append(Option(event, _features(group, event, log_odds)))
        reported = sum(len(option.event.origins) for option in options)
        for event, features in options:
            features["share of sources"] = math.log(len(event.origins) / reported)
        return options


def _keys(whole: Outline, steps: Sequence[int]) -> Iterator[tuple[object, ...]]:
    kind, everyone, day = whole.account.type, whole.everyone, whole.published or 0
    if len(everyone) > 1:
        yield kind, everyone
    for actor in everyone:
        yield kind, actor
        yield from ((kind, actor, span, day // span + step) for span in (SEASON, WEEK) for step in steps)
        if whole.date and whole.date.value:
            yield kind, actor, whole.date.value[:7]


def _features(group: Group, event: Group, log_odds: float) -> dict[str, float]:
    this, that = group.whole, event.whole
    adds_no_actor = this.everyone <= that.everyone
    return {
        "pair": log_odds,
        "its sources": math.log(len(event.origins)),
        "its sources, undated": math.log(len(event.origins)) * (this.vagueness == UNDATED),
        "own sources": math.log(len(group.origins)),
        "own fullness": math.log(this.fullness()),
        f"own vagueness {this.vagueness}": 1.0,
        f"type {this.account.type}": 0.5,
        "adds no actor": adds_no_actor,
        "adds nothing": adds_no_actor and this.vagueness >= YEAR and this.days[0] <= that.days[0],
        "recalled": this.is_recalled,
        "published first": this.number < that.number,
        "told apart": group.modality == event.modality and not group.passages.isdisjoint(event.passages),
    }


def gather(groups: Sequence[Group], known: Established, model: Logistic) -> list[Group]:
    """The events. A vague group that surely repeats one of several, and says nothing new, is left out."""
    for group in groups:
        options = known.options(group)
        rated = list(zip(model.chances(option.features for option in options), options, strict=True))
        chance, best = max(rated, key=lambda pair: pair[0], default=(0, None))
        if best and chance > (LIKELY if best.event.modality == group.modality else LIKELY_DESPITE_MODALITY):
            best.event.take_in(group)
        elif sum(chance for chance, option in rated if _says_as_much(option, group)) <= REPEATED:
            known.add(group)
    return known.events


def _says_as_much(option: Option, group: Group) -> bool:
    return bool(option.features["adds nothing"]) and option.event.modality == group.modality
