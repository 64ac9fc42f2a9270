"""Mending the people of one article: the extractor sometimes joins two of them, or cuts a name short."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from kb.accounts import is_labelled
from kb.corrections import Corrections
from kb.records import Argument, Document, Name, Span
from kb.spelling import name_key
from stages.names.person_names import compare, parse_person, sound

DOUBT = 0.7  # what is left of the confidence in a pronoun whose person turned out to be two
_NEXT_WORD = re.compile(r"\.? ((?:al-|el-)?[A-ZÀ-Þ][\w-]+)")
_RUN_TOGETHER = re.compile(r"[A-Z][a-z]{3,}(?=[A-Z])")
_CUT_SHORT = re.compile(r"[\w-]+(?: \w\.?)*")

_Spelt = dict[str, list[Span]]


def untangle_names(documents: Sequence[Document], corrections: Corrections) -> list[Document]:
    """The articles, with each name's mentions all of one entity. Labels are changed only where the user says so."""
    people = {name.name for document in documents for name in document.entities if name.kind == "person"}
    surnames = {name.rsplit(" ", 1)[1] for name in people if " " in name}
    apart = [set(map(name_key, decision.names)) for decision in corrections.different]
    return [_untangled(d, surnames, apart) if apart or not is_labelled(d) else d for d in documents]


def _untangled(document: Document, surnames: set[str], apart: list[set[str]]) -> Document:
    text, is_trusted = document.text, is_labelled(document)
    names: list[Name] = []
    parted: dict[str, list[tuple[Span, str]]] = {}
    for name in document.entities:
        is_doubtful = name.kind == "person" and not is_trusted
        if not (is_doubtful or apart):
            names.append(name)
            continue
        spelt: _Spelt = {}
        for start, end in name.mentions:
            end = _true_end(text, start, end, surnames) if is_doubtful else end
            spelling = text[start:end]
            if not is_doubtful or (len(spelling) > 1 and not spelling.islower()):
                spelt.setdefault(spelling, []).append((start, end))
        if is_doubtful and name.mentions and not spelt:
            continue  # a stray letter or a common word is nobody
        groups = _people(spelt) if is_doubtful and len(spelt) > 1 else [spelt]
        for keys in apart:
            groups = [part for group in groups for part in _as_decided(group, keys)]
        if len(groups) == 1:
            is_mended = is_doubtful and spelt
            names.append(replace(name, name=_fullest(spelt), mentions=_spans(spelt)) if is_mended else name)
            continue
        for number, group in enumerate(groups):
            mentions = _spans(group)
            own = f"{name.id}/{number}" if number else name.id
            names.append(Name(own, name.kind, _fullest(group), mentions, None if number else name.part_of))
            parted.setdefault(name.id, []).extend((span, own) for span in mentions)
        parted[name.id].sort()
    if not parted:
        return replace(document, entities=names)
    events = [replace(m, arguments=[_pointed(argument, parted) for argument in m.arguments]) for m in document.events]
    return replace(document, entities=names, events=events)


def _true_end(text: str, start: int, end: int, surnames: set[str]) -> int:
    """Where a mention should end: "Stephen K." goes on to "Bannon", and a page's "Paul RyanRyan says" stops early."""
    if (joined := _RUN_TOGETHER.search(text, start, end)) and joined[0] in surnames:
        return joined.end()
    following = _NEXT_WORD.match(text, end)
    if following and following[1] in surnames and _CUT_SHORT.fullmatch(text, start, end):
        is_sentence_end = text[end] == "." and len(text[start:end].split()[-1]) > 1
        return end if is_sentence_end else following.end()
    return end


def _spans(spelt: _Spelt) -> list[Span]:
    return sorted(span for spans in spelt.values() for span in spans)


def _fullest(spelt: _Spelt) -> str:
    if len(spelt) == 1:
        return next(iter(spelt))
    return max(spelt, key=lambda name: (len(parse_person(name).words), parse_person(name).suffix, len(spelt[name])))


def _people(spelt: _Spelt) -> list[_Spelt]:
    """Group the spellings that can be one person's, the fullest first."""
    groups: list[_Spelt] = []
    for spelling in sorted(spelt, key=lambda name: (-len(parse_person(name).words), -len(spelt[name]))):
        fitting = (group for group in groups if _can_be(spelling, next(iter(group))))
        # A father goes by the bare surname, and his son by "Jr.".
        suffix = parse_person(spelling).suffix
        if group := min(fitting, key=lambda group: parse_person(next(iter(group))).suffix != suffix, default=None):
            group[spelling] = spelt[spelling]
        else:
            groups.append({spelling: spelt[spelling]})
    return groups


def _can_be(short: str, full: str) -> bool:
    one, other = parse_person(short), parse_person(full)
    if len(one.words) > 1 and one.words[-1] == other.words[-1] and one.words != other.words[-len(one.words) :]:
        return bool(compare(one._replace(suffix=""), other._replace(suffix="")))
    if one.words == other.words and len(one.words) > 1 and {one.suffix, other.suffix} in ({"jr", "sr"}, {"jr", ""}):
        return False
    sounds = set(map(sound, (*other.words, other.nickname)))
    return any(sound(word) in sounds for word in one.words if len(word) > 1) or "".join(one.words) in "".join(
        other.words
    )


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
