"""Links to other stories, which scraped news keeps inside its text. They tell of other days, and break sentences."""

import re

_LINK_LINE = re.compile(
    r"^\W{0,3}(?:(?:also |must )?(?:read|see|watch)(?: more| also| next)?|now watch|related(?: story| coverage)?|more)"
    r" ?:(?:(?!\w{3}[.!?] )[^\n]){0,250}$",
    re.IGNORECASE | re.MULTILINE,
)
# A pop-up over a name leaves the full name, headlines run on to it, and MORE: "Ann Roe Ann B. RoeRoe quits MORE said".
_NAME_CARD = re.compile(
    r"\b([A-Z][\w'’-]+)(?: [JS]r\.)?( (?:[A-Z(]\S{0,20} ){1,4}\1(?:,? [JS]r\.)?"
    r"(?: ?[A-Z\d$]|['‘“\"](?!s\b))[^\n]{10,600}? MORE)\b"
)


def blank_teasers(text: str) -> str:
    """The text with spaces in their place, so that no offset moves."""
    if " MORE" in text:
        text = _NAME_CARD.sub(lambda card: card[0].removesuffix(card[2]) + " " * len(card[2]), text)
    return _LINK_LINE.sub(lambda line: " " * len(line[0]), text)
