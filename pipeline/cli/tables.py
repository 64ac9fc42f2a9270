"""Printing tables of scores."""

from collections.abc import Iterable

from eval.tables import Table
from pipeline.cli.console import printable

_UNLIMITED = 1_000


def print_tables(tables: Iterable[Table]) -> None:
    """Print each table. In a narrow terminal a closing column of words wraps, and no figure is ever shortened."""
    from rich import box
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    for table in tables:
        last = len(table.columns) - 1
        shown = RichTable(box=box.SIMPLE_HEAD, pad_edge=False)
        for number, column in enumerate(table.columns):
            heading = Text(printable(column).replace("_", "\n"))
            shown.add_column(heading, justify="left" if table.holds_words(number) else "right", no_wrap=number < last)
        for row in table.rows:
            shown.add_row(*(Text(printable(cell)) for cell in row))
        console = Console(width=max(Console().width, 72) if table.holds_words(last) else _UNLIMITED)
        console.print(Text(table.title, style="bold"), shown)
