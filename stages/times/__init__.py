"""Dates of events: read from the text, passed on within an article, settled across reports, found in a background."""

from stages.times.background import date_from_background
from stages.times.identifying import identify_from_background
from stages.times.mentions import date_mentions
from stages.times.related import as_planned, date_from_related
from stages.times.settling import settle

__all__ = [
    "as_planned",
    "date_from_background",
    "date_from_related",
    "date_mentions",
    "identify_from_background",
    "settle",
]
