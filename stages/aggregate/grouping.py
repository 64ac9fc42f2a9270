"""Average-link grouping over a sparse set of pairs."""

from collections.abc import Callable, Iterable

VETO = -1.0  # as a chance, it outweighs a vague account that would bridge two events
WITNESSES = 4  # members that speak for a group


def group_by_chance(
    count: int, pairs: Iterable[tuple[int, int]], chance: Callable[[int, int], float], least: float
) -> list[list[int]]:
    """Join the likeliest pairs first, while the two groups agree as wholes. `chance` takes the lower index first."""
    chances = {pair: chance(*pair) for pair in pairs}

    def vote(one: int, other: int) -> float:
        pair = (one, other) if one < other else (other, one)
        return chances[pair] if pair in chances else chances.setdefault(pair, chance(*pair))

    groups = [[index] for index in range(count)]
    for _, (earlier, later) in sorted([(-odds, pair) for pair, odds in chances.items() if odds >= least]):
        kept, joining = groups[earlier], groups[later]
        if kept is joining:
            continue
        if len(kept) < len(joining):
            kept, joining = joining, kept
        if len(kept) > 1:
            votes = [vote(one, other) for one in _witnesses(kept) for other in _witnesses(joining)]
            if sum(votes) < least * len(votes):
                continue
        kept += joining
        for index in joining:
            groups[index] = kept
    return [sorted(group) for group in {id(group): group for group in groups}.values()]


def _witnesses(group: list[int]) -> list[int]:
    return group[:: (len(group) - 1) // WITNESSES + 1]
