"""What a sentence says of two events' order: "quit two days after the meeting"."""

import re

from msgspec import Struct
from msgspec.structs import replace

from kb.records import Span
from stages.times.expressions import fold
from stages.times.grammar import OFFSET, Meaning, meaning_of

_CONNECTIVE = re.compile(
    rf"\b(?:(?P<offset>{OFFSET})|(?P<soon>shortly|soon|immediately|just|right|minutes|moments) (?:after|before)"
    r"|after|following|since|before|ahead of|prior to)\b"
)
_FIRST = re.compile(r"(?:before|ahead of|prior to)$")
# Beyond one of these, the words belong to another clause.
_BREAK = re.compile(r"[,;:()\"“”—]|\b(?:said|says|told|that|which|who|when|while|but|if|because|after|before|since)\b")
_ELSEWHERE = re.compile(r"\b(?:and|or|for|over|about|into|anniversary|news|reports?)\b")  # "after news of the raid"
_GOVERNED = re.compile(r"\b(?:of|for|with|over|to)(?: \S+){0,4} $")  # in "convicted of murder after", not the murder
_LENGTH = re.compile(r"\b(?:for|to|of|by)(?: \w+){0,2} $")  # "jailed for about a year after" counts nothing
_HEDGE = re.compile(r"(?:, ?)?(?:just|only|about|nearly|almost)? ?$")
_MAIN_WORDS, _OTHER_WORDS = 10, 6  # the most words between each trigger and the connective
_SOON = Meaning("some offset", unit="day", shift=3)


class Relation(Struct, frozen=True):
    """Two triggers in order of time. `gap` leads from the earlier to the later, if the sentence gives one."""

    earlier: Span
    later: Span
    gap: Meaning | None
    words: str


def relations(sentence: str, triggers: list[Span]) -> list[Relation]:
    """The orders that a sentence states. `triggers` are in order, and count in the sentence."""
    text, found = fold(sentence), []
    for match in _CONNECTIVE.finditer(text):
        following = [span for span in triggers if span[0] >= match.end()]
        if not following or not _is_close(text[match.end() : following[0][0]], _OTHER_WORDS):
            continue
        other = following[0]
        if _ELSEWHERE.search(text, match.end(), other[0]) or not (main := _main(text, match, other, triggers)):
            continue
        gap = _SOON if match["soon"] else None
        if match["offset"] and not _LENGTH.search(text, 0, match.start()):
            gap = meaning_of("offset", match["offset"])
        earlier, later = (main, other) if _FIRST.search(match[0]) else (other, main)
        found.append(
            Relation(earlier, later, gap and replace(gap, shift=abs(gap.shift)), sentence[slice(*match.span())])
        )
    return found


def _main(text: str, connective: re.Match[str], other: Span, triggers: list[Span]) -> Span | None:
    """The event that the connective places: the one just before it, or after the comma if it opens the sentence."""
    if len(text[: connective.start()].split()) <= 1 and triggers[0] == other:
        comma = text.find(",", other[1])
        main = next((span for span in triggers if span[0] > comma > 0), None)
        return main if main and _is_close(text[comma + 1 : main[0]], _MAIN_WORDS) else None
    main = next((span for span in reversed(triggers) if span[1] <= connective.start()), None)
    if main is None or (_GOVERNED.search(text, 0, main[0]) and not text.endswith("ed", 0, main[1])):
        return None
    return main if _is_close(_HEDGE.sub("", text[main[1] : connective.start()]), _MAIN_WORDS) else None


def _is_close(between: str, most: int) -> bool:
    return len(between.split()) <= most and not _BREAK.search(between)
