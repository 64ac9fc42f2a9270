"""Words beside a trigger that reverse it. The extractor misses some, and each miss would brand someone falsely."""

import re

from msgspec.structs import replace

from kb.records import Document, Mention, Modality
from stages.refine.mending import mend_mentions

REACH = 60  # characters on each side of the trigger
# In each pattern the trigger stands between < and >. None drops the mention: a plea of not guilty is no event here.
_CUES: dict[str, tuple[tuple[str, Modality | None], ...]] = {
    "Convict": (
        (r"\bnot[ -]<guilty>|\b(?:not[ -]guilty|innocent) <plea|<ple\w+> (?:not[ -]guilty|innocen)", None),
        (r"\bif (?:\w+ ){0,3}<", "maybe"),
    ),
    "End-Position": (  # a photo's caption
        (
            r"<(?:depart|leav|left|exit)\w*> (?:[\w.’']+ ){0,7}(?:court ?(?:house|room)|(?:district|federal) court)\b",
            None,
        ),
    ),
    # Whoever runs another's campaign is its manager.
    "Run-For-Office": ((r"<r[au]n\w*> (?:(?!for )[\w.]+ ){0,3}\w+['’]s (?:\w+ ){0,2}campaign", None),),
    "Sentence": (
        (r"\b(?:faces?|facing|maximum|possible|potential|carr(?:y|ies))\b[^.,;]*<", "maybe"),
        (r"> is the maximum|> of up to", "maybe"),
    ),
    "Trial": (
        (r"\b(?:await\w*|pending|upcoming) (?:\w+ ){0,2}<|> (?:has been|is) (?:set|scheduled|slated|due)\b", "plan"),
    ),
    "Release": (
        (r"\bwhile (?:\w+ ){0,3}on <", None),
        (r"\b(?:revo[kc]|den[iy]|refus)\w+ (?:\S+ ){0,3}<bail>|<bail> (?:\w+ ){0,2}(?:revoked|denied|refused)", "not"),
        (r"\b(?:revok\w+|terms of|conditions? of)\b[^.,;]*<releas", None),
    ),
}
_PATTERNS = {kind: [(re.compile(cue, re.IGNORECASE), verdict) for cue, verdict in cues] for kind, cues in _CUES.items()}


def heed_cues(document: Document) -> Document:
    """The article, with no event left standing as a fact against such words."""
    return mend_mentions(document, _PATTERNS, _heeded)


def _heeded(mention: Mention, text: str) -> Mention | None:
    if not mention.trigger or mention.modality != "actual":
        return mention
    start, end = mention.trigger
    marked = f"{text[max(start - REACH, 0) : start]}<{text[start:end]}>{text[end : end + REACH]}"
    for pattern, verdict in _PATTERNS[mention.type]:
        if pattern.search(marked):
            return replace(mention, id=f"{mention.id} {verdict}", modality=verdict) if verdict else None
    return mention
