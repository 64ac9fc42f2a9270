"""Names: which names, across all articles, are one person, organisation or place."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kb.accounts import Cast
from kb.corrections import Corrections
from kb.gazetteer import gazetteer
from kb.records import Document
from kb.timelines import Entity
from stages.names.context import Bearer, Context, Sighting
from stages.names.decisions import apply_decisions
from stages.names.naming import aliases_of, entity_of, first_sighting, shown_name
from stages.names.organizations import link_organizations
from stages.names.people import link_people
from stages.names.untangling import untangle_names

__all__ = ["link_names", "untangle_names"]


def link_names(documents: Sequence[Document], corrections: Corrections) -> tuple[Cast, list[str]]:
    """Resolve the names that take part in events. Also gives the corrections that name nobody in the collection."""
    context = Context(documents)
    places: dict[str, list[Sighting]] = defaultdict(list)
    for sighting in context.sightings["place"]:
        places[sighting.key].append(sighting)
    bearers = link_people(context) + link_organizations(context) + [Bearer(group) for group in places.values()]
    bearers, unapplied = apply_decisions(bearers, corrections)
    cast = _cast_of(bearers, documents)
    _add_holders(cast, documents, places)
    return cast, unapplied


def _cast_of(bearers: list[Bearer], documents: Sequence[Document]) -> Cast:
    acting = {d.id: {argument.entity for mention in d.events for argument in mention.arguments} for d in documents}
    bearers = [b for b in bearers if any(s.name.id in acting[s.setting.document.id] for s in b.sightings)]
    names = {bearer: shown_name(bearer) for bearer in bearers}
    aliases = aliases_of(bearers)
    bearing = Counter(names.values())
    firsts = {bearer: first_sighting(bearer) for bearer in bearers}
    cast = Cast({}, {document.id: {} for document in documents}, defaultdict(set))
    for bearer in sorted(bearers, key=lambda bearer: firsts[bearer].setting.day or 1 << 30):
        name = shown_name(bearer, with_country=True) if bearing[names[bearer]] > 1 else names[bearer]
        entity = entity_of(bearer, firsts[bearer], name, aliases[bearer], cast.entities)
        cast.entities[entity.id] = entity
        for sighting in bearer.sightings:
            cast.named[sighting.setting.document.id][sighting.name.id] = entity
    return cast


def _add_holders(cast: Cast, documents: Sequence[Document], places: dict[str, list[Sighting]]) -> None:
    """What each entity is part of, by the articles' own links and by the gazetteer."""
    for document in documents:
        named = cast.named[document.id]
        for name in document.entities:
            if name.part_of in named and name.id in named and named[name.id] is not named[name.part_of]:
                cast.part_of[named[name.id].id].add(named[name.part_of].id)
    located: dict[str, Entity] = {}
    for key, (first, *_) in places.items():
        if entity := cast.named[first.setting.document.id].get(first.name.id):
            located[key] = entity
    for key, entity in located.items():
        cast.part_of[entity.id].update(located[holder].id for holder in gazetteer().holders(key) if holder in located)
