"""Precision, recall and F1 from counts."""

from collections.abc import Set

from msgspec import Struct


def percent(part: float, whole: float) -> float:
    """A share in percent; 0 when there is nothing to share."""
    return 100 * part / whole if whole else 0.0


class Score(Struct, frozen=True):
    """`right` answers out of those `said`, against those `wanted`. Adding scores micro-averages them."""

    right: int = 0
    said: int = 0
    wanted: int = 0

    @classmethod
    def of(cls, wanted: Set[object], said: Set[object]) -> "Score":
        """Compare two sets of answers."""
        return cls(len(wanted & said), len(said), len(wanted))

    def __add__(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.said + other.said, self.wanted + other.wanted)

    @property
    def precision(self) -> float:
        return percent(self.right, self.said)

    @property
    def recall(self) -> float:
        return percent(self.right, self.wanted)

    @property
    def f1(self) -> float:
        return percent(2 * self.right, self.said + self.wanted)

    def figures(self) -> dict[str, float]:
        """The rounded measures and their counts, for JSON."""
        rates = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        counts = {"right": self.right, "said": self.said, "wanted": self.wanted}
        return {**{name: round(rate, 1) for name, rate in rates.items()}, **counts}
