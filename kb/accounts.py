"""What the stages after extraction hand to one another: who is who, and each article's account of an event."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from hashlib import blake2b

from msgspec import Struct

from kb.records import TIME_ROLE, Argument, Document, Mention, Modality, Span
from kb.timelines import Entity, EventDate

HOPELESS = 0.4  # a mention's confidence times its argument's, below which an event is not worth following
_DENYING = re.compile(
    r"\b(?:not?|never|nor|neither|den[iy]\w+|false\w*|untrue|hoax|wrongly|erroneous\w*)\b|n['’]t", re.I
)
_SUPPOSING = re.compile(r"\b(?:if|would have|unless)\b", re.I)


class Cast(Struct):
    """The entities of a collection."""

    entities: dict[str, Entity]  # by id
    named: dict[str, dict[str, Entity]]  # by article, then by the id of a Name in it
    part_of: dict[str, set[str]]  # the entities that each lies in or belongs to


class Filler(Struct, gc=False):
    """An argument whose name, if it has one, is resolved across the collection."""

    role: str
    name: str  # the article's own name for it, or else its words
    entity: Entity | None
    argument: Argument


class Reading(Struct, gc=False):
    """One mention of an event, as the later stages may correct it. `fillers` leaves out the time."""

    mention: Mention
    sentence: Span
    fillers: list[Filler]
    date: EventDate | None


class Account(Struct, gc=False):
    """All that one article says of one event."""

    document: Document
    type: str
    modality: Modality
    readings: list[Reading]
    origin: str  # the same for an article and its reprints


class Part(Struct, gc=False):
    """One participant of a merged event, with every reading that gives it."""

    role: str
    name: str
    entity: Entity | None
    backing: list[tuple[Account, Reading, Filler]]
    confidence: float


class Happening(Struct, gc=False):
    """The accounts of one event, earliest first, and what they add up to."""

    accounts: list[Account]
    modality: Modality
    parts: list[Part]


def stable_id(prefix: str, *parts: object) -> str:
    """An id that depends on its parts alone."""
    content = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")
    return f"{prefix}-{blake2b(content, digest_size=6).hexdigest()}"


def has_timeline(entity: Entity | None) -> bool:
    """Whether this is a named person or organisation."""
    return entity is not None and entity.kind != "place"


def is_labelled(document: Document) -> bool:
    """Whether its mentions are labels, which are all certain, and not an extractor's guesses."""
    events = document.events
    return not events or events[0].confidence == events[len(events) // 2].confidence == events[-1].confidence == 1


def account_of(whole: Account, readings: list[Reading]) -> Account:
    """Some of an account's readings, as an account."""
    return Account(whole.document, whole.type, _modality(readings, whole.document), readings, whole.origin)


def wanted_mentions(document: Document) -> list[int]:
    """The indexes of the mentions whose event likely enough has a named person or organisation in the article."""
    actors = {name.id for name in document.entities if name.kind != "place"}
    events = {
        (mention.id, mention.type)
        for mention in document.events
        for argument in mention.arguments
        if argument.entity in actors and mention.confidence * argument.confidence >= HOPELESS
    }
    return [index for index, mention in enumerate(document.events) if (mention.id, mention.type) in events]


def gather_accounts(
    document: Document, named: dict[str, Entity], dates: Mapping[int, EventDate | None], origin: str
) -> list[Account]:
    """The mentions that `dates` holds by index, grouped by event."""
    starts = [start for start, _ in document.sentences]
    names = {name.id: name.name for name in document.entities}
    readings: dict[tuple[str, str], list[Reading]] = {}
    for index, date in dates.items():
        mention = document.events[index]
        fillers = [
            Filler(a.role, names[a.entity], named[a.entity], a)
            if a.entity in named
            else Filler(a.role, " ".join(a.text.split()), None, a)
            for a in mention.arguments
            if a.role != TIME_ROLE
        ]
        if cited := [mention.trigger] if mention.trigger else [filler.argument.span for filler in fillers]:
            sentence = _sentences_round(cited, starts, document)
            readings.setdefault((mention.id, mention.type), []).append(Reading(mention, sentence, fillers, date))
    return [Account(document, kind, _modality(group, document), group, origin) for (_, kind), group in readings.items()]


def is_denial(reading: Reading, document: Document) -> bool:
    """Whether it says in words that the event did not happen. A failed bid or an "if not" refutes no earlier report."""
    if reading.mention.modality != "not":
        return False
    sentence = document.text[slice(*reading.sentence)]
    return bool(_DENYING.search(sentence)) and not _SUPPOSING.search(sentence)


def _modality(readings: list[Reading], document: Document) -> Modality:
    """The article's verdict. What it once calls a plan and once a fact has happened; a doubt needs half the votes."""
    if len(readings) == 1:
        return readings[0].mention.modality
    votes: dict[Modality, float] = {}
    for reading in readings:
        votes[reading.mention.modality] = votes.get(reading.mention.modality, 0) + reading.mention.confidence
    if is_denial(readings[-1], document) and 2 * votes["not"] > votes.get("actual", 0):
        return "not"  # the last word, after a claim that it quotes
    if "actual" in votes and votes["actual"] >= votes.get("plan", 0) + votes.get("maybe", 0):
        votes["actual"] += votes.pop("plan", 0) + votes.pop("maybe", 0)
    return max(votes, key=lambda modality: (votes[modality], modality != "actual"))


def _sentences_round(spans: list[Span], starts: list[int], document: Document) -> Span:
    if not starts:
        return 0, len(document.text)
    first = max(bisect_right(starts, min(spans)[0]) - 1, 0)
    last = first if len(spans) == 1 else max(bisect_right(starts, max(spans)[0]) - 1, 0)
    return starts[first], document.sentences[last][1]
