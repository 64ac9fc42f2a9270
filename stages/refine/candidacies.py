"""Political news names many people near "campaign" and "election", and the extractor makes candidates of them."""

import re

from msgspec.structs import replace

from kb.records import Argument, Document, Mention
from stages.refine.mending import mend_mentions

_NOUNS = {"Run-For-Office": ("campaign", "campaigns"), "Elect": ("election", "elections")}
_OWN = re.compile(r"(?:['’]s?)? (?:(?!(?:the|and|a|to|for|of|on|in) )[a-z\d][\w-]* ){0,3}")  # her failed 2016 ...
_STOOD = re.compile(
    r"\b(?:won|wins?|winn|victor|elected|re-?elect|defeat|beat|candida|ran|runs?|running|launch|bid\b|own\b)", re.I
)
_REACH = 80  # characters on each side of the two


def check_candidates(document: Document) -> Document:
    """The article, keeping as a candidate or winner only someone whose campaign it is, or who is said to stand."""
    return mend_mentions(document, _NOUNS, _checked)


def _checked(mention: Mention, text: str) -> Mention:
    if not mention.trigger or text[slice(*mention.trigger)].lower() not in _NOUNS[mention.type]:
        return mention
    start, end = mention.trigger

    def is_meant(argument: Argument) -> bool:
        first, last = max(min(start, argument.span[0]) - _REACH, 0), max(end, argument.span[1]) + _REACH
        return bool(_OWN.fullmatch(text, argument.span[1], start) or _STOOD.search(text, first, last))

    return replace(mention, arguments=[a for a in mention.arguments if a.role != "Person" or is_meant(a)])
