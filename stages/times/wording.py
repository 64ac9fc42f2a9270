"""How an undated mention is worded, and what stands between it and a dated one: features for passing dates on."""

import re

from stages.times.grammar import word_set
from stages.times.scene import Scene

_WORD = re.compile(r"[a-z]+|[,;:(\"“—]")
_CUES = word_set(
    "after before later then earlier previously since when while during following also had was has have is will would"
    " been former once first again recently already subsequently ago originally newly shortly meanwhile the his her a"
)
_LINKS = _CUES | word_set(
    'and but or who which that where with by for from to of in on at over as until said says were , ; : ( — " “'
)
_CUE_REACH = 45  # characters


def cues_before(scene: Scene, index: int) -> set[str]:
    """The telling words that lead up to a mention within its sentence."""
    start = scene.spans[index][0]
    opening = scene.document.sentences[scene.sentences[index]][0] if scene.document.sentences else 0
    words = _WORD.findall(scene.folded, max(opening, start - _CUE_REACH), start)
    cues = {word for word in words if word in _CUES}
    if words and words[-1] in _LINKS:
        cues.add(f"just {words[-1]}")
    return cues


def link_features(scene: Scene, index: int, donor: int) -> list[str]:
    """What joins two mentions in one sentence, or in neighbouring ones."""
    ours, theirs = scene.spans[index], scene.spans[donor]
    distance = scene.sentences[donor] - scene.sentences[index]
    if ours == theirs:
        return ["same trigger"]
    side = "left" if theirs < ours else "right"
    left, right = (theirs[1], ours[0]) if side == "left" else (ours[1], theirs[0])
    if distance:
        opening = scene.document.sentences[max(scene.sentences[index], scene.sentences[donor])][0]
        first = _WORD.search(scene.folded, opening, opening + 20)
        apart = "\n" in scene.document.text[left:right]
        return [f"next door {side} {apart}", f"next door {side} opens {first[0] if first else ''}"]
    words = _WORD.findall(scene.folded, left, min(right, left + 400))
    between = sum([left <= scene.spans[other][0] < right for other in scene.mentions_in[scene.sentences[index]][:24]])
    dates = any(left <= expression.start < right for expression in scene.expressions_in[scene.sentences[index]][:8])
    links = [word for word in words if word in _LINKS]
    return [
        f"linked {side} words {len(words).bit_length()}",
        f"linked {side} triggers {min(between, 2)} dates {dates}",
        f"linked {side} by {' '.join(links) if len(links) < 3 else 'many'}",
        *[f"linked {side} across {word}" for word in set(links)],
    ]
