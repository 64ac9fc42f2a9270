"""Ways of pairing what was said with what was wanted."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from scipy.optimize import linear_sum_assignment

from kb.records import Document, Span

A = TypeVar("A")
B = TypeVar("B")
Gain = TypeVar("Gain", int, float)


def overlap(first: Span, second: Span) -> bool:
    """Whether two spans share a character."""
    return max(first[0], second[0]) < min(first[1], second[1])


def best_total(wanted: Sequence[A], said: Sequence[B], gain: Callable[[A, B], Gain]) -> Gain:
    """The highest sum of gains over all one-to-one pairings."""
    if not wanted or not said:
        return 0
    gains = [[gain(one, other) for other in said] for one in wanted]
    rows, columns = linear_sum_assignment(gains, maximize=True)
    return sum(gains[row][column] for row, column in zip(rows, columns, strict=True))


def paired(gold: Sequence[Document], predicted: Sequence[Document]) -> Iterator[tuple[Document, Document]]:
    """Each labelled article with its prediction, found by text or id. One with none gets an empty prediction."""
    by_both = {(document.id, document.text): document for document in predicted}
    by_text = {document.text: document for document in predicted}
    by_id = {document.id: document for document in predicted}
    for labelled in gold:
        found = by_both.get((labelled.id, labelled.text)) or by_text.get(labelled.text) or by_id.get(labelled.id)
        yield labelled, found or Document(labelled.id, labelled.text, [], [], [])
