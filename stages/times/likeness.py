"""Whether a background fact is the event that the news tells of: what rules it out, and the features that judge it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from kb.background import Fact, Party, lookup_key
from kb.dates import NEAR_DAYS, Days, days_apart, days_of
from kb.schema import EventType
from kb.spelling import stems
from kb.timelines import EventDate
from stages.times.grammar import word_set

_ANOTHER = re.compile(
    r"\b(?:re-?(?:elect|appoint|arrest|marri|hir|join|nominat|launch|releas|turn|instat|stor|start)"
    r"|again\b|second\b|third\b)",
    re.IGNORECASE,
)
_GENERATIONS = word_set("jr sr ii iii iv")
_IDLE = stems("new former")
_LESSER = stems("vice deputy")
_AGES = [7, 30, 120, 365, 1100, 3650]
_MOST_COMPARED = 30

Filler = set[Party]  # one argument of an event, under each of its names


class Sought(Struct, gc=False):
    """An event whose date is wanted. `date` is the bound or the guess that the news gives."""

    type: str
    fillers: list[Filler]
    sentences: list[str]
    date: EventDate | None
    reported: int | None  # the day by which it had happened


class Candidate(Struct, gc=False):
    """A fact that could be the event. `agreed` counts the arguments that agree, beside the one looked up."""

    fact: Fact
    agreed: int
    by_names: bool  # one of those is a name
    differs: bool  # some role has other words, or another place
    of_subject: bool  # the two agree in the type's first role
    features: list[str]
    backers: int = 1  # the texts that give its date
    is_another: bool = False  # one of the two says "again" or "re-elected", and the other does not


def keys_of(sought: Sought) -> set[str]:
    """What the event's facts would be filed under."""
    return {lookup_key(party) for names in sought.fillers for party in names} - {""}


def candidates(sought: Sought, facts: Iterable[Fact], kind: EventType) -> list[Candidate]:
    """The facts that nothing rules out, each judged by itself and against the others."""
    found = [
        candidate
        for fact in facts
        if not days_apart(fact.date, sought.date) and _days(fact)[0] <= (sought.reported or _days(fact)[0])
        if (candidate := _compared(sought, fact, kind))
    ]
    found.sort(key=lambda c: (-c.agreed, -c.fact.date.confidence, c.fact.origin, repr(c.fact.date), c.features))
    del found[_MOST_COMPARED:]
    names = frozenset[str]().union(*map(stems, keys_of(sought)))
    wordings = [stems(sentence) - names for sentence in sought.sentences[:3]]
    another = any(map(_ANOTHER.search, sought.sentences))
    fresh = bool(sought.date and sought.date.value)
    recurs = "fresh" if fresh else "once" if kind.once else kind.recurs
    for candidate in found:
        fact, sentence = candidate.fact, candidate.fact.date.sentence or ""
        common = max((len(words & stems(sentence)) for words in wordings), default=0)
        candidate.is_another = another != bool(_ANOTHER.search(sentence))
        candidate.features += [
            recurs,
            f"{fresh} {fact.type}",
            f"{recurs} agreed {min(candidate.agreed, 3)}",
            f"{recurs} words {min(common, 8)}",
            f"{recurs} another {candidate.is_another}",
            f"{fresh} {fact.date.basis} {len(fact.date.value or '')}",
            *_standing(candidate, found, 0 if fresh else NEAR_DAYS, recurs),
        ]
        if sought.reported and recurs != "once":
            candidate.features.append(f"{recurs} age {bisect_right(_AGES, sought.reported - _days(fact)[1])}")
    return found


def _days(fact: Fact) -> Days:
    return days_of(fact.date.value or "")


def _standing(candidate: Candidate, found: list[Candidate], leeway: int, recurs: str) -> list[str]:
    """Counts the texts that back its date, and gives features of them and of those with another."""
    first, last = _days(candidate.fact)
    backers, rivals, equals, later = set(), set(), set(), False
    for other in found:
        start, end = _days(other.fact)
        if start <= last + leeway and first <= end + leeway:
            backers.add(other.fact.origin)
            continue
        rivals.add((start, end))
        if other.agreed >= candidate.agreed:
            equals.add((start, end))
            later |= start > last
    candidate.backers = len(backers)
    return [
        f"{recurs} backers {min(len(backers), 4)} {bool(equals)}",
        f"{recurs} rivals {min(len(rivals).bit_length(), 4)}",
        f"{recurs} equals {min(len(equals), 3)} {later}",
        f"outranked {found[0].agreed > candidate.agreed and bool(equals)}",
    ]


def _compared(sought: Sought, fact: Fact, kind: EventType) -> Candidate | None:
    """The fact with how its arguments compare. None if it is another event, or shares nobody with this one."""
    by_role: dict[str, list[Party]] = defaultdict(list)
    for party in fact.parties:
        by_role[party.role].append(party)
    agreed, differs, anchors, features = -1, False, [], []
    for role, theirs in by_role.items():
        ours = [names for names in sought.fillers if next(iter(names)).role == role]
        if not ours:
            continue
        pairs = [(names, other) for names in ours for other in theirs if any(_is_same(p, other) for p in names)]
        same = {other for _, other in pairs}
        our_rest = {party.kind for names in ours if all(names is not paired for paired, _ in pairs) for party in names}
        both_name = our_rest & {party.kind for party in theirs if party not in same}
        # Each names someone whom the other does not, as two marriages of one person do, or two employers.
        if kind.once in (None, role) and ("person" in both_name or ("organization" in both_name and not same)):
            return None
        if kind.once in (None, role):
            named = {other for names, other in pairs if lookup_key(other) in set(map(lookup_key, names)) - {""}}
            anchors += [f"anchor {fact.type} {role} {party.kind}" for party in named]
        agreed += min(len(same), len(ours))
        if not same:
            differs = True
            features += [f"differs {bool(kind.once)} {bool(both_name - {None})}", f"differs {role}"]
        features += [f"same {party.kind}" for party in same]
        features += [f"same {role}"] * bool(same) + ["one more"] * bool(same and "person" in our_rest)
    of_subject = any(f"same {role}" in features for role in kind.roles[:1])
    return (
        Candidate(fact, agreed, agreed > features.count("same None"), differs, of_subject, sorted(features + anchors))
        if anchors
        else None
    )


def _is_same(one: Party, other: Party) -> bool:
    if one.kind == "person" or other.kind == "person":
        return one.kind == other.kind and (_is_same_person(one, other) or is_short_for(one, other))
    if one.kind and other.kind:
        return lookup_key(one) == lookup_key(other) != "" or one.words == other.words
    ours, theirs = (stems(party.words) - _IDLE for party in (one, other))
    # "Vice president" is not "president", but "sentence of six years" is "six years".
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours) and not (ours ^ theirs) & _LESSER


def is_short_for(short: Party, full: Party) -> bool:
    """Whether a name is this person's first or last alone, or their initial and last."""
    if not (short.kind == full.kind == "person" and lookup_key(full)):
        return False
    first, last = lookup_key(full).split()
    return len(first) > 1 and short.words in (first, last, f"{first[0]} {last}")


def _is_same_person(one: Party, other: Party) -> bool:
    """The same first and last name, and no middle name or "Jr." to tell them apart."""
    if not lookup_key(one) or lookup_key(one) != lookup_key(other):
        return False
    ours, theirs = one.words.split(), other.words.split()
    if _GENERATIONS.intersection(ours) != _GENERATIONS.intersection(theirs):
        return False
    middles = [[word for word in words if word not in _GENERATIONS][1:-1] for words in (ours, theirs)]
    return not all(middles) or (len(middles[0]) == len(middles[1]) and all(_abbreviations(*middles)))


def _abbreviations(ours: list[str], theirs: list[str]) -> Iterator[bool]:
    return (a == b or a == b[0] or b == a[0] for a, b in zip(ours, theirs, strict=True))
