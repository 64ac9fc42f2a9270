"""Timelines in other programs' formats. Each writer takes the timelines as chosen, and gives the file's bytes."""

from collections.abc import Callable
from enum import StrEnum

from kb.schema import Schema
from kb.timelines import Timelines
from pipeline.exports.ftm import as_ftm
from pipeline.exports.markdown import as_markdown
from pipeline.exports.rows import EventRow, event_rows
from pipeline.exports.tables import as_csv, as_xlsx
from pipeline.exports.timelinejs import as_timelinejs

__all__ = ["SUFFIXES", "WRITERS", "EventRow", "Format", "event_rows"]


class Format(StrEnum):
    """The formats that `export` writes."""

    CSV = "csv"
    XLSX = "xlsx"
    MARKDOWN = "markdown"
    TIMELINEJS = "timelinejs"
    FTM = "ftm"


WRITERS: dict[Format, Callable[[Timelines, Schema], bytes]] = {
    Format.CSV: as_csv,
    Format.XLSX: as_xlsx,
    Format.MARKDOWN: as_markdown,
    Format.TIMELINEJS: as_timelinejs,
    Format.FTM: as_ftm,
}
SUFFIXES = {
    ".csv": Format.CSV,
    ".xlsx": Format.XLSX,
    ".md": Format.MARKDOWN,
    ".json": Format.TIMELINEJS,
    ".jsonl": Format.FTM,
    ".ijson": Format.FTM,
    ".ftm": Format.FTM,
}
