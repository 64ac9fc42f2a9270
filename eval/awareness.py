"""Temporal awareness (UzZaman and Allen 2011), as SemEval-2015 Task 4 applies it to timelines."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import networkx

from eval.score import Score


class Row(NamedTuple):
    """An event of a timeline. Rows of equal position are simultaneous; position 0 is outside the order."""

    position: int
    anchor: str
    mentions: tuple[str, ...]


class _Link(NamedTuple):
    first: str
    second: str
    simultaneous: bool  # otherwise the first is before the second


def _links(rows: Sequence[Row]) -> Iterator[_Link]:
    placed = [(row, mention) for row in sorted(rows) if row.position for mention in row.mentions]
    yield from (_Link(mention, row.anchor, True) for row, mention in placed)
    for (row, mention), (next_row, next_mention) in pairwise(placed):
        yield _Link(mention, next_mention, row.position == next_row.position)


class _Order:
    """A timeline as a graph whose edges mean "no later than", and the links that neither repeat nor contradict it."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._graph = networkx.DiGraph()
        self.reduced: list[_Link] = []
        for link in _links(rows):
            if not self._reaches(link.first, link.second) and not self._reaches(link.second, link.first):
                self.reduced.append(link)
                self._graph.add_edge(link.first, link.second)
                if link.simultaneous:
                    self._graph.add_edge(link.second, link.first)

    def implies(self, link: _Link) -> bool:
        return self._reaches(link.first, link.second) and self._reaches(link.second, link.first) == link.simultaneous

    def _reaches(self, start: str, end: str) -> bool:
        known = start in self._graph and end in self._graph
        return start == end or (known and networkx.has_path(self._graph, start, end))


def score_awareness(gold: Sequence[Row], answer: Sequence[Row]) -> tuple[Score, Score]:
    """One score whose precision counts, and one whose recall does: each side's reduced links that the other implies."""
    true, said = _Order(gold), _Order(answer)
    return (
        Score(right=sum(map(true.implies, said.reduced)), said=len(said.reduced)),
        Score(right=sum(map(said.implies, true.reduced)), wanted=len(true.reduced)),
    )
