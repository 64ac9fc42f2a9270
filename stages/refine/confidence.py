"""How likely each participant of a merged event is to be right, and leaving out those that are not likely enough."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path

from kb.accounts import Account, Cast, Filler, Happening, Part, Reading, has_timeline, is_labelled
from kb.logistic import Logistic
from kb.records import Document
from kb.schema import news_schema
from stages.refine.strays import doubt_strays

CONFIDENCE_MODEL = Path(__file__).with_name("confidence.json")
LEAST_FOR_ACTOR = 0.65  # a person or organisation, who gets the event on their timeline
CONFIRMED = 3  # texts that surely name them in the role; with fewer, that bar rises with the echo of their news
SURE = 0.9
MOST_VOICES = 4  # the labelled collections say nothing of more
LEAST_FOR_DETAIL = 0.55
RARE = 0.4  # the value of a feature with few examples, which keeps its fitted effect small
LEAST_FOR_REPORT = 0.7  # for an article's best mention of the event
LEAST_FOR_REPEAT = 0.95  # for its other mentions


def calibrate(happening: Happening, cast: Cast, model: Logistic) -> None:
    """Replace each part's raw confidence by its chance of being right. Labels, which are all certain, stay so."""
    first = happening.accounts[0]
    if is_labelled(first.document):
        return
    if first.type not in news_schema().types or not first.readings[0].mention.trigger:
        return  # a user's own kind of model, of whose confidence the weights know nothing
    chances = {id(p): model.probability(part_features(p, happening)) for p in happening.parts if has_timeline(p.entity)}
    if max(chances.values(), default=0) >= LEAST_FOR_ACTOR:  # or else nothing will show the details
        chances |= {
            id(p): model.probability(part_features(p, happening)) for p in happening.parts if id(p) not in chances
        }
    for part in happening.parts:
        part.confidence = chances.get(id(part), 0.0)
    if len(happening.parts) > 1:
        doubt_strays(happening, cast)


def drop_unlikely(happening: Happening, echoes: Mapping[str, float]) -> list[Part]:
    """Leave out the parts, and the mentions, that are too likely to be wrong. Gives those parts."""
    kept: list[Part] = []
    dropped: list[Part] = []
    for part in happening.parts:
        (kept if part.confidence >= _least(part, echoes) else dropped).append(part)
    happening.parts = kept
    if (len(happening.accounts) > 1 or len(happening.accounts[0].readings) > 1) and kept:
        _drop_weak_mentions(happening)
    return dropped


def _least(part: Part, echoes: Mapping[str, float]) -> float:
    if not (part.entity and has_timeline(part.entity)):
        return LEAST_FOR_DETAIL
    if (echo := echoes.get(part.entity.id, 0)) and _sure_texts(b for b in part.backing if _names(b[2])) < CONFIRMED:
        return LEAST_FOR_ACTOR + (1 - LEAST_FOR_ACTOR) * echo
    return LEAST_FOR_ACTOR


def _sure_texts(backings: Iterable[tuple[Account, Reading, Filler]]) -> int:
    """Weak readings are left out: with enough articles, some always agree by chance."""
    return len({backing[0].origin for backing in backings if _strength(backing) >= SURE})


def _drop_weak_mentions(happening: Happening) -> None:
    """Cite a mention if it is a participant's best evidence, or is sure of both the event and someone in it."""
    needed = {id(_best(part)[1]) for part in happening.parts}
    actors = {part.entity.id for part in happening.parts if part.entity and has_timeline(part.entity)}
    for account in happening.accounts:
        if not is_labelled(account.document):
            worths = [_worth(reading, actors) for reading in account.readings]
            least = min(max(*worths, LEAST_FOR_REPORT), LEAST_FOR_REPEAT)
            rated = zip(account.readings, worths, strict=True)
            account.readings = [reading for reading, worth in rated if worth >= least or id(reading) in needed]
    happening.accounts = [account for account in happening.accounts if account.readings]


def _worth(reading: Reading, actors: set[str]) -> float:
    named = [f.argument.confidence for f in reading.fillers if f.entity and f.entity.id in actors]
    return reading.mention.confidence * max(named, default=0)


def part_features(part: Part, happening: Happening) -> dict[str, float]:
    """The extractor's confidence in a part, how it is worded, and who else says so."""
    account, reading, filler = _best(part)
    kind, trigger, span = part.entity.kind if part.entity else "unnamed", reading.mention.trigger, filler.argument.span
    readings = [other for told in happening.accounts for other in told.readings]
    features = {
        kind: 1.0,
        f"type {account.type}": RARE,
        f"role {part.role}": RARE,
        "mention": _log_odds(reading.mention.confidence),
        "argument": _log_odds(filler.argument.confidence),
        "both": _log_odds(part.confidence),
        f"{kind} as {part.role}": RARE,
        "headline": reading.sentence[0] == 0 and bool(account.document.title),
        "fillers": math.log(len(reading.fillers)),
        "fillers sure": sum(other.argument.confidence for other in reading.fillers) / len(reading.fillers),
    }
    if len(readings) > 1:
        backers = {id(backer) for _, backer, _ in part.backing}
        features["readings"] = math.log(min(len(backers), MOST_VOICES))
        features["sure sources"] = math.log(min(max(_sure_texts(part.backing), 1), MOST_VOICES))
        features["silent readings"] = math.log(len(readings) / len(backers))
        features["other modality"] = sum(r.mention.modality != happening.modality for r in readings) / len(readings)
    if happening.modality != "actual":
        features["not actual"] = 1.0
    if trigger and not reading.sentence[0] <= span[0] < reading.sentence[1]:
        features["other sentence"] = 1.0
    elif trigger:
        features["distance"] = math.log(1 + max(span[0] - trigger[1], trigger[0] - span[1], 0) / 10)
    features["sentence length"] = math.log(0.2 + (reading.sentence[1] - reading.sentence[0]) / 150)
    if part.entity and not any(_names(backer) for _, _, backer in part.backing):
        features[f"{kind} by reference"] = 1.0
        if kind == "person" and _has_nearer_person(filler, account.document):
            is_pronoun = filler.argument.text.lower() in ("he", "she", "him", "his", "her")
            features[f"someone else is named nearer{' the pronoun' * is_pronoun}"] = 1.0
    if reading.date and reading.date.basis == "stated":
        features["dated"] = 1.0
    for other in happening.parts:
        if other.confidence > part.confidence:
            if other.role == part.role:
                features["stronger rival"] = 1.0
                if not part.entity and has_timeline(other.entity):
                    features["description beside a name"] = 1.0
                elif kind == "person" and has_timeline(other.entity) and not _is_listed(filler, reading):
                    features["second person"] = features[f"second person as {part.role}"] = 1.0
            elif other.entity is part.entity is not None:
                features["stronger in another role"] = 1.0
    return features


def _best(part: Part) -> tuple[Account, Reading, Filler]:
    return part.backing[0] if len(part.backing) == 1 else max(part.backing, key=_strength)


def _strength(backing: tuple[Account, Reading, Filler]) -> float:
    return backing[1].mention.confidence * backing[2].argument.confidence


def _names(filler: Filler) -> bool:
    return filler.argument.text in filler.name


def _is_listed(filler: Filler, reading: Reading) -> bool:
    """Whether it stands right beside another filler of its role, as in "A and B"."""
    start, end = filler.argument.span
    spans = (other.argument.span for other in reading.fillers if other.role == filler.role and other is not filler)
    return any(max(other_start - end, start - other_end) <= len(", and ") for other_start, other_end in spans)


def _has_nearer_person(filler: Filler, document: Document) -> bool:
    """Whether the last person named before a pronoun or a description is another."""
    start = filler.argument.span[0]
    people = (name for name in document.entities if name.kind == "person")
    before = [(at, name.id) for name in people for at, _ in name.mentions if at < start]
    return bool(before) and max(before)[1] != filler.argument.entity


def _log_odds(confidence: float) -> float:
    return math.log((confidence + 0.002) / (1.002 - confidence))
