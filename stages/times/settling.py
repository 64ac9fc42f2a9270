"""Choosing one date for an event from the claims of its reports."""

from collections.abc import Iterable

from kb.dates import days_apart, window
from kb.timelines import EventDate


def settle(claims: Iterable[EventDate | None]) -> tuple[EventDate | None, list[EventDate]]:
    """The best supported date, and the claims that contradict it."""
    ranked = sorted(
        filter(None, claims),
        key=lambda claim: (not claim.value, claim.approximate, -claim.confidence, window(claim), claim.document or ""),
    )
    if not ranked:
        return None, []
    return ranked[0], [claim for claim in ranked if claim.value and days_apart(claim, ranked[0])]
