"""Dates of events: read from the text, passed on within an article, settled across reports, found in a background."""

from stages.times.background import date_from_background
from stages.times.mentions import date_mentions
from stages.times.settling import settle

__all__ = ["date_from_background", "date_mentions", "settle"]
