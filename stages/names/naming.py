"""Giving each bearer its name, aliases and id."""

from collections import Counter
from collections.abc import Container

from kb.accounts import stable_id
from kb.gazetteer import gazetteer
from kb.spelling import name_key
from kb.timelines import Entity
from stages.names.context import Bearer, Sighting
from stages.names.organizations import organization_key
from stages.names.person_names import parse_person, without_titles


def shown_name(bearer: Bearer, with_country: bool = False) -> str:
    """The commonest full name that is not all capitals. A national body may be told apart by its country."""
    first = bearer.sightings[0].name
    name = first.name
    if len(bearer.sightings) > 1:
        counts = Counter(sighting.name.name for sighting in bearer.sightings)
        in_full = first.kind == "person" or bool(bearer.qualifier)
        name = max(counts, key=lambda n: (in_full and " " in n, in_full and not n.isupper(), counts[n], len(n), n))
    name = " ".join((without_titles(name) if first.kind == "person" else name).split())
    needs_country = with_country and bearer.qualifier and not organization_key(name_key(name))[1]
    return f"{name} ({gazetteer().country_names[bearer.qualifier]})" if needs_country else name


def first_sighting(bearer: Bearer) -> Sighting:
    """Its earliest, which later articles do not change. A person's is that of a full name, if there is one."""
    full = [sighting for sighting in bearer.sightings if " " in sighting.key or sighting.name.kind != "person"]
    return min(full or bearer.sightings, key=lambda s: (s.setting.day or 1 << 30, s.setting.document.id, s.name.id))


def entity_of(bearer: Bearer, first: Sighting, name: str, taken: Container[str]) -> Entity:
    """The bearer as an entity. Its id comes from its kind and first name; a later namesake's adds its article."""
    kind = first.name.kind
    key = parse_person(first.name.name)[:2] if kind == "person" else first.key
    entity_id = stable_id(kind, key, bearer.qualifier)
    if entity_id in taken:
        entity_id = stable_id(kind, key, first.setting.document.id, first.name.id)
    spellings = {s for sighting in bearer.sightings for s in (sighting.name.name, *sighting.spellings())}
    return Entity(entity_id, name, kind, sorted({" ".join(spelling.split()) for spelling in spellings} - {name}))
