"""CSV and xlsx, in which an article's words never become a formula."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from kb.errors import NewstrailError
from kb.schema import Schema
from kb.timelines import Timelines
from pipeline.exports.rows import EventRow, ReportRow, event_rows, report_rows

_SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_WIDTHS = {"event": 60, "evidence": 80, "sentence": 90, "participants": 40, "timelines": 28, "when": 20}
_WIDTHS |= {"title": 45, "evidence_title": 45, "outlets": 28}


def as_csv(timelines: Timelines, schema: Schema) -> bytes:
    """A row an event. The byte order mark makes Excel read it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)  # quotes keep a ";" inside its cell where ";" parts cells
    text.write(",".join(EventRow.__annotations__) + writer.dialect.lineterminator)
    writer.writerows(map(_defused, row.values()) for row in event_rows(timelines, schema, unreal=True))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(timelines: Timelines, schema: Schema) -> bytes:
    """A sheet with a row an event, and one with a row for each supporting sentence."""
    import xlsxwriter

    reports = report_rows(timelines, schema)
    if len(reports) > _SHEET_ROWS:
        raise NewstrailError(f"{len(reports):,} sentences do not fit in a sheet; choose fewer names, or CSV")
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        _add_sheet(book, "Events", list(EventRow.__annotations__), event_rows(timelines, schema, unreal=True))
        _add_sheet(book, "Evidence", list(ReportRow.__annotations__), reports)
    return content.getvalue()


def _defused(cell: object) -> object:
    """A spreadsheet takes what follows an apostrophe as text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _add_sheet(book: Any, name: str, columns: list[str], rows: Sequence[Mapping[str, object]]) -> None:
    sheet = book.add_worksheet(name)
    sheet.write_row(0, 0, columns, book.add_format({"bold": True, "bottom": 1}))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)
    for place, column in enumerate(columns):
        sheet.set_column(place, place, _WIDTHS.get(column, max(12, len(column) + 3)))
    for number, row in enumerate(rows, 1):
        for place, cell in enumerate(row.values()):
            if isinstance(cell, int | float):
                sheet.write_number(number, place, cell)
            elif isinstance(cell, str) and cell:
                # XlsxWriter copies a text of the form <r>...</r> into the file as XML.
                sheet.write_string(number, place, f" {cell}" if cell.startswith("<r>") else cell)
