"""Which expression, in which reading, states a mention's date: the candidates, and the features that judge them."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from kb.dates import PartialDate
from kb.records import LATER
from stages.times.expressions import Expression, in_setting
from stages.times.grammar import word_set
from stages.times.resolving import FUTURE, PAST, is_two_way, resolve
from stages.times.scene import Scene

_BOUNDS = {"before": "before", "prior": "before", "ahead": "before", "by": "by", "after": "after", "following": "after"}
_LINKS = word_set(
    "after before since until when while who which that where and but for with from following during over as said says"
    " announced told reported was were has had will would to of in on"
)
_RANGES = word_set("since from to until till through")  # which end of a period is the event depends on its type
# "Jailed until 1950" began earlier. In "served until" and "not tried until", the event is at the limit itself.
_ENDS_THEN = re.compile(r"\bnot\b|n.t\b|\b(?:delay|postpon|adjourn|serv|work|rul|led\b|held (?:the|that|this))")
_UNRIVALLED = 0.9  # the extractor's confidence above which the rest of the sentence is not worth trying
_MOST_IN_A_SENTENCE = 8  # a table or a list is no sentence, and trying all its pairs would take quadratic time


class Statement(Struct, gc=False):
    """One reading of an expression, offered as a mention's date."""

    expression: Expression
    date: PartialDate
    features: dict[str, float]


def statements(scene: Scene, index: int) -> Iterator[Statement]:
    """Every reading of the expressions that the extractor gave a mention, or that stand in its sentence."""
    for expression, confidence in _candidates(scene, index):
        if bound_word(scene, index, expression) or not _is_in_reach(scene, index, expression):
            continue
        mention, kind = scene.mentions[index], expression.meaning.kind
        shared = _given(scene, index, expression) if confidence else _found(scene, index, expression)
        if 0 < confidence < 1 and expression.sentence == scene.sentences[index]:
            shared += [f"given {feature}" for feature in _placement(scene, index, expression)]
        if not expression.meaning.is_offset and _follows_an_offset(scene, index):
            shared.append(f"after an offset {bool(confidence)} {scene.whens[index][1:]}")
        if expression.before in _RANGES:
            shared.append(f"{expression.before} {mention.type} {mention.modality == 'actual'}")
        group = scene.groups[mention.id, mention.type]
        whens = "".join(sorted({scene.whens[other] for other in group[:8]})) if len(group) > 1 else ""
        for reading, date in _readings(scene, index, expression):
            age = scene.age(date)
            features = dict.fromkeys(shared, 1.0)
            features[f"when {scene.whens[index]} {age}"] = 1.0
            features[f"when {scene.whens[index]} {age} {bool(confidence)} {date.precision}"] = 1.0
            features[f"modality {mention.modality} {age}"] = 1.0
            features[f"reading {reading} {age == 'unknown'}"] = 1.0
            features[f"reading {reading.split()[0]} {'unlike' in reading} {kind} {age}"] = 1.0
            features[f"reading {reading} {scene.whens[index]} {expression.meaning.month is None}"] = 1.0
            if _is_echoed(scene, expression, date):
                features[f"echoed {reading.split()[0]}"] = 1.0
            features[f"tense {expression.tense} {reading} {date == expression.date}"] = 1.0
            if confidence:
                features[f"doubt {expression.sentence == scene.sentences[index]}"] = 1 - confidence
            if len(group) > 1:
                features[f"event {whens} {age}"] = 1.0
            yield Statement(expression, date, features)


def stated_bound(scene: Scene, index: int) -> tuple[str, Expression] | None:
    """A "before", "by" or "after" that limits this mention's date, with its expression."""
    end = scene.spans[index][1]
    for expression, confidence in _candidates(scene, index):
        word = bound_word(scene, index, expression)
        if word and expression.date:
            close = 0 <= expression.start - end < 50 and "," not in scene.folded[end : expression.start]
            if confidence >= 0.5 or (close and not _triggers_between(scene, index, end, expression.start)):
                return word, expression
    return None


def bound_word(scene: Scene, index: int, expression: Expression) -> str | None:
    """Whether the expression is a limit for this mention. In "after Monday's attack" it is the attack's own date."""
    start = scene.spans[index][0]
    if expression.before in ("until", "till"):
        lasted = scene.mentions[index].modality == "actual" and start < expression.start
        return "by" if lasted and not _ENDS_THEN.search(scene.folded, max(0, start - 30), expression.start) else None
    word = _BOUNDS.get(expression.before)
    if word is None:
        return None
    gap = scene.folded[expression.end : start]
    modifies = start >= expression.start and len(gap.split()) <= 4 and "," not in gap
    leads_clause = expression.after in ("he", "she", "they", "it", "the")
    return None if modifies and not leads_clause else word


def _is_in_reach(scene: Scene, index: int, expression: Expression) -> bool:
    """An offset, such as "two years after", dates only the clause that it opens."""
    if not expression.meaning.is_offset:
        return True
    if expression.before in ("for", "to"):  # "jailed for two years after he confessed" is a length of time
        return False
    start = scene.spans[index][0]
    return 0 <= start - expression.end < 100 and "," not in scene.folded[expression.end : start]


def _follows_an_offset(scene: Scene, index: int) -> bool:
    """In "in 1991, a year after she won", 1991 is not the year of the win."""
    nearby = scene.expressions_in.get(scene.sentences[index], [])[:_MOST_IN_A_SENTENCE]
    return any(other.meaning.is_offset and _is_in_reach(scene, index, other) for other in nearby)


def _candidates(scene: Scene, index: int) -> list[tuple[Expression, float]]:
    """Expressions with the extractor's confidence in each, which is 0 for those that it did not give."""
    given = scene.pointed_at.get(index, [])
    nearby = scene.expressions_in.get(scene.sentences[index])
    if not nearby or (given and given[0][1] >= _UNRIVALLED and given[0][0].sentence == scene.sentences[index]):
        return given
    if len(nearby) > _MOST_IN_A_SENTENCE or len(scene.mentions_in[scene.sentences[index]]) > 3 * _MOST_IN_A_SENTENCE:
        return given
    return given + [(e, 0.0) for e in nearby if index not in scene.pointers.get(e.start, ())]


def _readings(scene: Scene, index: int, expression: Expression) -> list[tuple[str, PartialDate]]:
    meaning, mention = expression.meaning, scene.mentions[index]
    if not is_two_way(meaning):
        name = f"carried on {min(expression.setting_distance, 3) if expression.setting else ''}"
        return [(name if meaning.narrative else "plain", expression.date)] if expression.date else []
    past, future = resolve(meaning, scene.published, PAST), resolve(meaning, scene.published, FUTURE)
    readings = {past: "past"}
    # An article from another time zone can tell of "tomorrow" in the past tense.
    tomorrow = future is not None and future.first.toordinal() == scene.today + 1
    if mention.when == LATER or mention.modality != "actual" or future == expression.date or tomorrow:
        readings.setdefault(future, "future")
    if (carried := in_setting(expression)) in readings and carried:
        readings[carried] += " as before"
    elif carried:
        readings = {
            date: f"{name} unlike before {min(expression.setting_distance, 2)}" for date, name in readings.items()
        }
        readings[carried] = f"carried on {min(expression.setting_distance, 3)}"
    if tomorrow and meaning.weekday is not None:
        readings = {date: f"{name} or tomorrow" for date, name in readings.items()}
    for other in scene.spelled_out.get(meaning.month or 0, ()) if not meaning.season else ():
        elsewhere = resolve(replace(meaning, year=other.year), None)
        if elsewhere not in readings:
            readings = {date: f"{name.split()[0]} unlike elsewhere" for date, name in readings.items()}
            readings[elsewhere] = "elsewhere"
            break
    return [(name, date) for date, name in readings.items() if date]


def _is_echoed(scene: Scene, expression: Expression, date: PartialDate) -> bool:
    """Whether the article gives the month of this reading with its year, in other words."""
    others = scene.spelled_out.get(date.month or 0, ())
    return is_two_way(expression.meaning) and any(other.year == date.year for other in others)


def _given(scene: Scene, index: int, expression: Expression) -> list[str]:
    rank = [e for e, _ in scene.pointed_at[index]].index(expression)
    return [
        "given",
        f"given {expression.meaning.kind}",
        f"given after {expression.before}",
        f"given sentence {max(-2, min(2, expression.sentence - scene.sentences[index]))} {scene.whens[index][1:]}",
        f"given headline {scene.sentences[index] == 0} first {expression is scene.expressions[0]}",
        f"given {min(rank, 1)} of {min(len(scene.pointed_at[index]), 2)}",
    ]


def _between(scene: Scene, index: int, expression: Expression) -> tuple[str, int, int]:
    """On which side of the mention the expression stands, and the span between them."""
    start, end = scene.spans[index]
    return ("left", expression.end, start) if expression.start < start else ("right", end, expression.start)


def _placement(scene: Scene, index: int, expression: Expression) -> list[str]:
    side, left, right = _between(scene, index, expression)
    gap = scene.folded[left:right]
    words = gap.split()
    nearby = scene.expressions_in[expression.sentence][:_MOST_IN_A_SENTENCE]
    return [
        f"{side} words {len(words).bit_length()}",
        f"{side} commas {min(gap.count(','), 2)}",
        f"{side} triggers {min(_triggers_between(scene, index, left, right), 2)}",
        f"{side} dates {any(left <= other.start < right for other in nearby)}",
        f"dates in sentence {min(len(nearby), 3)}",
        f"{side} close {len(words) <= 3 and ',' not in gap} alone {len(scene.mentions_in[expression.sentence]) == 1}",
        *[f"{side} across {word}" for word in sorted(_LINKS.intersection(words))],
    ]


def _found(scene: Scene, index: int, expression: Expression) -> list[str]:
    mention, (side, left, right) = scene.mentions[index], _between(scene, index, expression)
    features = [
        f"found {expression.meaning.kind}",
        f"found {mention.type}",
        f"{side} after {expression.before}",
        f"{side} before {expression.after}",
        f"has another {index in scene.pointed_at} {scene.whens[index][1:]}" if scene.timed else "untimed",
        *_placement(scene, index, expression),
    ]
    if expression.meaning.is_offset:
        features.append(f"offset {expression.meaning.unit} {bool(expression.setting)}")
        features.append(f"offset over {min(_triggers_between(scene, index, left, right), 1)}")
        features.append(f"offset after {expression.before}")
    if side == "left" and "(" in scene.folded[max(0, expression.start - 8) : expression.start]:
        features.append("in brackets")
    for other in scene.pointers.get(expression.start, ())[:3]:
        holder = scene.mentions[other]
        features += [
            "taken",
            "taken by itself" if holder.id == mention.id else f"taken by {holder.type} {mention.type}",
        ]
        features.append(f"taken by {holder.when == mention.when} {holder.modality == mention.modality}")
        if scene.spans[other] == scene.spans[index]:
            features.append("taken by its trigger")
    return features


def _triggers_between(scene: Scene, index: int, left: int, right: int) -> int:
    return sum([left <= scene.spans[other][0] < right for other in scene.mentions_in[scene.sentences[index]][:64]])
