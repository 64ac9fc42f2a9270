"""Tables of scores, as plain rows that a terminal or a page can show."""

from collections.abc import Mapping

from msgspec import Struct

from eval.score import Score


class Table(Struct):
    """The first column names each row. An underscore in a column's heading is a space at which it may break."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    words_only: bool = False

    def holds_words(self, column: int) -> bool:
        """Whether a column is set to the left, as words are, and not to the right, as figures are."""
        return self.words_only or column == 0 or any(row[column][:1].isalpha() for row in self.rows)


def figure(value: float | None) -> str:
    """A measure as it is shown. One that nothing could be counted for is a dash."""
    return "-" if value is None else f"{value:.1f}"


def score_table(title: str, scores: Mapping[str, Score]) -> Table:
    """Precision, recall and F1 of each score, with the number of labels behind it."""
    rows = [[name, *map(figure, (s.precision, s.recall, s.f1)), str(s.wanted)] for name, s in scores.items()]
    return Table(title, ["", "precision", "recall", "F1", "labelled"], rows)
