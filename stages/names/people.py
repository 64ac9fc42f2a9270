"""Which names of people are one person's. Full names are settled first, so a short form never bridges two of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from stages.names.context import Bearer, Context, Sighting, best_known, linked_groups, telling_company
from stages.names.namesakes import part_namesakes
from stages.names.person_names import Fit, PersonName, blocks, compare, parse_person

COMMON_SURNAME = 5  # with this many given names before it, Mike Smith need not be Michael J. Smith

Forms = dict[PersonName, list[Sighting]]


def link_people(context: Context) -> list[Bearer]:
    """Every person of the collection."""
    full: Forms = defaultdict(list)
    bare: Forms = defaultdict(list)
    for sighting in context.sightings["person"]:
        name = parse_person(sighting.name.name)
        (full if len(name.words) > 1 else bare)[name].append(sighting)
    for name in [name for name in full if len(name.words) == 2]:  # Abe Shinzo is the commoner Shinzo Abe
        if len(full.get(turned := name._replace(words=name.words[::-1]), ())) >= 3 * len(full[name]):
            full[turned] += full.pop(name)
    people = [person for bearer in _link_full_names(full, context) for person in part_namesakes(bearer)]
    return people + _link_bare_names(bare, people, context)


def _link_full_names(forms: Forms, context: Context) -> list[Bearer]:
    """Take the fullest names first. Each joins a person none of whose names it contradicts."""
    names_of: dict[Bearer, list[PersonName]] = {}
    blocked: dict[tuple[str, str], list[Bearer]] = defaultdict(list)
    by_initial: dict[tuple[str, str], list[Bearer]] = defaultdict(list)
    given_names = Counter(family for _, family in {(name.words[0], name.words[-1]) for name in forms})

    def fullness(name: PersonName) -> tuple[object, ...]:
        return len(name.words[0]) == 1, -len(name.words), -len(forms[name]), name

    for name in sorted(forms, key=fullness):
        sightings, keys, initial = forms[name], sorted(blocks(name)), (name.words[0][0], name.words[-1])
        near = [bearer for key in keys for bearer in blocked.get(key, ())]
        near += by_initial.get(initial, ()) if len(name.words[0]) == 1 else ()
        fits = {b: fit for b in dict.fromkeys(near) if (fit := _fit(name, sightings, names_of[b], b))}
        if given_names[name.words[-1]] >= COMMON_SURNAME:
            fits = {b: fit if _is_respelling(name, names_of[b]) else Fit.POSSIBLE for b, fit in fits.items()}
        for chosen, group in _assign(sightings, fits, context).items() if fits else [(None, sightings)]:
            bearer = chosen or Bearer([])
            bearer.sightings += group
            names_of.setdefault(bearer, []).append(name)
            for known in (by_initial[initial], *(blocked[key] for key in keys)):
                known.append(bearer)
    return list(names_of)


def _fit(name: PersonName, sightings: list[Sighting], others: list[PersonName], bearer: Bearer) -> Fit:
    """The name's best fit with the bearer's names, unless one of them contradicts it."""
    fits = [compare(name, other) for other in others]
    # A name with a word more in front, like I. Lewis Libby's, has no say against one that begins like the others.
    alike = [other for other in others if other.words[0] == name.words[0]] or others
    stems = [compare(name._replace(suffix=""), other._replace(suffix="")) for other in alike]
    if not all(stems) or any(name.suffix and other.suffix and name.suffix != other.suffix for other in others):
        return Fit.CONFLICT
    if max(fits) == Fit.LIKELY:
        return Fit.LIKELY
    if _share_an_article(sightings, bearer.sightings):
        return Fit.CONFLICT
    if _is_also_called(sightings, others) or _is_also_called(bearer.sightings, [name]):
        return Fit.LIKELY
    # Second names make a "Jr." formal, not a way to tell him from his father: James Earl Carter Jr.
    is_formal = all(len(other.words) > len(name.words) for other in others) and not name.suffix
    return Fit.POSSIBLE if is_formal else max(fits)


def _is_respelling(name: PersonName, others: list[PersonName]) -> bool:
    return any("".join(name.words) == "".join(other.words) for other in others)


def _share_an_article(some: list[Sighting], others: list[Sighting]) -> bool:
    return not {id(sighting.setting) for sighting in some}.isdisjoint(id(sighting.setting) for sighting in others)


def _is_also_called(sightings: list[Sighting], names: list[PersonName]) -> bool:
    return any(parse_person(spelling) in names for sighting in sightings[:20] for spelling in sighting.spellings())


def _assign(
    sightings: list[Sighting], fits: dict[Bearer, Fit], context: Context
) -> dict[Bearer | None, list[Sighting]]:
    """Share out the sightings of one full name. Those under None fit nobody well enough."""
    likely = [bearer for bearer, fit in fits.items() if fit == Fit.LIKELY]
    if len(likely) == 1:
        return {likely[0]: sightings}
    rivals = best_known(likely or fits)
    if len(rivals) == 1 or len(sightings) > len(rivals[0].sightings):
        # The commoner name has the fuller record, so ask which of the rarer ones belongs to it.
        own = Bearer(sightings)
        fitting = [
            rival
            for rival in rivals
            if (context.choose(sightings, [rival]) or context.choose(rival.sightings, [own])) is not None
        ]
        return {_foremost(fitting) or context.choose(sightings, rivals): sightings}
    shares: dict[Bearer | None, list[Sighting]] = defaultdict(list)
    for sighting in sightings:
        shares[context.choose([sighting], rivals)].append(sighting)
    return shares


def _foremost(rivals: list[Bearer]) -> Bearer | None:
    """Of several that fit, best known first: one that stands out, or the plainest if none contradicts another."""
    if len(rivals) > 1 and len(rivals[0].sightings) <= 2 * len(rivals[1].sightings):
        names = {rival: parse_person(rival.sightings[0].name.name) for rival in rivals}
        agree = all(compare(one, other) for one, other in combinations(names.values(), 2))
        return min(rivals, key=lambda rival: names[rival].suffix) if agree else None
    return rivals[0] if rivals else None


def _link_bare_names(forms: Forms, people: Sequence[Bearer], context: Context) -> list[Bearer]:
    """Add single names to the people that they stand for, and give those that stand for nobody else."""
    bearers: dict[tuple[str, str], dict[Bearer, None]] = defaultdict(dict)
    in_article: dict[tuple[int, str], list[tuple[Bearer, Sighting]]] = defaultdict(list)
    wanted = {name.words[0] for name in forms}
    shared: set[str] = set()
    by_name: dict[tuple[str, str], dict[Bearer, None]] = defaultdict(dict)
    for person in people:
        for sighting in person.sightings:
            name = parse_person(sighting.name.name)
            by_name[name.words[0], name.words[-1]][person] = None
            for word in wanted.intersection(name.words):
                shared.add(word)
                in_article[id(sighting.setting), word].append((person, sighting))
                bearers[word, name.suffix if name.suffix == "jr" else ""][person] = None
    joins: list[tuple[Bearer, Sighting]] = []
    others: list[Bearer] = []
    for name, sightings in forms.items():
        word, left = name.words[0], []
        known = bearers.get((word, name.suffix), ())
        rivals = best_known(person for person in known if name.suffix or _short_name(person) == word)
        for sighting in sightings:
            present = [p for p, s in in_article.get((id(sighting.setting), word), ()) if p in known]
            chosen = _choose_bearer(sighting, list(dict.fromkeys(present)), rivals, context)
            if chosen := chosen or _relative(sighting, word, by_name, context):
                joins.append((chosen, sighting))
            else:
                left.append(sighting)
        # A word in nobody's full name is a name of its own, like Pelé. Any other may be anyone's.
        groups = linked_groups(left, map(telling_company, left)) if word in shared else [left]
        others += map(Bearer, groups)
    for person, sighting in joins:
        person.sightings.append(sighting)
    return others


def _choose_bearer(sighting: Sighting, present: list[Bearer], rivals: list[Bearer], context: Context) -> Bearer | None:
    """Whom a single name means, of those `present` in its article and the `rivals` who go by it anywhere."""
    absent = [rival for rival in rivals if rival not in present]
    if present:
        # The extractor kept it apart from those present, perhaps rightly: "Trump" beside "Ivanka Trump".
        famous = [rival for rival in absent if len(rival.sightings) > 2 * max(len(p.sightings) for p in present)]
        present = [person for person in present if person in rivals]
        return context.choose([sighting], famous) or (present[0] if len(present) == 1 else None)
    if len(absent) == 1 and absent[0].is_in_news(sighting.setting.day) and len(telling_company(sighting)) <= 2:
        return absent[0]
    return context.choose([sighting], absent)


def _relative(
    sighting: Sighting, given: str, by_name: dict[tuple[str, str], dict[Bearer, None]], context: Context
) -> Bearer | None:
    """Whom a first name means beside a relative's full name: "Jennifer Hudson's brother Jason"."""
    beside = (parse_person(name.name).words for name in sighting.setting.document.entities if name.kind == "person")
    surnames = dict.fromkeys(words[-1] for words in beside if len(words) > 1)
    return context.choose([sighting], [person for surname in surnames for person in by_name.get((given, surname), ())])


def _short_name(person: Bearer) -> str:
    """The single word that articles use for a person: Obama, but Thaksin and Chen."""
    names = (parse_person(spelling) for sighting in person.sightings[:20] for spelling in sighting.spellings())
    used = Counter(name.words[0] for name in names if len(name.words) == 1)
    return used.most_common(1)[0][0] if used else parse_person(person.sightings[-1].name.name).words[-1]
