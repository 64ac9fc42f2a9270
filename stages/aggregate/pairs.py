"""What speaks for and against two accounts being of one event."""

import math
import re

from kb.accounts import Cast
from kb.schema import EventType, Schema
from stages.aggregate.outlines import NOTHING, TIMINGS, Outline, wording

UNKNOWN_TYPE = EventType(())
_YEARLESS = re.compile(r"(?:\d\d? )?[JFMASOND][a-z]+\.?(?: \d\d?)?(?<!day)")


def pair_features(one: Outline, other: Outline, cast: Cast, schema: Schema) -> dict[str, float]:
    """The features of two accounts of one type, `one` published no later."""
    kind = one.account.type
    details = schema.types.get(kind) or UNKNOWN_TYPE
    features = {f"type {kind}": 1.0, f"recurs {details.recurs}": 1.0}
    _compare_actors(one, other, details.roles[:1], features)
    _compare_details(one, other, cast, features)
    features[f"variety, {TIMINGS[max(one.vagueness, other.vagueness)]}"] = max(one.variety, other.variety)
    _compare_times(one, other, details.recurs, features)
    (triggers, labels, sentence), (other_triggers, other_labels, other_sentence) = wording(one), wording(other)
    if labels and other_labels:
        features["other label" if labels.isdisjoint(other_labels) else "same label"] = 1.0
    features["same trigger"] = not triggers.isdisjoint(other_triggers)
    if one.is_recalled or other.is_recalled:
        features["recalled, same trigger" if features["same trigger"] else "recalled"] = 1.0
    if one.actors == other.actors and len(one.people) > 1:
        features["the very same people"] = 1.0
    features["same sentence"] = len(sentence & other_sentence) / (min(len(sentence), len(other_sentence)) + 3)
    if one.passage() == other.passage():
        # Whoever wrote the mentions has already told these two apart; an unsure extractor, less credibly.
        features["same article"] = 1.0
        features["same article, sure"] = min(o.account.readings[0].mention.confidence for o in (one, other)) ** 20
    else:
        features["same names"] = len(one.company & other.company) / (min(len(one.company), len(other.company)) + 2)
    return features


def _compare_actors(one: Outline, other: Outline, main: tuple[str, ...], features: dict[str, float]) -> None:
    shared = 0
    for role, these in one.actors.items():
        if those := other.actors.get(role):
            common = len(these & those)
            shared += common
            relation = "same" if common == min(len(these), len(those)) else "overlapping" if common else "different"
            if relation == "same" and len(these) != len(those):
                relation = "subset of"
            features[f"{relation} {'main' if role in main else 'other'} actors"] = 1.0
            features[f"{relation} actors as {role}"] = 0.5
    for this, that in ((one, other), (other, one)):
        for role, these in this.actors.items():
            if role not in that.actors:
                said = "described" if role in that.words else "left out"
                features[f"{'main' if role in main else 'other'} actor {said}"] = 1.0
            if this.company and not (these & this.people) <= that.company:
                features["a person whom the other article never names"] = 1.0
    if shared != 1:
        features["several shared actors" if shared else "roles swapped"] = 1.0


def _compare_details(one: Outline, other: Outline, cast: Cast, features: dict[str, float]) -> None:
    for role, these in one.words.items():
        if not (those := other.words.get(role)):
            continue
        here, there = one.places.get(role), other.places.get(role)
        if here and there:
            features["same place" if are_nested(here, there, cast) else "different places"] = 1.0
        elif one.actors.get(role, NOTHING).isdisjoint(other.actors.get(role, NOTHING)):
            relation = "different words" if these.isdisjoint(those) else "same words"
            features[relation] = features.get(relation, 0.0) + 1.0
            features[f"{relation} as {role}"] = 1.0


def are_nested(here: frozenset[str], there: frozenset[str], cast: Cast) -> bool:
    """Whether a place on one side is, or lies in, a place on the other."""
    return not here.isdisjoint(there) or _lies_in(here, there, cast) or _lies_in(there, here, cast)


def _lies_in(parts: frozenset[str], wholes: frozenset[str], cast: Cast) -> bool:
    return any(not wholes.isdisjoint(cast.part_of.get(part, NOTHING)) for part in parts)


def _compare_times(one: Outline, other: Outline, recurs: str | None, features: dict[str, float]) -> None:
    vaguer = TIMINGS[max(one.vagueness, other.vagueness)]
    apart = days_between(one, other)
    if apart > 0 and one.date and other.date and one.account.modality != "plan":
        trust = min(one.date.confidence, other.date.confidence)
        features["dates conflict"] = features[f"dates conflict, {vaguer}"] = trust
        features[f"dates conflict, recurs {recurs}"] = trust
        features["dates apart"] = trust * math.log(apart) / 4
    else:
        features[f"dates agree, {vaguer}"] = features[f"dates agree, {vaguer}, recurs {recurs}"] = 1.0
    if vaguer == "undated":
        features[f"undated {one.account.type}"] = 0.5
    if vaguer == "about" and apart > 0:  # an inquiry or a campaign is fresh news for months
        features[f"fresh twice, {one.account.type}"] = 1.0
    if one.published and other.published:
        gap = math.log(abs(other.published - one.published) + 1) / 4
        features["published apart"] = features[f"published apart, {vaguer}"] = gap


def days_between(one: Outline, other: Outline) -> int:
    """The days by which two dates miss each other. "June 9" does not miss 9 June of the year before."""
    apart = max(one.days[0] - other.days[1], other.days[0] - one.days[1])
    if 300 < apart < 800 and one.date and other.date and one.date.value and other.date.value:
        short, long = sorted((one.date.value[4:], other.date.value[4:]), key=len)
        if (
            short
            and long.startswith(short)
            and any(_YEARLESS.fullmatch(o.expression or "0000") for o in (one.date, other.date))
        ):
            return 0
    return apart
