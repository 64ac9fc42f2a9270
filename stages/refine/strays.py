"""Doubting participants who slipped into an event. Labelled collections hold too few big events to teach this."""

from collections import Counter

from kb.accounts import Cast, Happening, Part, has_timeline
from kb.spelling import name_key

OUTVOTED = 4  # times as many independent texts for another filler of the role
SELDOM, RARELY = 3, 12  # texts that could give a filler, for each one that does
PERSONAL = ("Defendant", "Person")  # roles in which two cases of one day are easily mixed
PERSONALLY_OUTVOTED = 2.5
STRAY = 0.5  # what is left of its confidence


def doubt_strays(happening: Happening, cast: Cast) -> None:
    """Lower the confidence in anyone's second role, and in a filler that most texts pass over.

    Misreadings grow with the number of texts that name someone, so their voices are held against that number.
    """
    seen: set[str] = set()
    for part in sorted(happening.parts, key=lambda part: -len(part.backing) * part.confidence):
        if part.entity and has_timeline(part.entity):
            part.confidence *= STRAY if part.entity.id in seen else 1
            seen.add(part.entity.id)
    texts = {a.origin: a.document.id for a in happening.accounts if a.modality == happening.modality}
    if len(texts) < OUTVOTED:
        return
    naming = Counter(entity for text in texts.values() for entity in {e.id for e in cast.named[text].values()})
    voiced = [(len({account.origin for account, _, _ in part.backing}), part) for part in happening.parts]
    leaders = {part.role: (voices, part) for voices, part in sorted(voiced, key=lambda pair: pair[0])}
    for voices, part in voiced:
        most, leader = leaders[part.role]
        could = naming[part.entity.id] if part.entity and has_timeline(part.entity) else len(texts)
        # "Trump" beside Donald Trump Jr. is usually the son, however many texts were misread so.
        is_outvoted = most >= OUTVOTED * voices and (voices == 1 or could >= SELDOM * voices or _are_kin(part, leader))
        is_mixed_in = part.role in PERSONAL and most >= PERSONALLY_OUTVOTED * voices and could >= 2 * voices
        if is_outvoted or is_mixed_in or could >= RARELY * voices:
            part.confidence *= STRAY


def _are_kin(part: Part, leader: Part) -> bool:
    return name_key(part.name).split()[-1:] in ([word] for word in name_key(leader.name).split()[1:])
