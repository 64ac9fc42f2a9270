"""Choosing one date for an event from the claims of its reports."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from kb.dates import Days, PartialDate, days_apart, days_of, window
from kb.timelines import EventDate

# A date that is guessed from the day of publication is worth far less than one that a source states.
_WEIGHTS = {"correction": 1000.0, "stated": 1.0, "same article": 0.6, "related news": 0.6, "background": 0.6}
_INFERRED = 0.5
_GUESS = 0.3
_SHARPENS = 0.7  # the least confidence at which a claim makes a better supported one more exact
_STILL_NEWS = 30  # days for which follow-up articles may go on treating an event as fresh
# A day needs this share of the other days' weight, and of the root of the weight of those that give only its month.
_OF_RIVALS, _OF_VAGUER = 0.25, 0.35


class _Vote(NamedTuple):
    """What claims with the same content have in common. A bound has precision 0."""

    days: Days
    precision: int
    guessed: bool


def settle(claims: Iterable[EventDate | None]) -> tuple[EventDate | None, list[EventDate]]:
    """The best supported date, and the sources' claims that contradict it. The order of the claims is of no account."""
    made = set(filter(None, claims))
    if len(made) < 2:
        return next(iter(made), None), []
    ranked = sorted(made, key=_rank)
    dated = [claim for claim in ranked if claim.value]
    if not dated:
        return _tightest_bounds(ranked), []
    votes: dict[_Vote, float] = defaultdict(float)
    for claim in {(c.document, c.value, c.before, c.after): c for c in reversed(ranked)}.values():
        votes[_vote(claim)] += _weight(claim)
    support = {vote: _support(vote, votes) for vote in set(map(_vote, dated))}
    best = _most_exact(max(dated, key=lambda claim: support[_vote(claim)]), dated, support)
    if best.basis not in ("stated", "correction") and _is_stale(best, ranked):
        bound = _tightest_bounds([_as_bound(claim) for claim in ranked if not claim.value or _is_fresh(claim)])
        return settle([bound, *(claim for claim in dated if claim.basis == "stated" and not days_apart(claim, bound))])
    if best.basis != "correction":
        best = _as_far_as_agreed(best, dated, votes)
    if best.basis == "stated" and len({claim.document for claim in dated}) == 1 < len({c.document for c in ranked}):
        best = replace(best, basis="related news")  # every other report owes its date to this one
    contrary = {
        (claim.value, claim.document): claim
        for claim in reversed(dated)
        if claim.basis != "near publication" and not _meet(window(claim), window(best))
    }
    return best, sorted(contrary.values(), key=_rank)


def _vote(claim: EventDate) -> _Vote:
    precision = PartialDate.parse(claim.value).precision if claim.value else 0
    return _Vote(window(claim), precision, claim.basis == "near publication" and bool(precision))


def _weight(claim: EventDate) -> float:
    weight = _WEIGHTS.get(claim.basis, _GUESS) if claim.value else _GUESS
    return claim.confidence**2 * (min(weight, _INFERRED) if claim.approximate else weight)


def _rank(claim: EventDate) -> tuple[object, ...]:
    """Stated claims first. Among guesses the earliest, since later articles go on calling the same news fresh."""
    guessed = claim.basis == "near publication"
    return guessed, claim.approximate, 0 if guessed else -_weight(claim), window(claim), repr(claim)


def _meet(one: Days, other: Days) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def _support(claimed: _Vote, votes: dict[_Vote, float]) -> float:
    """The weight of the articles that agree. A year does not gain from the days in it, which contradict each other."""
    heard = [(vote, weight) for vote, weight in votes.items() if vote.guessed or vote.precision <= claimed.precision]
    agreeing = [(vote, weight) for vote, weight in heard if not vote.guessed and _meet(claimed.days, vote.days)]
    stated = sum(weight for vote, weight in agreeing if vote.precision)
    # However many articles call an event fresh, or past, they are not that many witnesses to its date.
    since = claimed.days[0], claimed.days[1] + _STILL_NEWS
    fresh = sum(weight for vote, weight in heard if vote.guessed and _meet(since, vote.days))
    bounds = sum(weight for vote, weight in agreeing if not vote.precision)
    return round(stated + math.sqrt(fresh + bounds), 6)


def _most_exact(leader: EventDate, dated: list[EventDate], support: dict[_Vote, float]) -> EventDate:
    """The leader, or a claim that agrees with it and says more: "4 March" for "March"."""
    agreeing = [claim for claim in dated if _meet(window(claim), window(leader))]
    vaguest = min(_vote(claim).precision for claim in agreeing)

    def merit(claim: EventDate) -> tuple[int, bool, bool, float]:
        vote = _vote(claim)
        exactness = vote.precision if claim.confidence >= _SHARPENS or vote.precision == vaguest else 0
        return exactness, not vote.guessed, not claim.approximate, 0.0 if vote.guessed else support[vote]

    return max(agreeing, key=merit)


def _as_far_as_agreed(best: EventDate, dated: list[EventDate], votes: dict[_Vote, float]) -> EventDate:
    """Only the month or the year, if the day is a stray among many vaguer claims, or one of many that differ."""
    date = PartialDate.parse(best.value or "")
    for precision in range(1, date.precision):
        whole, part = days_of(str(date.cut(precision))), days_of(str(date.cut(precision + 1)))
        within = [(vote, weight) for vote, weight in votes.items() if _meet(vote.days, whole)]
        finer = [(vote, weight) for vote, weight in within if vote.precision > precision]
        backing = sum(weight for vote, weight in finer if _meet(vote.days, part))
        rivals = sum(weight for vote, weight in finer if not vote.guessed and not _meet(vote.days, part))
        vaguer = sum(weight for vote, weight in within if vote.precision == precision and not vote.guessed)
        if backing < _OF_RIVALS * rivals or (vaguer > 2 and backing < _OF_VAGUER * math.sqrt(vaguer)):
            value = str(date.cut(precision))
            return next((claim for claim in dated if claim.value == value), replace(best, value=value))
    return best


def _is_fresh(claim: EventDate) -> bool:
    vote = _vote(claim)
    return vote.guessed and vote.precision == 3


def _is_stale(inferred: EventDate, claims: list[EventDate]) -> bool:
    """Whether the event was history before this date, or is still news months after it, as an inquiry is."""
    first, last = window(inferred)
    backers = {claim.document for claim in claims if claim.value and _meet(window(claim), (first, last))}
    earlier = {c.document for c in claims if (_is_fresh(c) or not c.value) and window(c)[1] < first} - backers
    fresh = {claim.document: window(claim)[0] for claim in claims if _is_fresh(claim)}
    later = sum(day > last + _STILL_NEWS for day in fresh.values())
    return len(earlier) > len(backers) or later > max(1, len(backers))


def _as_bound(claim: EventDate) -> EventDate:
    """All that a guess from the day of publication knows for sure."""
    return replace(claim, value=None, before=claim.value, approximate=False) if claim.value else claim


def _tightest_bounds(bounds: list[EventDate]) -> EventDate:
    upper = min((claim for claim in bounds if claim.before), key=lambda claim: window(claim)[1], default=None)
    limit = window(upper)[1]
    lower = max((c for c in bounds if c.after and window(c)[0] < limit), key=lambda c: window(c)[0], default=None)
    if upper and lower:
        cited = lower if upper.basis == "near publication" else upper
        return replace(cited, before=upper.before, after=lower.after)
    return upper or lower or bounds[0]
