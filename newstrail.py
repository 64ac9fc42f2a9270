"""Dated, sourced timelines of people and organisations from English news. See docs/api.md."""

from kb.errors import NewstrailError
from kb.records import Document, Skipped
from kb.timelines import Event, EventDate, Timeline
from pipeline.api import Result, extract, load, run
from pipeline.readers import ReadOptions

__all__ = [
    "Document",
    "Event",
    "EventDate",
    "NewstrailError",
    "ReadOptions",
    "Result",
    "Skipped",
    "Timeline",
    "extract",
    "load",
    "run",
]
