"""Parting people who share a full name. It takes both a contradiction and no company in common."""

import re

from stages.names.context import Bearer, Sighting, linked_groups, telling_company

_CALLINGS = {
    "sport": "footballer|striker|midfielder|goalkeeper|winger|defender|quarterback|pitcher|batsman|bowler|cricketer"
    "|golfer|boxer|cyclist|swimmer|sprinter|athlete|jockey|wrestler|skier|coach",
    "politics": "senator|congressman|congresswoman|governor|mayor|minister|mp|councillor|lawmaker|politician"
    "|ambassador|premier|chancellor",
    "arts": "actor|actress|singer|rapper|musician|guitarist|drummer|pianist|violinist|composer|painter|sculptor|poet"
    "|novelist|comedian|filmmaker",
    "science": "physicist|chemist|biologist|astronomer|geologist|mathematician|scientist|surgeon|dentist|nurse",
    "forces": "sergeant|corporal|lieutenant|colonel|admiral|soldier|constable|detective|firefighter",
    "church": "bishop|archbishop|priest|pastor|rabbi|imam|cardinal",
    "trade": "plumber|electrician|farmer|fisherman|mechanic|chef|baker|carpenter|teacher",
}
_FIELD = {calling: field for field, callings in _CALLINGS.items() for calling in callings.split("|")}
_AFTER = re.compile(r", (?:aged )?(?:(\d\d)[,.]|(?:an?|the) ([^,.]{3,40}))")
_AGE_BEFORE = re.compile(r"(\d\d)-year-old $")
SAME_AGE = 3  # years by which two accounts of one person's age may differ


def part_namesakes(bearer: Bearer) -> list[Bearer]:
    """The different people among the sightings of one name: a footballer and a senator, or two ages far apart."""
    if len(bearer.sightings) == 1:
        return [bearer]
    groups = linked_groups(bearer.sightings, map(telling_company, bearer.sightings))
    if len(groups) == 1:
        return [bearer]
    people: list[tuple[list[Sighting], set[str], set[int]]] = []
    for group in sorted(groups, key=len, reverse=True):
        fields, births = _traits(group)
        for sightings, known_fields, known_births in people:
            other_field = fields and known_fields and fields.isdisjoint(known_fields)
            other_age = births and known_births and all(abs(a - b) > SAME_AGE for a in births for b in known_births)
            if not (other_field or other_age):
                sightings += group
                known_fields |= fields
                known_births |= births
                break
        else:
            people.append((group, fields, births))
    return [Bearer(sightings) for sightings, _, _ in people]


def _traits(sightings: list[Sighting]) -> tuple[set[str], set[int]]:
    """The fields of work and years of birth that the words beside the name give."""
    fields: set[str] = set()
    births: set[int] = set()
    for sighting in sightings:
        document = sighting.setting.document
        for start, end in sighting.name.mentions[:2]:
            before, after = document.text[max(start - 16, 0) : start], _AFTER.match(document.text, end)
            words = before.lower().split()[-1:] + (after[2].lower().split()[:4] if after and after[2] else [])
            fields.update(_FIELD[word] for word in words if word in _FIELD)
            if document.date and (age := after if after and after[1] else _AGE_BEFORE.search(before)):
                births.add(int(document.date[:4]) - int(age[1]))
    return fields, births
