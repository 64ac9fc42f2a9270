"""What the stages after extraction hand to one another: who is who, and each article's account of an event."""

from bisect import bisect_right
from collections.abc import Sequence
from hashlib import blake2b

from msgspec import Struct

from kb.records import TIME_ROLE, Document, Mention, Modality, Span
from kb.timelines import Entity, EventDate


class Cast(Struct):
    """The entities of a collection."""

    entities: dict[str, Entity]  # by id
    named: dict[str, dict[str, Entity]]  # by article, then by the id of a Name in it
    part_of: dict[str, set[str]]  # the entities that each lies in or belongs to


class Filler(Struct, gc=False):
    """An argument whose name, if it has one, is resolved across the collection."""

    role: str
    text: str
    span: Span
    entity: Entity | None
    confidence: float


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
    readings: list[Reading]
    origin: str  # the same for an article and its reprints

    @property
    def modality(self) -> Modality:
        """The verdict of the article's mentions, weighted by their confidence."""
        if len(self.readings) == 1:
            return self.readings[0].mention.modality
        votes: dict[Modality, float] = {}
        for reading in self.readings:
            votes[reading.mention.modality] = votes.get(reading.mention.modality, 0) + reading.mention.confidence
        return max(votes, key=lambda modality: (votes[modality], modality != "actual"))


def stable_id(prefix: str, *parts: object) -> str:
    """An id that depends on its parts alone."""
    content = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")
    return f"{prefix}-{blake2b(content, digest_size=6).hexdigest()}"


def has_timeline(entity: Entity | None) -> bool:
    """Whether this is a named person or organisation."""
    return entity is not None and entity.kind != "place"


def gather_accounts(
    document: Document, named: dict[str, Entity], dates: Sequence[EventDate | None], origin: str
) -> list[Account]:
    """An article's mentions, grouped by event. Events without a named person or organisation are left out."""
    starts = [start for start, _ in document.sentences]
    readings: dict[tuple[str, str], list[Reading]] = {}
    for mention, date in zip(document.events, dates, strict=True):
        fillers = [
            Filler(a.role, a.text, a.span, named.get(a.entity or ""), a.confidence)
            for a in mention.arguments
            if a.role != TIME_ROLE
        ]
        cited = [mention.trigger] if mention.trigger else [filler.span for filler in fillers]
        if cited:
            sentence = _sentences_round(cited, starts, document)
            readings.setdefault((mention.id, mention.type), []).append(Reading(mention, sentence, fillers, date))
    return [
        Account(document, event_type, group, origin)
        for (_, event_type), group in readings.items()
        if any(has_timeline(filler.entity) for reading in group for filler in reading.fillers)
    ]


def _sentences_round(spans: list[Span], starts: list[int], document: Document) -> Span:
    if not starts:
        return 0, len(document.text)
    first, last = (max(bisect_right(starts, span[0]) - 1, 0) for span in (min(spans), max(spans)))
    return starts[first], document.sentences[last][1]
