"""A second pass round much-reported events, whose many partial reports need not resemble one another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from stages.aggregate.pairs import Outline, wording

MUCH_REPORTED = 4  # accounts
FAME = 0.25  # a vague report is likelier to be of a much-reported event: its odds grow by the size to this power
SEASON = 180  # days
RIVALS = 4  # much-reported events of one type, actor and season that a group is compared with
SAMPLE = 24  # accounts that speak for a group
SHARE = 4  # a filler needs one voice for every four that the commonest in its role has


def gather_round_famous(
    groups: list[list[int]], outlines: Sequence[Outline], chance: Callable[[Outline, Outline], float]
) -> list[list[int]]:
    """Let each group join a larger, much-reported one that is likelier than all the alternatives together."""
    big = (outlines[index] for group in groups if len(group) >= MUCH_REPORTED for index in group[:MUCH_REPORTED])
    famous = {(outline.account.type, person) for outline in big for person in outline.people}
    wholes: dict[int, Outline] = {}
    largest: dict[tuple[str, str, int], list[int]] = defaultdict(list)
    groups = [list(group) for group in groups]
    for number in sorted(range(len(groups)), key=lambda number: -len(groups[number])):
        group, first = groups[number], outlines[groups[number][0]]
        if not any((first.account.type, person) in famous for person in first.people):
            continue
        whole = wholes[number] = _consensus([outlines[index] for index in group])
        keys = [(first.account.type, actor, (first.published or 0) // SEASON) for actor in whole.everyone()]
        near = [(kind, actor, season + step) for kind, actor, season in keys for step in (-2, -1, 0, 1)]
        odds = {}
        for rival in sorted({rival for key in near for rival in largest.get(key, ())}):
            same = max(chance(wholes[min(rival, number)], wholes[max(rival, number)]), 0)
            odds[rival] = same / max(1 - same, 0.01) * len(groups[rival]) ** FAME
        if odds and 2 * max(odds.values()) > 1 + sum(odds.values()):
            groups[max(odds, key=odds.__getitem__)] += group
            groups[number] = []
        elif len(group) >= MUCH_REPORTED:
            for key in keys:
                largest[key] = [*largest[key], number][:RIVALS]
    return sorted(sorted(group) for group in groups if group)


def _consensus(members: Sequence[Outline]) -> Outline:
    """What most of the accounts say, without any one's slips, as if published with the first."""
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
