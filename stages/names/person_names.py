"""The parts of a person's name, and how well two names fit."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from kb.spelling import plain_words

_TITLES = re.compile(
    r"^(?:(?:mr|mrs|ms|miss|dr|prof|professor|sir|dame|rev|reverend|pope|sen|senator|rep|gov|governor|gen|general|lt"
    r"|col|colonel|sgt|sergeant|capt|captain|adm|admiral|vice|deputy|acting|former|president|prime|minister|premier"
    r"|chancellor|secretary|mayor|leader|chairman|chairwoman|judge|justice|officer|detective|inspector)"
    r"\.?[ -]+)+(?=\w)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r""" (?:["“(]([^"”)]+)["”)]|['‘]([^'’]+)['’])(?= )""")
_PARTICLES = frozenset(["al", "el", "bin", "ibn", "van", "von", "der", "den", "de", "del", "da", "di", "dos", "du"])
_SUFFIXES = {"jr": "jr", "jnr": "jr", "junior": "jr", "sr": "sr", "snr": "sr", "ii": "ii", "iii": "iii", "iv": "iv"}
_SOUNDS = str.maketrans("cgqzwfj", "kkksvvy", "aeiouh")
_REPEATED = re.compile(r"(.)\1+")


class PersonName(NamedTuple):
    """A name without its titles and particles."""

    words: tuple[str, ...]
    suffix: str = ""
    nickname: str = ""  # one given in quotation marks


class Fit(IntEnum):
    """What two names say about being one person's."""

    CONFLICT = 0
    POSSIBLE = 1  # the context must decide
    LIKELY = 2


def without_titles(name: str) -> str:
    """The name as it should be shown."""
    return _TITLES.sub("", name)


@lru_cache(maxsize=1 << 18)
def parse_person(name: str) -> PersonName:
    """Take a name apart. It has at least one word."""
    quoted = _QUOTED.search(name)
    words = plain_words(without_titles(_QUOTED.sub("", name) if quoted else name)) or [name]
    is_regnal = len(words) == 2 and words[1].startswith("i")
    suffix = _SUFFIXES[words.pop()] if len(words) > 1 and words[-1] in _SUFFIXES and not is_regnal else ""
    if len(words) == 2 and words[0] in _PARTICLES and (name[:1].islower() or words[0] != "al" or "-" in name):
        del words[0]  # "al-Zaidi" is a bare surname, "Al Zaidi" may not be
    words[1:-1] = [word for word in words[1:-1] if word not in _PARTICLES]
    return PersonName(tuple(words), suffix, "".join(plain_words(quoted[1] or quoted[2])) if quoted else "")


@lru_cache(maxsize=1 << 17)
def sound(word: str) -> str:
    """The consonants that transliterations share: Gaddafi, Qadhafi and Kadafi give the same."""
    return _REPEATED.sub(r"\1", word.replace("ph", "f").translate(_SOUNDS).replace("y", "")) or word


@cache
def _formal_names() -> dict[str, set[str]]:
    formal: dict[str, set[str]] = {}
    for line in Path(__file__).with_name("nicknames.txt").read_text(encoding="utf-8").splitlines():
        name, *nicknames = line.split()
        for nickname in nicknames:
            formal.setdefault(nickname, set()).add(name)
    return formal


def blocks(name: PersonName) -> set[tuple[str, str]]:
    """Keys of which two full names that fit always share one. Middle names stand in for the first and the last."""
    first, *others = name.words
    givens = {first, name.nickname or first, *_formal_names().get(first, ()), *others[:-1]}
    keys = {(sound(given), sound(others[-1])) for given in givens}
    keys |= {("", "".join(name.words)), (first[:4], others[-1])}
    return keys | {(sound(first), sound(middle)) for middle in others[:-1] if len(middle) > 1}


def compare(one: PersonName, other: PersonName) -> Fit:
    """How two names of at least two words fit."""
    suffixes = _suffix_fit(one.suffix, other.suffix)
    if "".join(one.words) == "".join(other.words):
        return suffixes
    short, long = sorted((one.words, other.words), key=len)
    givens = _given_fit(short[0], long[0])
    if one.nickname == other.words[0] or other.nickname == one.words[0]:
        givens = Fit.LIKELY
    fit = min(givens, _middle_fit(short[1:-1], long[1:-1]), _spelling_fit(short[-1], long[-1]))
    if not fit and len(short) < len(long) and _is_clipped(short, long):
        fit = Fit.POSSIBLE
    return min(fit, suffixes)


def _is_clipped(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Álvaro Uribe Vélez drops his second surname, and J. Edgar Hoover his first name."""
    return short == long[-len(short) :] or (short[0] == long[0] and short[-1] == long[-2] and len(short) == 2)


def _suffix_fit(one: str, other: str) -> Fit:
    if one == other:
        return Fit.LIKELY
    return Fit.CONFLICT if (one and other) or "jr" in (one, other) else Fit.POSSIBLE


def _given_fit(one: str, other: str) -> Fit:
    formal = _formal_names()
    if one in formal.get(other, ()) or other in formal.get(one, ()):
        return Fit.LIKELY
    if one != other and (_abbreviates(one, other) or formal.get(one, set()) & formal.get(other, set())):
        return Fit.POSSIBLE
    # An ending often tells a brother from a sister: Mario and Maria, Daniel and Daniela.
    return _spelling_fit(one, other) if one[-1] == other[-1] or {one[-1], other[-1]} == {"i", "y"} else Fit.CONFLICT


def _middle_fit(fewer: tuple[str, ...], more: tuple[str, ...]) -> Fit:
    if fewer and len(fewer[0]) == 1 and not more[0].startswith(fewer[0]):
        return Fit.CONFLICT  # George W. Bush is not George H. W. Bush
    left = iter(more)
    found = all(any(_abbreviates(word, other) or _spelling_fit(word, other) for other in left) for word in fewer)
    return Fit.LIKELY if found else Fit.CONFLICT


def _abbreviates(one: str, other: str) -> bool:
    return one[0] == other[0] and 1 in (len(one), len(other))


def _spelling_fit(one: str, other: str) -> Fit:
    if one == other:
        return Fit.LIKELY
    longest = max(len(one), len(other))
    allowed = (longest - 1) // 3 if longest >= 5 and sound(one) == sound(other) else int(longest >= 8)
    return Fit.POSSIBLE if allowed and Levenshtein.distance(one, other) <= allowed else Fit.CONFLICT
