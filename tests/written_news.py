"""Fictional articles with their extractions, written out in a few words each."""

import re

from kb.records import Argument, Document, Mention, Name
from kb.schema import news_schema
from pipeline.linking import build_timelines

KINDS = {"P": "person", "O": "organization", "G": "place"}


def article(date, text, names="", *events, id=None, confidence=1.0):
    """`names` is like "P Ada Lorne|Lorne; G Oslo"; an event like "Arrest arrested ~ not: Person=Lorne, Time=Monday".

    An event's head may end with `#id`, to make it a mention of an earlier one, or with its own confidence.
    """
    entities, owners = [], {}
    for number, line in enumerate(filter(None, names.split("; "))):
        spellings = line[2:].split("|")
        spans = [match.span() for match in re.finditer("|".join(map(re.escape, spellings)), text)]
        entities.append(Name(f"N{number}", KINDS[line[0]], spellings[0], spans))
        owners |= dict.fromkeys(spellings, f"N{number}")
    sentences = [match.span() for match in re.finditer(r"\S.*?(?:(?<![A-Z])(?<![JSD]r)\.|$)", text)]
    mentions = []
    for number, line in enumerate(events):
        head, _, tail = line.partition(": ")
        kind, trigger, when, *more = head.split()
        start = text.index(trigger)
        sentence = max(first for first, _ in sentences if first <= start)
        arguments = []
        for role, words in (pair.split("=") for pair in re.split(r", (?=\w+=)", tail)):
            at = text.index(words, sentence) if words in text[sentence:] else text.index(words)
            arguments.append(Argument(role, (at, at + len(words)), words, owners.get(words)))
        modality = next((word for word in more if word.isalpha()), "actual")
        own = next((float(word) for word in more if word[0] == "0"), confidence)
        event = next((word[1:] for word in more if word[0] == "#"), f"e{number}")
        mentions.append(Mention(event, kind, (start, start + len(trigger)), arguments, modality, when, own))
    return Document(id or f"{date} {text}", text, sentences, entities, mentions, date)


def link(*documents, **options):
    return build_timelines(documents, news_schema(), **options).timelines


def names(timelines, kind="person"):
    return sorted(timeline.entity.name for timeline in timelines.timelines if timeline.entity.kind == kind)


def events_of(timelines, name):
    (timeline,) = [timeline for timeline in timelines.timelines if timeline.entity.name == name]
    events = {event.id: event for event in timelines.events}
    return [events[event] for event in timeline.events]


def hired(date, name, others="", kind="P", context=""):
    """An article in which `name` acts, beside the names of `others`."""
    beside = " ".join(line[2:] for line in others.split("; "))
    text = f"{context}{name.split('|')[0]} was hired, said {' '.join(name.split('|')[1:])} {beside}."
    role = "Person" if kind == "P" else "Entity"
    return article(date, text, f"{kind} {name}; {others}", f"Start-Position hired ~: {role}={name.split('|')[0]}")
