"""Judging dates and order against the key."""

from typing import Literal

from eval.timelines.key import KeyEvent
from kb.dates import NEAR_DAYS, PartialDate
from kb.timelines import EventDate

# vaguer: missing, or true but less exact than the key. unsupported: more exact than the key can confirm.
DateVerdict = Literal["right", "vaguer", "unsupported", "wrong"]


def _are_close_days(one: PartialDate, other: PartialDate) -> bool:
    return bool(one.day and other.day) and abs((one.first - other.first).days) <= NEAR_DAYS


def judge_date(said: EventDate | None, wanted: KeyEvent) -> DateVerdict:
    """How an event's date stands to the key's. A bound alone counts as no date."""
    if said is None or said.value is None:
        return "vaguer"
    if wanted.date is None:
        return "unsupported"
    ours, true = PartialDate.parse(said.value), PartialDate.parse(wanted.date)
    close = _are_close_days(ours, true)
    if ours == true or (close and wanted.approximate):
        return "right"
    if ours.contains(true) or (close and said.approximate):
        return "vaguer"
    return "unsupported" if true.contains(ours) else "wrong"


def is_earlier(one: KeyEvent, other: KeyEvent) -> bool | None:
    """Whether the key puts one event before the other; None if its dates do not tell."""
    if one.date is None or other.date is None:
        return None
    first, second = PartialDate.parse(one.date), PartialDate.parse(other.date)
    if first.overlaps(second) or ((one.approximate or other.approximate) and _are_close_days(first, second)):
        return None
    return first.precedes(second)
