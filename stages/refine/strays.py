"""Doubting participants who slipped into an event. Labelled collections hold too few big events to teach this."""

from kb.accounts import Happening, Part, has_timeline
from kb.spelling import name_key

OUTVOTED = 4  # times as many independent texts for another filler of the role
FEW = 3  # texts; a participant with more than this stands on its own
PERSONAL = ("Defendant", "Person")  # roles in which that is never so: two cases of one day are easily mixed
STRAY = 0.5  # what is left of its confidence


def doubt_strays(happening: Happening) -> None:
    """Lower the confidence in the odd voice of a much-reported role, and in anyone's second role."""
    seen: set[str] = set()
    for part in sorted(happening.parts, key=lambda part: -part.confidence):
        if part.entity and has_timeline(part.entity):
            part.confidence *= STRAY if part.entity.id in seen else 1
            seen.add(part.entity.id)
    if len(happening.accounts) < OUTVOTED:
        return
    voiced = [(len({account.origin for account, _, _ in part.backing}), part) for part in happening.parts]
    leaders = {part.role: (voices, part) for voices, part in sorted(voiced, key=lambda pair: pair[0])}
    for voices, part in voiced:
        most, leader = leaders[part.role]
        # "Trump" beside Donald Trump Jr. is usually the son, however many texts were misread so.
        if most >= OUTVOTED * voices and (
            voices <= FEW or part.role in PERSONAL or not part.entity or _are_kin(part, leader)
        ):
            part.confidence *= STRAY


def _are_kin(part: Part, leader: Part) -> bool:
    return name_key(part.name).split()[-1:] in ([word] for word in name_key(leader.name).split()[1:])
