"""Names and phrases as comparable words."""

import re
import unicodedata
from functools import lru_cache

_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
_PLAIN = str.maketrans(_LETTERS | dict.fromkeys(map(chr, range(0x300, 0x370))) | dict.fromkeys("’‘ʼʻ`", "'"))
_POSSESSIVE = re.compile(r"'s$")
_DOTTED = re.compile(r"\b(?:\w\. ?)+\w\b\.?")
_WORD = re.compile(r"\w+")
_FUNCTION_WORDS = frozenset(
    _WORD.findall(
        "the a an of to in on at for and or by with from as his her their its he she they it him them we i me you our "
        "my who which that this was were is are be been has had have himself herself themselves"
    )
)


def plain_words(text: str) -> list[str]:
    """The words without case, accents, apostrophes or a closing possessive: O’Neíll's gives ["oneill"]."""
    text = text.lower() if text.isascii() else unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN)
    if "'" in text:
        text = _POSSESSIVE.sub("", text).replace("'", "")
    return _WORD.findall(text)


@lru_cache(maxsize=1 << 18)
def name_key(name: str) -> str:
    """One string for the spellings of a name: "the U.S." and "US" give "us". A name without words is its own key."""
    joined = _DOTTED.sub(lambda letters: re.sub("[. ]", "", letters[0]) + " ", name) if "." in name else name
    words = plain_words(joined.replace("&", " and "))
    return " ".join(words[1:] if len(words) > 1 and words[0] == "the" else words) or name


@lru_cache(maxsize=1 << 17)
def stems(phrase: str) -> frozenset[str]:
    """The first five letters of each word that carries meaning, so that "presidency" meets "President"."""
    return frozenset([word[:5] for word in plain_words(phrase) if word not in _FUNCTION_WORDS])
