"""Links to other stories, which scraped news keeps inside its text. They tell of other days, and break sentences."""

import re

from kb.records import Span

_LINK_LINE = re.compile(
    r"^\W{0,3}(?:(?:also |must )?(?:read|see|watch)(?: more| also| next)?|now watch|related(?: story| coverage)?|more)"
    r" ?:(?:(?!\w{3}[.!?] )[^\n]){0,250}$",
    re.IGNORECASE | re.MULTILINE,
)
# A pop-up over a name leaves the full name, headlines run on to it, and MORE: "Ann Roe Ann B. RoeRoe quits MORE said".
_CARD = (
    r"\b(?P<last>[A-Z][\w'’-]+)(?: [JS]r\.)?{}"
    r"(?P<card> (?:[A-Z(]\S{{0,20}} ){{1,4}}(?P=last)(?:,? [JS]r\.)?{}[^\n]{{10,600}}? MORE)\b"
)
# A first name is repeated too, so where a space sets the headlines off, the next word must not be.
_NOT_A_FIRST_NAME = r"(?! (?P<next>[A-Z]\S{2})\S{0,20}(?: \S{1,20}){1,4} (?P=next))"
_NAME_CARDS = [
    re.compile(_CARD.format("", r"(?:[A-Z\d$]|['‘“\"](?!s\b))")),
    re.compile(_CARD.format(_NOT_A_FIRST_NAME, r" [A-Z\d$]")),
]


def blank_teasers(text: str) -> str:
    """The text with spaces in their place, so that no offset moves."""
    if " MORE" in text:
        for pattern in _NAME_CARDS:
            text = pattern.sub(lambda found: found[0].removesuffix(found["card"]) + " " * len(found["card"]), text)
    return _LINK_LINE.sub(lambda line: " " * len(line[0]), text)


def spelling_at(text: str, span: Span) -> str:
    """A name as it is written there, without a pop-up that stands inside it, as one may before "Jr."."""
    written = text[span[0] : span[1]]
    return " ".join(blank_teasers(written).split()) if " MORE" in written else written
