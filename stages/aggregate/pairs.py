"""What speaks for and against two accounts being of one event."""

from bisect import bisect_left

from msgspec import Struct

from kb.accounts import Account, Cast
from kb.dates import ALWAYS, Days, days_of, window
from kb.records import RECENT
from kb.schema import Schema
from kb.spelling import stems
from kb.timelines import EventDate

SURE = 0.5  # weaker arguments neither join nor part two accounts
_GAPS = (0, 3, 14, 90, 400)
_NOTHING: frozenset[str] = frozenset()


class Outline(Struct, gc=False):
    """An account reduced to what is compared. The three tables are by role."""

    account: Account
    actors: dict[str, set[str]]  # people and organisations
    places: dict[str, set[str]]
    words: dict[str, frozenset[str]]  # of every filler but a person
    everyone: set[str]
    published: int | None
    date: EventDate | None
    days: Days
    timing: str  # "day", "about", "month", "year", or for an undated one "fresh" or "past"
    wording: tuple[set[str], frozenset[str]] | None = None  # triggers and sentence; made when first needed


def outline(account: Account) -> Outline:
    """Reduce an account."""
    actors: dict[str, set[str]] = {}
    places: dict[str, set[str]] = {}
    words: dict[str, frozenset[str]] = {}
    date, fresh = None, False
    fillers = [filler for reading in account.readings for filler in reading.fillers]
    sure = [filler for filler in fillers if filler.argument.confidence >= SURE]
    for filler in sure if any(f.entity and f.entity.kind != "place" for f in sure) else fillers:
        entity, role = filler.entity, filler.role
        if entity:
            (places if entity.kind == "place" else actors).setdefault(role, set()).add(entity.id)
        if (not entity or entity.kind != "person") and (said := stems(filler.name)):
            words[role] = words[role] | said if role in words else said
    for reading in account.readings:
        fresh = fresh or reading.mention.when == RECENT
        if reading.date and (date is None or _firmness(reading.date) > _firmness(date)):
            date = reading.date
    if date and date.value:
        timing = "about" if date.approximate else {4: "year", 7: "month"}.get(len(date.value), "day")
    else:
        timing = "fresh" if fresh else "past"
    published = days_of(account.document.date)[0] if account.document.date else None
    everyone = {entity for entities in actors.values() for entity in entities}
    return Outline(account, actors, places, words, everyone, published, date, window(date), timing)


def _firmness(date: EventDate) -> tuple[bool, bool, float]:
    return date.value is not None, not date.approximate, date.confidence


def pair_features(one: Outline, other: Outline, cast: Cast, schema: Schema) -> dict[str, float]:
    """The features of two accounts of one type, `one` published no later."""
    kind = one.account.type
    features = {f"type {kind}": 1.0}
    _compare_actors(one, other, schema.types[kind].roles[:1] if kind in schema.types else (), features)
    _compare_details(one, other, cast, features)
    _compare_times(one, other, features)
    (triggers, sentence), (other_triggers, other_sentence) = _wording(one), _wording(other)
    features["same trigger"] = not triggers.isdisjoint(other_triggers)
    features["same sentence"] = len(sentence & other_sentence) / (min(len(sentence), len(other_sentence)) + 3)
    if one.account.document is other.account.document:
        # Whoever wrote the mentions has already told these two apart; an unsure extractor, less credibly.
        features["same article"] = 1.0
        features["same article, sure"] = min(o.account.readings[0].mention.confidence for o in (one, other)) ** 20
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
            nested = here & there or _lies_in(here, there, cast) or _lies_in(there, here, cast)
            features["same place" if nested else "different places"] = 1.0
        else:
            relation = "different words" if these.isdisjoint(those) else "same words"
            features[relation] = features.get(relation, 0.0) + 1.0
            features[f"{relation} as {role}"] = 1.0


def _lies_in(parts: set[str], wholes: set[str], cast: Cast) -> bool:
    return any(not wholes.isdisjoint(cast.part_of.get(part, _NOTHING)) for part in parts)


def _compare_times(one: Outline, other: Outline, features: dict[str, float]) -> None:
    timings = " and ".join(sorted((one.timing, other.timing)))
    apart = max(one.days[0] - other.days[1], other.days[0] - one.days[1])
    if apart > 0 and one.date and other.date and one.account.modality != "plan":
        features["dates conflict"] = min(one.date.confidence, other.date.confidence)
        features[f"dates apart {bisect_left(_GAPS, apart)}"] = 1.0
        features[f"{timings} conflict"] = 1.0
    else:
        features[f"{timings} agree"] = 1.0
    if one.published and other.published:
        gap = bisect_left(_GAPS, other.published - one.published)
        vague = "past" in timings or "year" in timings
        features[f"published apart {gap}{', vague' * vague}"] = 1.0


def is_impossible(one: Outline, other: Outline) -> bool:
    """Whether one account looks ahead to what the other says was already over."""
    for ahead, done in ((one, other), (other, one)):
        if ahead.account.modality in ("plan", "maybe") and done.account.modality == "actual" and ahead.published:
            return done.days[1] < ahead.published or (done.days == ALWAYS and done is one)
    return False


def _wording(of: Outline) -> tuple[set[str], frozenset[str]]:
    if of.wording is None:
        text, readings = of.account.document.text, of.account.readings
        triggers = {text[span[0] : span[1]][:4].lower() for reading in readings if (span := reading.mention.trigger)}
        start, end = max((reading.sentence for reading in readings[:2]), key=lambda span: span[1] - span[0])
        of.wording = triggers, frozenset([word[:5] for word in text[start:end].lower().split() if len(word) > 4])
    return of.wording
