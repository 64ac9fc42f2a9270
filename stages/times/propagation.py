"""Which of an article's other dates an undated event may share: the candidates, and the features that judge them.

This is the implicit time prediction of Ji et al. (2009, 6.2), with two more kinds of donor: expressions that date no
event ("police said on Tuesday"), and the day of publication.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping

from msgspec import Struct

from kb.dates import PartialDate
from kb.records import EARLIER, LATER, RECENT
from stages.times.expressions import Expression
from stages.times.scene import Scene
from stages.times.stated import Statement
from stages.times.wording import cues_before, link_features

_AGES_OF = {
    RECENT: {"today", "fresh", "days", "imminent", "unknown"},
    EARLIER: {"today", "fresh", "days", "week", "weeks", "months", "year", "years", "current", "unknown"},
    LATER: {"today", "imminent", "soon", "ahead", "far ahead", "current", "unknown"},
}
_REACH = 4  # expressions on each side of a mention; the article's first ones are always tried as well
_NEWS_REACH = 30  # sentences. A text with no publication date tells many stories, so there only neighbours lend


class Offer(Struct, gc=False):
    """A date offered to an undated event. `expression` is None for the day of publication."""

    date: PartialDate
    expression: Expression | None
    features: set[str]


class Donors:
    """An article's dates, with the mentions that each is stated for."""

    def __init__(self, scene: Scene, stated: Mapping[int, Statement]) -> None:
        self.scene = scene
        self.dates = {expression.start: expression.date for expression in scene.expressions}
        self.holders: dict[int, list[int]] = {}
        self.stated_for: dict[tuple[str, str], set[int]] = {}  # by event, the numbers of its expressions
        for index, statement in stated.items():
            event = scene.mentions[index].id, scene.mentions[index].type
            self.stated_for.setdefault(event, set()).add(bisect_right(scene.ends, statement.expression.start))
            self.dates[statement.expression.start] = statement.date
            self.holders.setdefault(statement.expression.start, []).append(index)
        # An event brings its date along wherever the article comes back to it.
        self.recalled: dict[int, list[tuple[int, int]]] = {}  # by sentence: a mention, and its event's expression
        for event, numbers in self.stated_for.items():
            for index in scene.groups[event]:
                number = bisect_right(scene.ends, stated[index].expression.start) if index in stated else min(numbers)
                self.recalled.setdefault(scene.sentences[index], []).append((index, number))

    def offers(self, group: list[int]) -> Iterator[Offer]:
        """The dates that an event may share, given the indexes of its mentions."""
        scene = self.scene
        first = scene.mentions[group[0]]
        when = "".join(sorted({scene.whens[index] for index in group}))
        position = min(scene.sentences[group[0]], 12).bit_length()
        start, end = scene.spans[group[0]]
        connectives = cues_before(scene, group[0])
        # What happened "two years after" this did not happen with it.
        preceding = bisect_right(scene.ends, start)
        if preceding and (last := scene.expressions[preceding - 1]).meaning.is_offset and start - last.end < 80:
            connectives |= {f"offset {last.meaning.unit}"}
        if scene.published:
            features = {
                f"published {when}",
                f"published {when} {first.type}",
                f"published {when} {first.modality}",
                f"published {when} at {position}",
                f"published {when} mentions {min(len(group), 3)}",
                f"published {when} {scene.folded[start:end][-2:]}",
                f"published {when} day {(scene.published.day or 0) // 8}",
                f"published first {scene.whens[group[0]]} at {position}",
                f"published fresh {4 * sum([scene.mentions[i].when == RECENT for i in group]) // len(group)} of {when}",
                f"published {when} month {(scene.published.month or 0) // 3}",
                *[f"published {when} after {word}" for word in connectives],
                *self._surroundings(group[0], when),
            }
            yield Offer(scene.published, None, features)

        possible = _AGES_OF.get(when)  # an extractor's `when` rules nothing out
        roles = {a.entity or a.text: a.role for index in group for a in scene.mentions[index].arguments}
        offers: dict[PartialDate, Offer] = {}
        numbers = {
            *range(min(3, preceding)),
            *range(max(0, preceding - _REACH), min(preceding + _REACH, len(scene.ends))),
        }
        neighbours = self._neighbours(group)
        numbers.update(self.stated_for.get((first.id, first.type), ()), neighbours)
        given = {e.start: confidence for index in group for e, confidence in scene.pointed_at.get(index, ())}
        for number in sorted(numbers, key=lambda number: (abs(number - preceding + 0.6), number)):
            expression = scene.expressions[number]
            date = self.dates[expression.start]
            if not scene.may_date(expression, group[0]):
                continue
            if date is None or (expression.meaning.is_offset and expression.start not in self.holders):
                continue
            reach = _NEWS_REACH if scene.published else 1
            if abs(expression.sentence - scene.sentences[group[0]]) > reach and number not in neighbours:
                continue
            if date not in offers:
                age = scene.age(date)
                if possible and age not in possible:
                    continue
                features = {
                    f"{when} {age} {date.precision}",
                    f"{when} {first.type}",
                    f"trigger {scene.folded[start:end]}",
                    f"{when} at {position}",
                    f"modality {first.modality} {age}",
                    *[f"after {word}" for word in connectives],
                }
                offers[date] = Offer(date, expression, features)
            else:
                offers[date].features.add("repeated")
            offers[date].features.update(self._ties(group, roles, expression, when))
            if number in neighbours:
                offers[date].features.update(self._neighbourly(*neighbours[number], when))
            if expression.start in given:
                offers[date].features.add(f"given {when} {given[expression.start] > 0.6}")
            if expression.start < start and scene.document.text.find("\n", expression.start, start) < 0:
                offers[date].features.add(f"{when} in paragraph {date.precision}")
            offers[date].features.add(f"{when} number {max(-3, min(2, number - preceding))}")
            if number == 0:
                offers[date].features.add(f"{when} first date, event at {position}")
        around = [
            self.dates[expression.start] for expression in scene.expressions[max(0, preceding - 1) : preceding + 1]
        ]
        for offer in offers.values():
            offer.features.add(f"{when} rivals {min(len(offers), 5)}")
            for precision in (1, 2):
                period = offer.date.cut(precision)
                outside = sum([not period.overlaps(date) for date in offers])
                offer.features.add(f"{when} outside {precision} {min(outside, 3)}")
                offer.features.add(f"{when} around {precision} {[bool(d and period.overlaps(d)) for d in around]}")
            yield offer

    def _neighbours(self, group: list[int]) -> dict[int, tuple[int, int]]:
        """By the number of an expression: a mention of this event, and the closest mention of one with that date."""
        scene = self.scene
        pairs = [
            (abs(step), abs(scene.spans[donor][0] - scene.spans[index][0]), number, index, donor)
            for index in group[:3]
            for step in (-1, 0, 1)
            for donor, number in self.recalled.get(scene.sentences[index] + step, ())[:8]
            if donor not in group
        ]
        return {number: (index, donor) for _, _, number, index, donor in sorted(pairs, reverse=True)}

    def _neighbourly(self, index: int, donor: int, when: str) -> list[str]:
        scene = self.scene
        ours, theirs = scene.mentions[index], scene.mentions[donor]
        together = scene.sentences[index] == scene.sentences[donor]
        names = {argument.entity for argument in ours.arguments} - {None}
        sharing = any(argument.entity in names for argument in theirs.arguments)
        return [
            f"neighbour {when} {theirs.when} {together} {sharing}",
            f"neighbour {theirs.type} to {ours.type}",
            *link_features(scene, index, donor),
        ]

    def _surroundings(self, index: int, when: str) -> list[str]:
        scene = self.scene
        preceding = bisect_right(scene.ends, scene.spans[index][0])
        features = []
        for side, number in (("last", preceding - 1), ("next", preceding)):
            if 0 <= number < len(scene.ends) and (date := self.dates[scene.expressions[number].start]):
                distance = min(abs(scene.expressions[number].sentence - scene.sentences[index]), 2)
                features.append(f"published {when} {side} date {scene.age(date)} {distance}")
        mention = scene.mentions[index]
        features.append(f"published {when} given {index in scene.pointed_at}")
        for number in self.stated_for.get((mention.id, mention.type), ()):
            if date := self.dates[scene.expressions[number].start]:
                features.append(f"published {when} own date {scene.age(date)}")
        for side, other in (("last", index - 1), ("next", index + 1)):
            if 0 <= other < len(scene.mentions):
                together = scene.sentences[other] == scene.sentences[index]
                features.append(f"published {when} {side} event {scene.mentions[other].when} {together}")
        return features

    def _ties(self, group: list[int], roles: dict[str, str], expression: Expression, when: str) -> list[str]:
        scene = self.scene
        first = scene.mentions[group[0]]
        distance = min([expression.sentence - scene.sentences[index] for index in group[:6]], key=abs)
        place = max(-3, min(2, distance))
        holders = self.holders.get(expression.start)
        if not holders:
            return [f"{when} unclaimed {place}", f"unclaimed after {expression.before}"]
        features = [f"{when} sentence {place}"]
        if distance == 0:
            features.append(f"dates in sentence {min(len(scene.expressions_in[expression.sentence]), 3)}")
        for holder in holders[:4]:
            donor = scene.mentions[holder]
            shared = [(a.role, roles[a.entity or a.text]) for a in donor.arguments if (a.entity or a.text) in roles]
            features += [f"{donor.type} to {first.type}", f"alike {donor.type == first.type} {bool(shared)}"]
            features.append(f"{donor.modality} to {first.modality}")
            features += [f"{theirs} is {ours}" for theirs, ours in shared]
            features.append(f"sharing {min(len(shared), 2)} at {place} {scene.whens[holder] == when}")
            if shared:
                features.append(f"{donor.type} to {first.type} sharing")
            if -1 <= distance <= 0:
                features.append(f"{donor.type} to close {first.type}")
            if (donor.id, donor.type) == (first.id, first.type):
                features += [f"same event {when}", f"same event {scene.whens[holder] == when} {bool(shared)}"]
        return features
