"""Choosing one date for an event from the claims of its reports."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from kb.dates import Days, window
from kb.timelines import EventDate

# A date that is guessed from the day of publication is worth far less than one that a source states.
_WEIGHTS = {"correction": 1000.0, "stated": 1.0, "same article": 0.6, "related news": 0.6, "background": 0.6}
_INFERRED = 0.5
_GUESS = 0.3
_SHARPENS = 0.7  # the least confidence at which a claim makes a better supported one more exact
_STILL_NEWS = 30  # days for which follow-up articles may go on treating an event as fresh


def settle(claims: Iterable[EventDate | None]) -> tuple[EventDate | None, list[EventDate]]:
    """The best supported date, and the sources' claims that contradict it. The order of the claims is of no account."""
    made = set(filter(None, claims))
    if len(made) < 2:
        return next(iter(made), None), []
    ranked = sorted(made, key=_rank)
    dated = [claim for claim in ranked if claim.value]
    if not dated:
        return _tightest_bounds(ranked), []
    support = _support(ranked)
    leader = max(dated, key=lambda claim: support[window(claim)])
    best = _most_exact(leader, dated, support)
    if best.basis == "stated" and len({claim.document for claim in dated}) == 1 < len({c.document for c in ranked}):
        best = replace(best, basis="related news")  # every other report owes its date to this one
    contrary = {
        (claim.value, claim.document): claim
        for claim in reversed(dated)
        if claim.basis != "near publication" and not _meet(window(claim), window(best))
    }
    return best, sorted(contrary.values(), key=_rank)


def _weight(claim: EventDate) -> float:
    weight = _WEIGHTS.get(claim.basis, _GUESS) if claim.value else _GUESS
    return claim.confidence**2 * (min(weight, _INFERRED) if claim.approximate else weight)


def _rank(claim: EventDate) -> tuple[object, ...]:
    """Stated claims first. Among guesses the earliest, since later articles go on calling the same news fresh."""
    guessed = claim.basis == "near publication"
    return guessed, claim.approximate, 0 if guessed else -_weight(claim), window(claim), repr(claim)


def _meet(one: Days, other: Days) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def _support(ranked: list[EventDate]) -> dict[Days, float]:
    """For each claimed period, the weight of the articles that agree with it. An article has one vote for each."""
    votes: dict[tuple[Days, bool], float] = {}
    for claim in {(c.document, c.value, c.before, c.after): c for c in reversed(ranked)}.values():
        key = window(claim), claim.basis == "near publication" and bool(claim.value)
        votes[key] = votes.get(key, 0.0) + _weight(claim)
    support = {}
    for period in {window(claim) for claim in ranked if claim.value}:
        stated = sum(weight for (days, guess), weight in votes.items() if not guess and _meet(period, days))
        # However many articles call an event fresh, they are not that many witnesses to its date.
        since = period[0], period[1] + _STILL_NEWS
        fresh = sum(weight for (days, guess), weight in votes.items() if guess and _meet(since, days))
        support[period] = round(stated + math.sqrt(fresh), 6)
    return support


def _most_exact(leader: EventDate, dated: list[EventDate], support: dict[Days, float]) -> EventDate:
    """The leader, or a claim that agrees with it and says more: "4 March" for "March"."""

    def merit(claim: EventDate) -> tuple[int, bool, bool, float]:
        assert claim.value
        exactness = len(claim.value) if claim.confidence >= _SHARPENS or claim is leader else 0
        guessed = claim.basis == "near publication"
        return exactness, not guessed, not claim.approximate, 0.0 if guessed else support[window(claim)]

    return max((claim for claim in dated if _meet(window(claim), window(leader))), key=merit)


def _tightest_bounds(bounds: list[EventDate]) -> EventDate:
    upper = min((claim for claim in bounds if claim.before), key=lambda claim: window(claim)[1], default=None)
    limit = window(upper)[1]
    lower = max((c for c in bounds if c.after and window(c)[0] < limit), key=lambda c: window(c)[0], default=None)
    if upper and lower:
        cited = lower if upper.basis == "near publication" else upper
        return replace(cited, before=upper.before, after=lower.after)
    return upper or lower or bounds[0]
