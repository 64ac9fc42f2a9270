"""Applying a user's decisions that names are the same, or different."""

from collections import defaultdict

from kb.corrections import Corrections, NameDecision
from kb.spelling import name_key
from stages.names.context import Bearer, Sighting
from stages.names.naming import shown_name


def apply_decisions(bearers: list[Bearer], corrections: Corrections) -> tuple[list[Bearer], list[str]]:
    """The bearers as the user has decided, and a line for each decision with a name that no article has."""
    if not (corrections.same or corrections.different):
        return bearers, []
    bearers, unapplied = list(bearers), []
    wanted = {name_key(name) for decision in corrections.same + corrections.different for name in decision.names}
    holding: dict[str, dict[Bearer, None]] = defaultdict(dict)

    def index(bearer: Bearer) -> None:
        spellings = {s for sighting in bearer.sightings for s in (sighting.name.name, *sighting.spellings())}
        for key in wanted.intersection(map(name_key, {*spellings, shown_name(bearer), shown_name(bearer, True)})):
            holding[key][bearer] = None

    def found(decision: NameDecision, section: str) -> dict[str, list[Bearer]]:
        if missing := [name for name in decision.names if name_key(name) not in holding]:
            unapplied.append(f"[[{section}]] {', '.join(decision.names)}: no article names {', '.join(missing)}")
        return {
            key: [b for b in holding[key] if b.sightings] for key in map(name_key, decision.names) if key in holding
        }

    for bearer in bearers:
        index(bearer)
    for section, decisions, decide in (("different", corrections.different, _part), ("same", corrections.same, _join)):
        for decision in decisions:
            for made in decide(found(decision, section)):
                bearers.append(made)
                index(made)
    return [bearer for bearer in bearers if bearer.sightings], unapplied


def _part(holders: dict[str, list[Bearer]]) -> list[Bearer]:
    """Give each name its own bearer. Sightings of other names stay with the commonest."""
    made = []
    for bearer in dict.fromkeys(bearer for bearers in holders.values() for bearer in bearers):
        groups = sorted((_named(bearer, key) for key in holders), key=len, reverse=True)
        made += [Bearer(_take(bearer, group)) for group in groups[1:] if group]
    return made


def _join(holders: dict[str, list[Bearer]]) -> list[Bearer]:
    """One bearer for all. A short form that several bear brings only its own sightings, not all those people."""
    sightings: list[Sighting] = []
    for key, bearers in holders.items() if len(holders) > 1 else ():
        for bearer in (bearer for bearer in bearers if bearer.sightings):
            whole = len(bearers) == 1 or key in (name_key(shown_name(bearer)), name_key(shown_name(bearer, True)))
            sightings += _take(bearer, bearer.sightings if whole else _named(bearer, key))
    return [Bearer(sightings)] if sightings else []


def _named(bearer: Bearer, key: str) -> list[Sighting]:
    return [sighting for sighting in bearer.sightings if name_key(sighting.name.name) == key]


def _take(bearer: Bearer, sightings: list[Sighting]) -> list[Sighting]:
    taken = set(map(id, sightings))
    bearer.sightings = [sighting for sighting in bearer.sightings if id(sighting) not in taken]
    return sightings
