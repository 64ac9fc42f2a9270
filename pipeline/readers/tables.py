"""CSV, TSV, Excel and Parquet: an article to a row."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import Any

from pipeline.readers import limits
from pipeline.readers.clutter import OwnOutput, is_export
from pipeline.readers.drafts import Fault, Item, Unreadable
from pipeline.readers.fields import Record, drafts_of, missing_field, roles_of
from pipeline.readers.options import ReadOptions
from pipeline.readers.source import Budget, Source

Row = tuple[str, Sequence[Any]]  # where it is, and its cells

_TITLE_ROWS = 50  # that may stand above the header
_SHEET_ROWS = 1 << 20


def read_delimited(source: Source) -> Iterator[Item]:
    """CSV and its kin, streamed."""
    return _read_rows(_delimited_rows(source, _best_delimiter(source)[1]), source.options)


def is_table(source: Source) -> bool:
    """Whether a file that is named as plain text begins with a table's header."""
    return _best_delimiter(source, looked_at=1)[0] > 1


def _best_delimiter(source: Source, looked_at: int = 4 * _TITLE_ROWS) -> tuple[int, str]:
    """How many roles the header fills, and the delimiter under which it fills most."""
    lines = [line[:5_000] for line in islice(io.StringIO(source.opening[:200_000], newline=None), looked_at)]

    def fit(delimiter: str) -> tuple[int, int]:
        rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
        filled = [row for row in rows if any(row)][:_TITLE_ROWS]
        return max((_roles_filled(row, source.options) for row in filled), default=0), len(filled[0] if filled else ())

    return max(((*fit(delimiter), delimiter) for delimiter in ",\t;|"), key=lambda fitted: fitted[:2])[::2]


def read_workbook(file: Any, source: Source) -> Iterator[Item]:
    """Every sheet of an .xlsx file that has a column of text."""
    import warnings

    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles and other things that we do not read
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
    refusals = []
    for sheet in sheets:
        try:
            rows = _sheet_rows(sheet, f"sheet {sheet.title}, " if len(sheets) > 1 else "", source.budget)
            yield from _read_rows(rows, source.options)
        except _NoHeader as refusal:
            refusals.append(refusal)
    if len(refusals) == len(sheets):
        raise refusals[0]


def read_parquet(source: Source) -> Iterator[Item]:
    """A Parquet file, streamed."""
    from pyarrow import parquet

    file = parquet.ParquetFile(source.seekable())
    source.budget.check(sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups)))

    def records() -> Iterator[Record]:
        numbers = count(1)
        for batch in file.iter_batches(batch_size=32, use_threads=False):
            source.budget.spend(batch.nbytes)
            yield from ((f"row {next(numbers)}", row) for row in batch.to_pylist())

    return drafts_of(records(), source.options)


class _NoHeader(Unreadable):
    """No row names a column of text."""


def _read_rows(rows: Iterable[Row | Fault], options: ReadOptions) -> Iterator[Item]:
    filled = (row for row in rows if isinstance(row, Fault) or any(_names(row[1])))
    top = list(islice(filled, _TITLE_ROWS))
    if top and not isinstance(top[0], Fault) and is_export(_names(top[0][1])[0]):
        raise OwnOutput
    fits = [0 if isinstance(row, Fault) else _roles_filled(row[1], options) for row in top]
    if not any(fits):
        widest = max((_names(row[1]) for row in top if not isinstance(row, Fault)), key=len, default=())
        raise _NoHeader(missing_field(widest, options) if widest else "an empty table")
    header = top[start := fits.index(max(fits))]
    assert not isinstance(header, Fault)
    return drafts_of(_records(_names(header[1]), chain(top[start + 1 :], filled), options), options)


def _names(cells: Sequence[Any]) -> tuple[str, ...]:
    return tuple("" if cell is None else str(cell)[:80].strip() for cell in cells)


def _roles_filled(cells: Sequence[Any], options: ReadOptions) -> int:
    roles = roles_of(_names(cells), options)
    return sum(map(bool, roles.values())) if roles["text"] else 0


def _records(header: tuple[str, ...], rows: Iterable[Row | Fault], options: ReadOptions) -> Iterator[Record | Fault]:
    if reason := missing_field(header, options):
        raise Unreadable(reason)
    columns = {name: header.index(name) for name in dict.fromkeys(chain(*roles_of(header, options).values()))}
    for row in rows:
        if isinstance(row, Fault):
            yield row
            continue
        where, cells = row
        shown = _names(cells)
        if shown == header or (shown[0].startswith("# ") and not any(shown[1:])):
            continue  # the header again, where files were joined, or a comment
        if isinstance(cells, list) and any(shown[len(header) :]):
            yield Fault(
                where, f"{len(cells)} fields, but the header has {len(header)}; text with delimiters needs quotes"
            )
        else:
            yield where, {name: cells[at] if at < len(cells) else None for name, at in columns.items()}


def _delimited_rows(source: Source, delimiter: str) -> Iterator[Row | Fault]:
    """The rows as lists. A stray quotation mark costs its own line, and not the lines that it would swallow."""
    csv.field_size_limit(limits.LINE_CHARS)
    lines = enumerate(source.lines(), 1)
    again: deque[tuple[int, str | None]] = deque()
    taken: list[tuple[int, str | None]] = []
    reread = 0

    def feed() -> Iterator[str]:
        while numbered := (again.popleft() if again else next(lines, None)):
            taken.append(numbered)
            if numbered[1] is None:
                raise csv.Error
            yield numbered[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield f"line {taken[0][0]}", cells
                taken.clear()
            return
        except csv.Error:
            (number, line), *swallowed = taken
            again.extendleft(reversed(swallowed))
            taken.clear()
            reread += sum(100 + len(text or "") for _, text in swallowed)
        if reread > 4 * limits.LINE_CHARS:
            raise Unreadable(f"from line {number} on, too many quotation marks are not closed")
        if line is None:
            yield Fault(f"line {number}", f"longer than {limits.LINE_CHARS // limits.MB} MB")
        elif delimiter == "\t":  # such files are often written with no quoting at all
            yield f"line {number}", line.rstrip("\n").split("\t")
        else:
            yield Fault(f"line {number}", 'a quotation mark is not closed, or not doubled ("") inside a field')


def _sheet_rows(sheet: Any, prefix: str, budget: Budget) -> Iterator[Row]:
    """The rows as tuples."""
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # the size that a file declares is often wrong
    cells = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells += len(row)
        if cells > limits.SHEET_CELLS or number > _SHEET_ROWS:
            raise Unreadable(f"a sheet has more than {limits.SHEET_CELLS:,} cells or {_SHEET_ROWS:,} rows")
        if row:
            budget.spend(sum(len(cell) for cell in row if isinstance(cell, str)))  # cells can share one long text
            yield f"{prefix}row {number}", tuple(unescape(cell) if isinstance(cell, str) else cell for cell in row)
