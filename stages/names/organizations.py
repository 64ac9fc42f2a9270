"""Which names of organisations are one body's."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

from kb.gazetteer import gazetteer
from kb.spelling import name_key
from stages.names.context import Bearer, Context, Sighting, best_known

_LEGAL_FORM = re.compile(
    r"(?: (?:and co|inc|incorporated|corp|corporation|co|ltd|limited|plc|llc|llp|gmbh|ag|sa|nv|fc))+$"
)
_OFFICE = re.compile(r"\b(department|ministry) (?:of|for) (?:the )?(.+)")
_SMALL_WORDS = frozenset(["of", "for", "the", "and", "on", "in", "de"])
# Every country has its own of these, so the name alone does not say which is meant.
_NATIONAL = re.compile(
    r"(?:supreme|high|constitutional|district|federal|appeals?|magistrates) court|court of appeals?|senate|congress"
    r"|parliament|house(?: of (?:representatives|commons))?|national (?:assembly|guard|police)|cabinet|government"
    r"|army|navy|air force|military|coast guard|(?:federal )?police|treasury|central bank|election commission"
    r"|electoral commission|(?:\w+ ){1,2}(?:department|ministry)(?<!police department)(?<!fire department)"
    r"|(?:labou?r|liberal|conservative|green|socialist|communist|national|democratic|(?:social|liberal) democratic"
    r"|peoples|workers|republican) party"
)
_GENERAL_TAIL = re.compile(
    r" (?:group|holdings|company|bank|motors?|airlines|airways|party|industries|systems|computer"
    r"|channel|network)$"
)

_PARTIES = {
    "democrat": "democratic",
    "democratic": "democratic",
    "republican": "republican",
    "dem": "democratic",
    "gop": "republican",
    "conservative": "conservative",
    "tories": "conservative",
    "labour": "labour",
    "labor": "labor",
    "liberal": "liberal",
}

Key = tuple[str, str]  # the name, and its country if it needs one


def link_organizations(context: Context) -> list[Bearer]:
    """Every organisation of the collection."""
    bearers: dict[Key, Bearer] = {}
    stateless: list[tuple[str, str, Sighting]] = []
    for sighting in context.sightings["organization"]:
        name, country = organization_key(sighting.key)
        if country is None:
            stateless.append((name, _country_of(sighting), sighting))
        else:
            _bearer((name, country), bearers).sightings.append(sighting)
    stated: dict[str, dict[str, Bearer]] = defaultdict(dict)
    for (name, country), bearer in bearers.items():
        stated[name][country] = bearer
    # An article about Russia may mean America's Justice Department, so a guessed country yields to context.
    for name, country, sighting in sorted(stateless, key=lambda guess: guess[1] not in stated[guess[0]]):
        known = stated[name].get(country) or context.choose([sighting], best_known(stated[name].values()))
        (known or _bearer((name, country), bearers)).sightings.append(sighting)
    _fold_stray_guesses(bearers, stated, context)
    longer = _longer_names(bearers)
    for key in sorted(bearers, key=lambda key: (-len(key[0]), key)):
        if not key[1] and (rivals := {b: sure for b, sure in longer.get(key[0], {}).items() if b.sightings}):
            _share_out(bearers[key], rivals, context)
    return [bearer for bearer in bearers.values() if bearer.sightings]


def _fold_stray_guesses(bearers: dict[Key, Bearer], stated: dict[str, dict[str, Bearer]], context: Context) -> None:
    """A country that was only guessed, and seldom, yields to a much commoner body of that name in the same company."""
    largest: dict[str, Bearer] = {}
    for (name, country), bearer in sorted(bearers.items(), key=lambda item: -len(item[1].sightings)):
        leader = largest.setdefault(name, bearer)
        is_stray = country not in stated[name] and 4 * len(bearer.sightings) <= len(leader.sightings)
        if is_stray and context.choose(bearer.sightings, [leader]):
            leader.sightings += bearers.pop((name, country)).sightings


def _bearer(key: Key, bearers: dict[Key, Bearer]) -> Bearer:
    return bearers.get(key) or bearers.setdefault(key, Bearer([], key[1]))


@lru_cache(maxsize=1 << 17)
def organization_key(key: str) -> tuple[str, str | None]:
    """A name without its legal form, and the country in it. That is None if the name needs one and gives none."""
    places = gazetteer()
    if party := _PARTIES.get(key) or _PARTIES.get(key.removesuffix("s")):
        return f"{party} party", None
    words = _LEGAL_FORM.sub("", key).split()
    for cut in range(1, min(len(words), 4)):
        before, after = places.main_key(" ".join(words[:cut])), places.main_key(" ".join(words[-cut:]))
        if before in places.country_names:
            rest = _office_last(" ".join(words[cut:]))
            if _NATIONAL.fullmatch(rest):
                return rest, before
            return f"{before if cut > 1 or len(words[0]) < 4 else words[0]} {rest}", ""
        rest, found = re.subn(" of(?: the)?$", "", " ".join(words[:-cut]))
        if found and after in places.country_names and _NATIONAL.fullmatch(_office_last(rest)):
            return _office_last(rest), after
    name = _office_last(" ".join(words))
    return name, None if _NATIONAL.fullmatch(name) else ""


def _office_last(name: str) -> str:
    return _OFFICE.sub(r"\2 \1", name)


def _country_of(sighting: Sighting) -> str:
    """The country that the article puts a body in, or else the one that it is mostly about."""
    votes: Counter[str] = Counter()
    for name, key in zip(sighting.setting.document.entities, sighting.setting.keys, strict=True):
        if name.kind == "place" and (country := gazetteer().country_of(key)):
            votes[country] += 1000 if name.id == sighting.name.part_of else len(name.mentions)
    return votes.most_common(1)[0][0] if votes else ""


def _longer_names(bearers: dict[Key, Bearer]) -> dict[str, dict[Bearer, bool]]:
    """For each short name, the bodies that it may stand for, and whether that is as good as certain."""
    longer: dict[str, dict[Bearer, bool]] = defaultdict(dict)
    for (name, country), bearer in bearers.items():
        if country:
            longer[name][bearer] = False
        if " " not in name:
            continue
        acronyms, stem = _acronyms(name), _GENERAL_TAIL.sub("", name)
        for short in acronyms:
            longer[short][bearer] = False
        if stem != name and not gazetteer().country_of(stem):
            longer[stem][bearer] = False
        sample = bearer.sightings[:10]
        used = Counter(s for sighting in sample for s in dict.fromkeys(sighting.spellings()) if s != sighting.name.name)
        for spelling, count in used.items():
            short = _LEGAL_FORM.sub("", name_key(spelling))
            if short in acronyms or (short == stem != name):
                longer[short][bearer] = True
            elif len(short) < len(name) and (spelling.isupper() or short[:-1] in name) and 3 * count >= len(sample):
                longer[short].setdefault(bearer, False)
    return longer


def _acronyms(name: str) -> tuple[str, ...]:
    words = name.split()
    forms = ("".join(word[0] for word in words), "".join(word[0] for word in words if word not in _SMALL_WORDS))
    return tuple(form for form in forms if len(form) > 1)


def _share_out(short: Bearer, rivals: dict[Bearer, bool], context: Context) -> None:
    """Move the sightings of a short name to the bodies that they stand for."""
    certain = [bearer for bearer, is_certain in rivals.items() if is_certain]
    if not certain and len(rivals) == 1 and short.sightings[0].name.name.isupper():
        certain = [bearer for bearer in rivals if context.choose(bearer.sightings, [short])]
    if len(certain) == 1:
        certain[0].sightings += short.sightings
        short.sightings = []
        return
    # A name far commoner than the longer one is its own body: Taliban is not short for Pakistani Taliban.
    candidates = certain or [bearer for bearer in rivals if 3 * len(bearer.sightings) >= len(short.sightings)]
    candidates, left, moves = best_known(candidates), [], []
    for sighting in short.sightings if candidates else ():
        is_plain = len(rivals) == 1 and len(sighting.key) > 2 and candidates[0].is_in_news(sighting.setting.day)
        if bearer := candidates[0] if is_plain else context.choose([sighting], candidates):
            moves.append((bearer, sighting))
        else:
            left.append(sighting)
    for bearer, sighting in moves:
        bearer.sightings.append(sighting)
    if moves:
        short.sightings = left
