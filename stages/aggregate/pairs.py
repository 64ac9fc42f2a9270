"""What speaks for and against two accounts being of one event."""

import math
import re
from collections.abc import Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from kb.accounts import Account, Cast, Reading
from kb.dates import ALWAYS, Days, days_of, window
from kb.schema import EventType, Schema
from kb.spelling import stems
from kb.timelines import EventDate

SURE = 0.5  # weaker arguments neither join nor part two accounts
_TIMINGS = ("day", "about", "month", "year", "undated")
UNKNOWN_TYPE = EventType(())
_DEFINITE = re.compile(r"(?:\b(?:[Tt]he|[Tt]hat|[Hh]is|[Hh]er|[Tt]heir)|['’]s) $")
_YEARLESS = re.compile(r"(?:\d\d? )?[JFMASOND][a-z]+\.?(?: \d\d?)?(?<!day)")
_NOTHING: frozenset[str] = frozenset()


class Outline(Struct, gc=False):
    """An account reduced to what is compared. The three tables are by role."""

    account: Account
    actors: dict[str, set[str]]  # people and organisations
    places: dict[str, set[str]]
    words: dict[str, frozenset[str]]  # of every filler but a person
    people: set[str]
    published: int | None
    date: EventDate | None
    days: Days
    vagueness: int  # of its date: an index of _TIMINGS
    company: Set[str]  # the article's entities
    is_recalled: bool  # "the meeting", which readers are taken to know
    wording: tuple[set[str], frozenset[str]] | None = None  # triggers and sentence; made when first needed

    def everyone(self) -> frozenset[str]:
        """Its actors in any role."""
        return frozenset().union(*self.actors.values())


def outlines_of(accounts: Sequence[Account], cast: Cast) -> list[Outline]:
    """Reduce each account."""
    companies = {article: {entity.id for entity in named.values()} for article, named in cast.named.items()}
    return [outline_of(account, companies[account.document.id]) for account in accounts]


def outline_of(account: Account, company: Set[str]) -> Outline:
    """Reduce one account, whose article names `company`."""
    actors: dict[str, set[str]] = {}
    places: dict[str, set[str]] = {}
    words: dict[str, frozenset[str]] = {}
    people, date = set(), None
    fillers = [filler for reading in account.readings for filler in reading.fillers]
    sure = [filler for filler in fillers if filler.argument.confidence >= SURE]
    for filler in sure if any(f.entity and f.entity.kind != "place" for f in sure) else fillers:
        entity, role = filler.entity, filler.role
        if entity:
            (places if entity.kind == "place" else actors).setdefault(role, set()).add(entity.id)
        if entity and entity.kind == "person":
            people.add(entity.id)
        elif said := stems(filler.name):
            words[role] = words[role] | said if role in words else said
    for reading in account.readings:
        if (
            reading.date
            and not _is_old_news(reading, account)
            and (date is None or _firmness(reading.date) > _firmness(date))
        ):
            date = reading.date
    vagueness = {4: 3, 7: 2}.get(len(date.value), int(date.approximate)) if date and date.value else 4
    published = days_of(account.document.date)[0] if account.document.date else None
    return Outline(
        account,
        actors,
        places,
        words,
        people,
        published,
        date,
        window(date),
        vagueness,
        company,
        _is_definite(account.readings[0], account),
    )


def undated(outline: Outline) -> Outline:
    """The same account, had it given no date."""
    return replace(outline, date=None, days=(ALWAYS[0], outline.published or ALWAYS[1]), vagueness=len(_TIMINGS) - 1)


def _is_old_news(reading: Reading, account: Account) -> bool:
    """Whether "the arrest" has only a guess that it is recent: such words recall an event, and do not date it."""
    if not (reading.date and reading.date.approximate and reading.date.basis == "near publication"):
        return False
    return _is_definite(reading, account)


def _is_definite(reading: Reading, account: Account) -> bool:
    start = reading.mention.trigger[0] if reading.mention.trigger else 0
    return bool(_DEFINITE.search(account.document.text[max(start - 24, 0) : start]))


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


def _firmness(date: EventDate) -> tuple[bool, bool, float]:
    return date.value is not None, not date.approximate, date.confidence


def pair_features(one: Outline, other: Outline, cast: Cast, schema: Schema) -> dict[str, float]:
    """The features of two accounts of one type, `one` published no later."""
    kind = one.account.type
    details = schema.types.get(kind) or UNKNOWN_TYPE
    features = {f"type {kind}": 1.0, f"recurs {details.recurs}": 1.0}
    _compare_actors(one, other, details.roles[:1], features)
    _compare_details(one, other, cast, features)
    _compare_times(one, other, details.recurs, features)
    (triggers, sentence), (other_triggers, other_sentence) = wording(one), wording(other)
    features["same trigger"] = not triggers.isdisjoint(other_triggers)
    if one.is_recalled or other.is_recalled:
        features["recalled, same trigger" if features["same trigger"] else "recalled"] = 1.0
    if one.actors == other.actors and len(one.people) > 1:
        features["the very same people"] = 1.0
    features["same sentence"] = len(sentence & other_sentence) / (min(len(sentence), len(other_sentence)) + 3)
    if one.account.document is other.account.document:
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
    if shared != 1:
        features["several shared actors" if shared else "roles swapped"] = 1.0


def _compare_details(one: Outline, other: Outline, cast: Cast, features: dict[str, float]) -> None:
    for role, these in one.words.items():
        if not (those := other.words.get(role)):
            continue
        here, there = one.places.get(role), other.places.get(role)
        if here and there:
            features["same place" if are_nested(here, there, cast) else "different places"] = 1.0
        elif one.actors.get(role, _NOTHING).isdisjoint(other.actors.get(role, _NOTHING)):
            relation = "different words" if these.isdisjoint(those) else "same words"
            features[relation] = features.get(relation, 0.0) + 1.0
            features[f"{relation} as {role}"] = 1.0


def are_nested(here: set[str], there: set[str], cast: Cast) -> bool:
    """Whether a place on one side is, or lies in, a place on the other."""
    return not here.isdisjoint(there) or _lies_in(here, there, cast) or _lies_in(there, here, cast)


def _lies_in(parts: set[str], wholes: set[str], cast: Cast) -> bool:
    return any(not wholes.isdisjoint(cast.part_of.get(part, _NOTHING)) for part in parts)


def _compare_times(one: Outline, other: Outline, recurs: str | None, features: dict[str, float]) -> None:
    vaguer = _TIMINGS[max(one.vagueness, other.vagueness)]
    apart = days_between(one, other)
    if apart > 0 and one.date and other.date and one.account.modality != "plan":
        trust = min(one.date.confidence, other.date.confidence)
        features["dates conflict"] = features[f"dates conflict, {vaguer}"] = trust
        features[f"dates conflict, recurs {recurs}"] = trust
        features["dates apart"] = trust * math.log(apart) / 4
    else:
        features[f"dates agree, {vaguer}"] = features[f"dates agree, {vaguer}, recurs {recurs}"] = 1.0
    if vaguer == "about" and apart > 0:  # an inquiry or a campaign is fresh news for months
        features[f"fresh twice, {one.account.type}"] = 1.0
    if one.published and other.published:
        gap = math.log(abs(other.published - one.published) + 1) / 4
        features["published apart"] = features[f"published apart, {vaguer}"] = gap


def wording(of: Outline) -> tuple[set[str], frozenset[str]]:
    """The first letters of its triggers, and of the longer words in its sentence."""
    if of.wording is None:
        text, readings = of.account.document.text, of.account.readings
        triggers = {text[span[0] : span[1]][:4].lower() for reading in readings if (span := reading.mention.trigger)}
        start, end = max((reading.sentence for reading in readings[:2]), key=lambda span: span[1] - span[0])
        of.wording = triggers, frozenset([word[:5] for word in text[start:end].lower().split() if len(word) > 4])
    return of.wording
