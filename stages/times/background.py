"""Dating undated events from a background knowledge base (Ji et al. 2009, 6.2)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from kb.background import Background, Fact, Party, fingerprint, lookup_key
from kb.dates import ALWAYS, PartialDate, days_apart, days_of, window
from kb.records import Document
from kb.schema import EventType, Schema, news_schema
from kb.spelling import name_key
from kb.timelines import Entity, Event, EventDate
from stages.times.grammar import word_set
from stages.times.settling import settle

_EMPTY = word_set("the a an of and in for to his her their its he she it they him them who that s new former")
_ANOTHER = re.compile(
    r"\b(?:re-?(?:elect|appoint|arrest|marri|hir|join|nominat|launch|releas|turn|instat|stor|start)"
    r"|again\b|second\b|third\b)"
)
_GENERATIONS = word_set("jr sr ii iii iv")
_MATCHES_NEEDED = {"seldom": 1, "often": 2}  # arguments that must agree, beside the one looked up
_LEAST_CONFIDENCE = 0.8  # a weaker fact gives no date, though it can dispute one
_TRUST = 0.85

Filler = set[Party]  # one argument of an event, under each of its names


def date_from_background(
    events: Sequence[Event],
    entities: Mapping[str, Entity],
    backgrounds: Sequence[Background],
    documents: Sequence[Document] = (),
    schema: Schema | None = None,
) -> None:
    """Give undated events the date that the background has for that very event.

    `documents` are the news articles: where the background holds one of them too, it is not heard.
    """
    if not backgrounds:
        return
    types = (schema or news_schema()).types
    news = {fingerprint(document.text) for document in documents}
    published = {document.id: document.date for document in documents}
    known: dict[tuple[str, str | None], list[EventDate]] = defaultdict(list)
    for event in events:
        if event.date and event.date.value and event.modality == "actual":
            for argument in event.arguments:
                known[event.type, argument.entity].append(event.date)
    for event in events:
        if event.modality != "actual" or event.type not in types or not _wants_a_date(event.date):
            continue
        kind, fillers = types[event.type], _fillers(event, entities)
        keys = {lookup_key(party) for names in fillers for party in names} - {""}
        facts = {fact for base in backgrounds for key in keys for fact in base.facts(event.type, key)}
        reported = [
            day for report in event.reports if report.modality == "actual" and (day := published.get(report.document))
        ]
        latest = days_of(min(reported))[0] if reported else ALWAYS[1]  # it had happened by then
        heard = [fact for fact in facts if fact.origin not in news and days_of(fact.date.value or "")[0] <= latest]
        found = _date_of(event, fillers, kind, heard)
        subjects = [a.entity for a in event.arguments if a.entity and a.role in kind.roles[:1]]
        # If the news has an event of this kind on that date and keeps it apart, the date is that other event's.
        rivals = (other for subject in subjects for other in known[event.type, subject] if other is not event.date)
        if found and (kind.once or all(days_apart(found, other) for other in rivals)):
            event.date = found


def _wants_a_date(date: EventDate | None) -> bool:
    return date is None or (date.basis != "correction" and (not date.value or date.basis == "near publication"))


def _fillers(event: Event, entities: Mapping[str, Entity]) -> list[Filler]:
    fillers = []
    for argument in event.arguments:
        entity = entities.get(argument.entity or "")
        if entity is None:
            fillers.append({Party(argument.role, name_key(argument.name))})
            continue
        # "George Bush", as an alias of "George W. Bush", could be someone else. A nickname adds no such doubt.
        first_name = name_key(entity.name).split()[:1]
        aliases = [a for a in entity.aliases if entity.kind != "person" or name_key(a).split()[:1] != first_name]
        fillers.append({Party(argument.role, name_key(name), entity.kind) for name in [entity.name, *aliases]})
    return fillers


def _date_of(event: Event, fillers: list[Filler], kind: EventType, facts: list[Fact]) -> EventDate | None:
    sentences = [report.sentence.lower() for report in event.reports]
    another = any(_ANOTHER.search(sentence) for sentence in sentences)
    possible = [
        (fact, matches)
        for fact in facts
        if not days_apart(fact.date, event.date) and (matches := _agreement(fillers, fact, kind)) is not None
    ]
    agreeing = [
        fact.date
        for fact, matches in possible
        if (kind.once or matches >= _MATCHES_NEEDED[kind.recurs])
        and fact.date.confidence >= _LEAST_CONFIDENCE
        and (kind.once or another == bool(_ANOTHER.search((fact.date.sentence or "").lower())))
    ]
    best, _ = settle(agreeing)
    if best is None or (best := _undisputed(best, [fact for fact, _ in possible], kind)) is None:
        return None
    if event.date and event.date.value and (best.approximate or len(best.value or "") < len(event.date.value)):
        return None
    if event.date and event.date.value and not (best.value or "").startswith(event.date.value):
        best = replace(best, approximate=True)  # the news points to another day close by
    limit = event.date.before if event.date and window(event.date)[1] < window(best)[1] else None
    return replace(best, basis="background", before=limit or best.before, confidence=round(_TRUST * best.confidence, 2))


def _undisputed(date: EventDate, possible: list[Fact], kind: EventType) -> EventDate | None:
    """As much of a date as the facts that could be this event agree on. A stray one among many is outvoted."""
    for precision in (3, 2, 1):
        value = str(PartialDate.parse(date.value or "").cut(precision))
        cut = date if value == date.value else replace(date, value=value, approximate=False, before=None)
        backers = {fact.origin for fact in possible if not days_apart(fact.date, cut)}
        rivals = {fact.origin for fact in possible if days_apart(fact.date, cut)}
        if len(rivals) * (2 if kind.once else 5) < len(backers):
            return cut
    return None


def _agreement(fillers: list[Filler], fact: Fact, kind: EventType) -> int | None:
    """How many more arguments agree than the one named participant that must. None if it is another event."""
    agreed, anchored = 0, False
    for role in {party.role for party in fact.parties}:
        ours = [names for names in fillers if any(party.role == role for party in names)]
        theirs = [party for party in fact.parties if party.role == role]
        pairs = [(names, other) for names in ours for other in theirs if any(_is_same(p, other) for p in names)]
        same = {other for _, other in pairs}
        if ours and not same and kind.once in (None, role):
            return None
        # Each names a person that the other does not, as two marriages of one person do.
        strangers = [party for names in ours if all(names is not paired for paired, _ in pairs) for party in names]
        if same and all(any(party.kind == "person" for party in left) for left in (strangers, set(theirs) - same)):
            return None
        anchored = anchored or (kind.once in (None, role) and any(map(lookup_key, same)))
        agreed += min(len(same), len(ours))
    return agreed - 1 if anchored else None


def _is_same(one: Party, other: Party) -> bool:
    if one.kind == "person" or other.kind == "person":
        return one.kind == other.kind and _is_same_person(one, other)
    if one.kind and other.kind:
        return lookup_key(one) == lookup_key(other) != "" or one.words == other.words
    ours, theirs = (set(party.words.split()) - _EMPTY for party in (one, other))
    # "Vice president" is not "president", but "sentence of six years" is "six years".
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours) and not (ours ^ theirs) & {"vice", "deputy"}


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
