"""Finding a timeline by a name that may be short or misspelt."""

from collections.abc import Sequence

from kb.errors import NewstrailError
from kb.spelling import name_key
from kb.timelines import Timeline


def find_timelines(timelines: Sequence[Timeline], name: str) -> list[Timeline]:
    """The timelines that a name or an id may mean, the likeliest first. Spelling is forgiven only if nothing fits."""
    if by_id := [timeline for timeline in timelines if timeline.entity.id == name]:
        return by_id
    asked = _words(name)
    if not asked:
        return []
    names = [(t, _words(one)) for t in timelines for one in dict.fromkeys([t.entity.name, *t.entity.aliases])]
    fitting = [(timeline, words) for timeline, words in names if all(word in words for word in asked)]
    # A bare surname means its most salient bearer, even if some stray entity has just that name.
    fitting.sort(key=lambda pair: len(asked) > 1 and pair[1] != asked)
    found = [timeline for timeline, _ in fitting] or _misspelt(asked, names)
    return list({timeline.entity.id: timeline for timeline in found}.values())


def find_timeline(timelines: Sequence[Timeline], name: str) -> Timeline:
    """The timeline that a name most likely means. If there is none, the error offers names that share a word."""
    if found := find_timelines(timelines, name):
        return found[0]
    asked = set(_words(name))
    near = [timeline.entity.name for timeline in timelines if asked.intersection(_words(timeline.entity.name))]
    hint = f"; there are timelines for {', '.join(near[:5])}" if near else ""
    raise NewstrailError(f'no person or organisation named "{name}" has a timeline{hint}')


def _words(name: str) -> list[str]:
    """A name's words without case, accents or punctuation."""
    return name_key(name).split()


def _misspelt(asked: list[str], names: list[tuple[Timeline, list[str]]]) -> list[Timeline]:
    """Every word asked for must be near a word of the name, so that one relative is not taken for another."""
    from rapidfuzz.distance import OSA

    vocabulary = {word for _, words in names for word in words}
    slips = [
        {word: count for word in vocabulary if (count := OSA.distance(one, word, score_cutoff=most)) <= most}
        for one in asked
        for most in [(len(one) >= 4) + (len(one) >= 7)]
    ]
    scored = [
        (sum(min(near[word] for word in words if word in near) for near in slips), timeline)
        for timeline, words in names
        if not any(near.keys().isdisjoint(words) for near in slips)
    ]
    return [timeline for _, timeline in sorted(scored, key=lambda pair: pair[0])]
