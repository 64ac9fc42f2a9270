"""The dated facts of one background text."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from kb.background import Fact, Party, fingerprint, lookup_key
from kb.records import TIME_ROLE, Argument, Document, Mention
from kb.schema import Schema
from kb.spelling import name_key
from kb.timelines import EventDate
from stages.times.expressions import covered
from stages.times.mentions import date_mentions
from stages.times.models import Models
from stages.times.settling import settle

_FOOTNOTE = re.compile(r"\[(?:\d+|[a-z]|note \d+|citation needed)\]")
_PRONOUNS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
_PRONOUN = re.compile(r"\bs?he\b")
_LEAST_CONFIDENCE = 0.5
_INDIRECT = 0.75
_OPENING = 60  # characters: a biography begins with its subject's name
_RIVAL_REACH = 200  # characters before a pronoun in which another person may be the one meant


def facts_of(document: Document, schema: Schema | None = None, models: Models | None = None) -> Iterator[Fact]:
    """The events that it says happened, that have a named person or organisation, and whose date it supports."""
    names = _Names(document)
    origin, starts = fingerprint(document.text), [start for start, _ in document.sentences]
    groups: dict[tuple[str, str], list[int]] = {}
    for index, mention in enumerate(document.events):
        if mention.modality == "actual" and mention.confidence >= _LEAST_CONFIDENCE:
            groups.setdefault((mention.id, mention.type), []).append(index)
    wanted = [index for group in groups.values() for index in group]
    dates = date_mentions(document, only=wanted, schema=schema, models=models)
    for (_, event_type), group in groups.items():
        date, contrary = settle(dates[index] for index in group)
        # Mentions with different dates are different events, whatever the extractor thought.
        parts = [([index], dates[index]) for index in group] if contrary else [(group, date)]
        for indexes, date in parts:
            mentions = [document.events[index] for index in indexes]
            arguments = [a for mention in mentions for a in mention.arguments if a.confidence >= _LEAST_CONFIDENCE]
            parties = {party for a in arguments if a.role != TIME_ROLE and (party := names.party(a))}
            if date and date.value and any(map(lookup_key, parties)):
                cited = _cited(date, mentions, document, starts)
                yield Fact(event_type, tuple(sorted(parties, key=repr)), cited, origin)


def _cited(date: EventDate, mentions: list[Mention], document: Document, starts: list[int]) -> EventDate:
    """The date with a sentence to show, and with the confidence that the whole fact deserves."""
    spans = [span for m in mentions for span in ([m.trigger] if m.trigger else [a.span for a in m.arguments])]
    numbers = sorted({max(0, bisect_right(starts, start) - 1) for start, _ in spans})
    sentences = [document.text[slice(*document.sentences[number])] for number in numbers] if starts else [""]
    # A date from another sentence, or from publication, is often wrong unless the event is the article's own news.
    direct = date.sentence in sentences or (document.date and numbers[0] == 0)
    confidence = date.confidence * max(mention.confidence for mention in mentions) * (1 if direct else _INDIRECT)
    return replace(date, sentence=_FOOTNOTE.sub("", date.sentence or sentences[0]), confidence=round(confidence, 2))


class _Names:
    """Who the arguments of one text are. A biography calls its subject "he" or by a surname, far from any full name."""

    def __init__(self, document: Document) -> None:
        self.by_id = {name.id: name for name in document.entities}
        self.subject, self.subject_ids = _subject(document)
        pronouns = Counter(_PRONOUN.findall(document.text.lower()) if self.subject else ())
        self.pronoun = max(sorted(pronouns), key=pronouns.__getitem__, default=None)
        others = (name for name in document.entities if name.kind == "person" and name.id not in self.subject_ids)
        self.others = covered((span for name in others for span in name.mentions), len(document.text))

    def party(self, argument: Argument) -> Party | None:
        """The argument as a fact holds it. None for a pronoun that could be anyone."""
        name, pronoun = self.by_id.get(argument.entity or ""), _PRONOUNS.get(argument.text.lower())
        subject = Party(argument.role, name_key(self.subject), "person", self.subject)
        if name and name.id in self.subject_ids:
            return subject if pronoun in (None, self.pronoun) else None
        if name:
            written = " ".join(name.name.split()) if name.kind == "person" else ""
            return Party(argument.role, name_key(name.name), name.kind, written)
        if pronoun:
            rivalled = any(self.others[max(0, argument.span[0] - _RIVAL_REACH) : argument.span[0]])
            return subject if pronoun == self.pronoun and not rivalled else None
        return Party(argument.role, name_key(_FOOTNOTE.sub("", argument.text)))


def _subject(document: Document) -> tuple[str, set[str]]:
    """The person with whose name an undated text opens, and the ids of the Names that mean them.

    A biography opens with "William Henry Gates III", so the name that news would use is taken from its title or its id.
    """
    people = [name for name in document.entities if name.kind == "person" and name.mentions]
    first = min(people, key=lambda name: min(name.mentions), default=None)
    if document.date or not first or min(first.mentions)[0] >= _OPENING:
        return "", set()
    full = name_key(first.name)
    titles = (re.sub(r"\(.*\)", "", text).replace("_", " ") for text in (document.title or "", document.id))
    known = next((t for t in titles if len(name_key(t).split()) <= 4 and _surname(t) in full.split()), first.name)
    meant = full, name_key(known), _surname(known)
    return " ".join(known.split()), {name.id for name in people if name_key(name.name) in meant}


def _surname(name: str) -> str:
    return lookup_key(Party("", name_key(name), "person")).rpartition(" ")[2]
