"""The outline of a group of accounts: what most of them say, without any one's slips."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from stages.aggregate.pairs import Outline, wording

SAMPLE = 24
SHARE = 4  # a filler needs one voice for every four that the commonest in its role has


def consensus(members: Sequence[Outline]) -> Outline:
    """One outline for them all, published with the first."""
    if len(members) == 1:
        return members[0]
    members = members[:: len(members) // SAMPLE + 1]
    days = Counter(member.days for member in members)
    dated = min(members, key=lambda member: (member.vagueness == 4, -days[member.days] / (1 + member.vagueness)))
    triggers, sentences = zip(*map(wording, members), strict=True)
    return replace(
        dated,
        account=members[0].account,
        published=members[0].published,
        actors=_agreed([member.actors for member in members]),
        places=_agreed([member.places for member in members]),
        words={role: frozenset(words) for role, words in _agreed([member.words for member in members]).items()},
        people={person for member in members for person in member.people},
        wording=(
            _common(Counter(t for said in triggers for t in said)),
            frozenset(_common(Counter(w for s in sentences for w in s))),
        ),
    )


def _agreed(tables: Sequence[dict[str, set[str]] | dict[str, frozenset[str]]]) -> dict[str, set[str]]:
    votes: dict[str, Counter[str]] = {}
    for table in tables:
        for role, fillers in table.items():
            votes.setdefault(role, Counter()).update(fillers)
    return {role: _common(counts) for role, counts in votes.items()}


def _common(counts: Counter[str]) -> set[str]:
    most = max(counts.values(), default=0)
    return {key for key, count in counts.items() if SHARE * count > most}
