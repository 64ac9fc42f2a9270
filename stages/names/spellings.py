"""Whether two spellings in one article can name the same entity."""

from collections.abc import Callable
from functools import lru_cache

from rapidfuzz.distance import OSA

from kb.gazetteer import gazetteer
from kb.records import Kind
from kb.spelling import name_key, stems
from stages.names.organizations import organization_key
from stages.names.person_names import PersonName, compare, parse_person


@lru_cache(maxsize=1 << 17)
def can_be(kind: Kind, short: str, full: str) -> bool:
    """Whether `short` may stand for `full`."""
    return _TESTS[kind](short, full)


def _same_person(short: str, full: str) -> bool:
    one, other = parse_person(short), parse_person(full)
    if one.suffix == "jr" != other.suffix:
        return False
    if one.words == other.words and len(one.words) > 1:
        return {one.suffix, other.suffix} not in ({"jr", "sr"}, {"jr", ""})
    if len(other.words) > 1:
        whole = one.words if len(one.words) > 1 else (*one.words, other.words[-1])  # Bob, for Robert
        if compare(PersonName(whole, "", one.nickname), other._replace(suffix="")):
            return True
    letters = "".join(one.words)
    is_part = all(any(_is_slip(word, known) for known in (*other.words, other.nickname)) for word in one.words)
    return is_part or (len(letters) > 3 and letters in "".join(other.words))


def _is_slip(word: str, known: str) -> bool:
    return word == known or len(word) == 1 or (len(word) > 4 and OSA.distance(word, known) <= len(word) // 5)


def _same_organization(short: str, full: str) -> bool:
    (one, country), (other, _) = organization_key(name_key(short)), organization_key(name_key(full))
    if one == other or _is_acronym(short, full):
        return True
    if country is None:  # the House is not short for the White House
        return other.startswith(one) or (other.endswith(one) and one != "house")
    return stems(one) <= stems(full) | stems(other) or one.replace(" ", "") == other.replace(" ", "")


def _same_place(short: str, full: str) -> bool:
    places = gazetteer()
    one, other = places.main_key(name_key(short)), places.main_key(name_key(full))
    if one == other or _is_acronym(short, full):
        return True
    return not (one in places.country_names and other in places.country_names) and stems(one) <= stems(other)


def _is_acronym(short: str, full: str) -> bool:
    """Its letters stand in the full name in order, and most begin a word: NASA, but also ECOWAS."""
    letters, name = name_key(short).replace(" ", ""), name_key(full)
    if len(letters) > 7 or not (short.isupper() or len(letters) < 5):
        return False
    rest, initials = iter(name), {word[0] for word in name.split()}
    return all(letter in rest for letter in letters) and 2 * sum(letter in initials for letter in letters) > len(
        letters
    )


_TESTS: dict[Kind, Callable[[str, str], bool]] = {
    "person": _same_person,
    "organization": _same_organization,
    "place": _same_place,
}
