"""A killing may be a fact while who did it is only an accusation. The extractor's one modality cannot say both."""

import re

from msgspec.structs import replace

from kb.accounts import is_labelled
from kb.records import Document, Mention

_CULPRITS = {"Die": "Agent", "Injure": "Agent", "Attack": "Attacker"}
_ACCUSED = re.compile(
    r"\b(?:accus|alleg|suspect|acquit|indict|charged|charges|arrest|detain|wanted\b|den(?:y|ie)|cleared|not guilty"
    r"|on trial|stand trial|questioned|person of interest|in connection|in custody)",
    re.IGNORECASE,
)
_PROVEN = re.compile(r"\b(?:convict|sentenced|confess|admit)|(?<!not )\bguilty", re.IGNORECASE)
_CLEARED = re.compile(r"\b(?:acquit|cleared|not guilty|overturn|quash)", re.IGNORECASE)


def spare_the_accused(document: Document) -> Document:
    """The article, naming nobody as the doer of violence in words that only accuse or clear them."""
    if is_labelled(document) or not any(mention.type in _CULPRITS for mention in document.events):
        return document
    people = {name.id for name in document.entities if name.kind == "person"}
    return replace(document, events=[_spared(mention, people, document) for mention in document.events])


def _spared(mention: Mention, people: set[str], document: Document) -> Mention:
    blamed = [a for a in mention.arguments if a.role == _CULPRITS.get(mention.type) and a.entity in people]
    if not blamed or not mention.trigger or mention.modality != "actual":
        return mention
    places = (mention.trigger[0], *(argument.span[0] for argument in blamed))
    said = " ".join(document.text[a:b] for a, b in document.sentences if any(a <= place < b for place in places))
    if not _ACCUSED.search(said) or (_PROVEN.search(said) and not _CLEARED.search(said)):
        return mention
    return replace(mention, arguments=[argument for argument in mention.arguments if argument not in blamed])
