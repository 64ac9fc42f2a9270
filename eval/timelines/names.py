"""Whether a name in the output is one in the key. These rules are the judge's own, apart from the stage they judge."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=1 << 16)
def _words(name: str) -> tuple[str, ...]:
    letters = (c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"\w+", "".join(letters)))


def _ends(name: str) -> tuple[str, ...]:
    words = _words(name)
    return words if len(words) < 3 else (words[0], words[-1])


def is_same_name(name: str, spellings: Iterable[str]) -> bool:
    """Whether the name is one of the spellings, but for case, accents and middle names."""
    return any(_ends(name) == _ends(spelling) for spelling in spellings)


def is_partial_name(name: str, spellings: Iterable[str]) -> bool:
    """Whether the words of the name lie within a spelling, or those of a spelling within the name."""
    said = set(_words(name))
    return any(said and words and (said <= words or words <= said) for words in (set(_words(s)) for s in spellings))
