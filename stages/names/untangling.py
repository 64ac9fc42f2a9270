"""Mending the names of one article: the extractor sometimes joins two entities, or cuts a name short."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from kb.accounts import is_labelled
from kb.corrections import Corrections
from kb.records import Argument, Document, Kind, Name, Span
from kb.spelling import name_key
from kb.teasers import spelling_at
from stages.names.person_names import parse_person
from stages.names.spellings import can_be

DOUBT = 0.7  # what is left of the confidence in a pronoun whose person turned out to be two
_NEXT_WORD = re.compile(r"\.? ((?:al-|el-)?[A-ZÀ-Þ][\w-]+)")
_RUN_TOGETHER = re.compile(r"[A-Z][a-z]{3,}(?=[A-Z])")

_Spelt = dict[str, list[Span]]


class _Usage(NamedTuple):
    """How often the collection has each word first, and last, in a person's name."""

    first: Counter[str]
    last: Counter[str]


def untangle_names(documents: Sequence[Document], corrections: Corrections) -> list[Document]:
    """The articles, with each name's mentions all of one entity. Labels are changed only where the user says so."""
    people = [name.name.split() for d in documents for name in d.entities if name.kind == "person"]
    usage = _Usage(*(Counter(words[at] for words in people if len(words) > 1) for at in (0, -1)))
    apart = [set(map(name_key, decision.names)) for decision in corrections.different]
    return [_untangled(d, usage, apart) if apart or not is_labelled(d) else d for d in documents]


def _untangled(document: Document, usage: _Usage, apart: list[set[str]]) -> Document:
    text, is_doubtful = document.text, not is_labelled(document)
    names: list[Name] = []
    parted: dict[str, list[tuple[Span, str]]] = {}
    for name in document.entities:
        is_person = is_doubtful and name.kind == "person"
        if not name.mentions or (len(name.mentions) == 1 and not is_person):
            names.append(name)
            continue
        spelt: _Spelt = {}
        for span in _mended_mentions(name, text, usage) if is_person else name.mentions:
            spelt.setdefault(spelling_at(text, span), []).append(span)
        groups = _entities(spelt, name.kind) if is_doubtful and len(spelt) > 1 else [spelt]
        for keys in apart:
            groups = [part for group in groups for part in _as_decided(group, keys)]
        if len(groups) > 1:
            groups.sort(key=lambda group: -len(_spans(group)))
            for number, group in enumerate(groups):
                own = f"{name.id}/{number}" if number else name.id
                names.append(
                    Name(own, name.kind, _fullest(group, name.kind), _spans(group), None if number else name.part_of)
                )
            parted[name.id] = sorted((span, part.id) for part in names[-len(groups) :] for span in part.mentions)
        elif not is_person:
            names.append(name)
        elif spelt:
            names.append(Name(name.id, name.kind, _fullest(spelt, name.kind), _spans(spelt), name.part_of))
    if not parted:
        return replace(document, entities=names)
    events = [replace(m, arguments=[_pointed(argument, parted) for argument in m.arguments]) for m in document.events]
    return replace(document, entities=names, events=events)


def _mended_mentions(name: Name, text: str, usage: _Usage) -> list[Span]:
    """A person's mentions with their true ends. A stray letter or a common word is nobody."""
    spellings = [spelling_at(text, span) for span in name.mentions]
    spans = []
    for (start, end), spelling in zip(name.mentions, spellings, strict=True):
        first = spelling.partition(" ")[0]
        if first == spelling or len(spelling.rstrip(".").rpartition(" ")[2]) == 1:
            # "Jared" or "Stephen K." stops before the surname.
            following = _NEXT_WORD.match(text, end) if usage.first[first] >= usage.last[first] else None
            if following and following[1] in usage.last and (text[end] != "." or first != spelling):
                end = following.end()
        elif first in spellings and usage.last[first] > 3 * usage.first[first] and not parse_person(spelling).suffix:
            end = start + len(first)  # "Trump Tower", where the article's Trump is a well-known surname
        elif (joined := _RUN_TOGETHER.search(spelling)) and joined[0] in usage.last:
            end = start + joined.end()  # a page's hover text: "Paul RyanRyan says"
        if len(spelling) > 1 and not spelling.islower():
            spans.append((start, end))
    return spans


def _spans(spelt: _Spelt) -> list[Span]:
    return sorted(chain.from_iterable(spelt.values()))


def _by_fullness(spelt: _Spelt, kind: Kind) -> list[str]:
    if kind != "person":
        return sorted(spelt, key=lambda name: -len(name))
    return sorted(
        spelt, key=lambda name: (-len(parse_person(name).words), not parse_person(name).suffix, -len(spelt[name]))
    )


def _fullest(spelt: _Spelt, kind: Kind) -> str:
    return next(iter(spelt)) if len(spelt) == 1 else _by_fullness(spelt, kind)[0]


def _entities(spelt: _Spelt, kind: Kind) -> list[_Spelt]:
    """Group the spellings that can be one entity's, the fullest first."""
    groups: dict[str, _Spelt] = {}
    # An article that shortens a name to "Roe Jr." means someone else by "Roe".
    parsed = map(parse_person, spelt if kind == "person" else ())
    fathers = {name.words for name in parsed if name.suffix == "jr" and len(name.words) == 1}
    for spelling in _by_fullness(spelt, kind):
        fitting = [full for full in groups if can_be(kind, spelling, full)]
        if fathers and parse_person(spelling).words in fathers and not parse_person(spelling).suffix:
            fitting = [full for full in fitting if parse_person(full).suffix != "jr"]
        fitting = fitting or [spelling]
        if kind == "person" and len(fitting) > 1:  # a father goes by the bare surname, and his son by "Jr."
            fitting.sort(key=lambda full: parse_person(full).suffix != parse_person(spelling).suffix)
        groups.setdefault(fitting[0], {})[spelling] = spelt[spelling]
    return list(groups.values())


def _as_decided(spelt: _Spelt, keys: set[str]) -> list[_Spelt]:
    """Part the spellings that the user calls different. Any others stay with the commonest."""
    groups = [group for key in sorted(keys) if (group := {s: spelt[s] for s in spelt if name_key(s) == key})]
    groups.sort(key=lambda group: -sum(map(len, group.values())))
    taken = {spelling for group in groups[1:] for spelling in group}
    return [{spelling: spans for spelling, spans in spelt.items() if spelling not in taken}, *groups[1:]]


def _pointed(argument: Argument, parted: dict[str, list[tuple[Span, str]]]) -> Argument:
    """An argument goes to the person whom it names, and a pronoun to the one named last before it."""
    if not (mentions := parted.get(argument.entity or "")):
        return argument
    (_, end), entity = mentions[max(bisect_left(mentions, ((argument.span[1], 0), "")) - 1, 0)]
    is_name = end > argument.span[0]
    return replace(argument, entity=entity, confidence=argument.confidence * (1 if is_name else DOUBT))
