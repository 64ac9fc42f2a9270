"""Giving each bearer its name, aliases and id."""

import re
from collections import Counter
from collections.abc import Container, Iterable

from kb.accounts import stable_id
from kb.gazetteer import gazetteer
from kb.spelling import name_key
from kb.timelines import Entity
from stages.names.context import Bearer, Sighting
from stages.names.organizations import organization_key
from stages.names.person_names import parse_person, without_titles

SLIP = 20  # a spelling is a slip if the bearer has this many articles for each with it, and others have it far more
_WHOLE_NAME = re.compile(r"(?![Tt]he$)[^\W_][^][()]*(?:\([^()]+\)[^][()]*)?(?<![,/-])")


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


def entity_of(bearer: Bearer, first: Sighting, name: str, aliases: set[str], taken: Container[str]) -> Entity:
    """The bearer as an entity. Its id comes from its kind and first name; a later namesake's adds its article."""
    kind = first.name.kind
    key = parse_person(first.name.name)[:2] if kind == "person" else first.key
    entity_id = stable_id(kind, key, bearer.qualifier)
    if entity_id in taken:
        entity_id = stable_id(kind, key, first.setting.document.id, first.name.id)
    return Entity(entity_id, name, kind, sorted(aliases - {name}))


def aliases_of(bearers: Iterable[Bearer]) -> dict[Bearer, set[str]]:
    """Each one's spellings, without broken ones, or another's name that an article was once misread to give it."""
    own = {bearer: Counter(s for sighting in bearer.sightings for s in _spellings(sighting)) for bearer in bearers}
    everyones = Counter[str]()
    for counts in own.values():
        everyones.update(counts)
    return {
        bearer: {s for s, n in counts.items() if SLIP * n > min(len(bearer.sightings), everyones[s])}
        for bearer, counts in own.items()
    }


def _spellings(sighting: Sighting) -> set[str]:
    spellings = (" ".join(spelling.split()) for spelling in {sighting.name.name, *sighting.spellings()})
    return {spelling for spelling in spellings if len(spelling) > 1 and _WHOLE_NAME.fullmatch(spelling)}
