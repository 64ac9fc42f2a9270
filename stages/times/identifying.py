"""Giving a person whom the news knows by part of a name the full name that a background has."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kb.background import Background, Party, lookup_key
from kb.corrections import Corrections
from kb.dates import PartialDate
from kb.records import Document
from kb.schema import EventType, Schema
from kb.spelling import name_key
from kb.timelines import Entity, Event
from stages.times.grammar import word_set
from stages.times.likeness import candidates, is_short_for
from stages.times.searching import Search

_LEAST_CONFIDENCE = 0.8
_TITLES = word_set("mr mrs ms miss dr sir dame lord lady president senator governor judge general minister")


def identify_from_background(
    events: Sequence[Event],
    entities: Mapping[str, Entity],
    backgrounds: Sequence[Background],
    documents: Sequence[Document],
    schema: Schema,
    corrections: Corrections = Corrections(),  # noqa: B008
) -> None:
    """Complete a name where the background has the same event, on the same date, with the same other participant.

    Every such fact must name the same person. Ids stay as they are, and the short name becomes an alias.
    """
    search = Search(backgrounds, entities, documents)
    offered: dict[str, list[Party]] = defaultdict(list)
    for event in events:
        if event.modality == "actual" and event.type in schema.types:
            for entity, party in _full_names(event, schema.types[event.type], entities, search):
                offered[entity].append(party)
    agreed = {
        entity: min(parties, key=lambda party: (len(party.words), party.name)).name
        for entity, parties in offered.items()
        if _is_one_person(parties)
    }
    # Whether two entities are one is decided by the news and the user, so no name is given twice.
    bearers = Counter(map(_key, [*agreed.values(), *(e.name for e in entities.values() if e.kind == "person")]))
    refused = {name_key(name) for decision in corrections.different for name in decision.names}
    given = {entity: name for entity, name in agreed.items() if bearers[_key(name)] == 1}
    given = {entity: name for entity, name in given.items() if name and name_key(name) not in refused}
    for entity_id, name in given.items():
        known = entities[entity_id]
        known.name, known.aliases = name, sorted({known.name, *known.aliases})
    for event in events:
        for argument in event.arguments:
            argument.name = given.get(argument.entity or "", argument.name)


def _full_names(
    event: Event, kind: EventType, entities: Mapping[str, Entity], search: Search
) -> Iterator[tuple[str, Party]]:
    """For each of an event's partly named people, those who take their place in a fact of that date."""
    short = [
        (argument.entity, Party(argument.role, name_key(entity.name), "person"))
        for argument in event.arguments
        if argument.entity and (entity := entities[argument.entity]).kind == "person" and _is_partial(entity.name)
    ]
    if not (short and event.date and event.date.value) or event.date.basis == "background":
        return
    sought = search.sought(event)
    for candidate in candidates(sought, search.facts(sought), kind):
        fact = candidate.fact
        precision = min(PartialDate.parse(date.value or "").precision for date in (fact.date, event.date))
        # Relatives may well do the same thing in one year, or a frequent thing in one month.
        if candidate.agreed and precision >= (3 if kind.recurs == "often" else 2):
            for entity_id, ours in short if fact.date.confidence >= _LEAST_CONFIDENCE else ():
                theirs = (party for party in fact.parties if party.role == ours.role and is_short_for(ours, party))
                yield from ((entity_id, party) for party in theirs if party.words.split()[0] not in _TITLES)


def _is_partial(name: str) -> bool:
    """One word, or an initial and a surname."""
    words = name_key(name).split()
    return len(words) == 1 or (len(words) == 2 and len(words[0]) == 1)


def _is_one_person(parties: list[Party]) -> bool:
    """Two spellings with middle names or suffixes may be a father's and a son's."""
    keys = set(map(lookup_key, parties))
    return len(keys) == 1 and len({party.words for party in parties} - keys) <= 1


def _key(name: str) -> str:
    return lookup_key(Party("", name_key(name), "person"))
