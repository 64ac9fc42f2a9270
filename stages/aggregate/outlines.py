"""An account, reduced to what is compared with other accounts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kb.accounts import Account, Cast, Reading
from kb.dates import ALWAYS, Days, days_of, window
from kb.spelling import stems
from kb.timelines import EventDate

SURE = 0.5  # weaker arguments neither join nor part two accounts
PASSAGE = 3000  # characters
TIMINGS = ("day", "about", "month", "year", "undated")
YEAR, UNDATED = TIMINGS.index("year"), TIMINGS.index("undated")
_DEFINITE = re.compile(r"(?:\b(?:[Tt]he|[Tt]hat|[Hh]is|[Hh]er|[Tt]heir)|['’]s) $")
NOTHING: frozenset[str] = frozenset()


class Wording(NamedTuple):
    """How an account is put, as the first letters of words."""

    triggers: frozenset[str]
    labels: frozenset[str]  # the words just before a trigger: the "Russia" probe
    sentence: frozenset[str]


class Outline(Struct, gc=False):
    """An account reduced to what is compared. The three tables are by role."""

    account: Account
    actors: dict[str, frozenset[str]]  # people and organisations
    places: dict[str, frozenset[str]]
    words: dict[str, frozenset[str]]  # of every filler but a person
    everyone: frozenset[str]  # its actors in any role
    people: set[str]
    published: int | None
    date: EventDate | None
    days: Days
    vagueness: int  # of its date: an index of TIMINGS
    company: frozenset[str]  # the article's entities
    is_recalled: bool  # "the meeting", which readers are taken to know
    number: int = 0  # its place in the order of publication
    variety: float = 0.0  # high where its actors have many events of this type, so that sharing them says little
    wording: Wording | None = None  # made when first needed

    def passage(self) -> tuple[str, int]:
        """Roughly the stretch of an article within which the extractor could have joined it to another account."""
        return self.account.document.id, self.account.readings[0].sentence[0] // PASSAGE

    def fullness(self) -> int:
        """How much it says: its actors, and its other roles."""
        return len(self.everyone) + len(self.words.keys() - self.actors.keys())


def outlines_of(accounts: Sequence[Account], cast: Cast) -> list[Outline]:
    """Reduce each account."""
    companies = {article: frozenset([e.id for e in named.values()]) for article, named in cast.named.items()}
    outlines = [outline_of(account, companies[account.document.id]) for account in accounts]
    variety = _variety(outlines)
    for number, outline in enumerate(outlines):
        outline.number = number
        outline.variety = min((variety.get((outline.account.type, one), 0) for one in outline.everyone), default=0)
    return outlines


def _variety(outlines: Sequence[Outline]) -> dict[tuple[str, str], float]:
    """By type and actor, the log of the number of months that their dated accounts are in effect spread over."""
    months: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for outline in outlines:
        if outline.date and outline.date.value and outline.vagueness < YEAR:
            for actor in outline.everyone:
                months[outline.account.type, actor][outline.date.value[:7]] += 1
    return {key: math.log(counts.total() ** 2 / sum(n * n for n in counts.values())) for key, counts in months.items()}


def outline_of(account: Account, company: frozenset[str]) -> Outline:
    """Reduce one account, whose article names `company`."""
    actors: dict[str, frozenset[str]] = {}
    places: dict[str, frozenset[str]] = {}
    words: dict[str, frozenset[str]] = {}
    people, date = set(), None
    fillers = [filler for reading in account.readings for filler in reading.fillers]
    sure = [filler for filler in fillers if filler.argument.confidence >= SURE]
    for filler in sure if any(f.entity and f.entity.kind != "place" for f in sure) else fillers:
        entity, role = filler.entity, filler.role
        if entity:
            table = places if entity.kind == "place" else actors
            table[role] = table.get(role, NOTHING) | {entity.id}
        if entity and entity.kind == "person":
            people.add(entity.id)
        elif said := stems(filler.name):
            words[role] = words[role] | said if role in words else said
    for reading in account.readings:
        if (
            reading.date
            and not _is_old_news(reading, account)
            and (date is None or _firmness(reading.date) > _firmness(date))
        ):
            date = reading.date
    vagueness = {4: 3, 7: 2}.get(len(date.value), int(date.approximate)) if date and date.value else UNDATED
    published = days_of(account.document.date)[0] if account.document.date else None
    return Outline(
        account,
        actors,
        places,
        words,
        NOTHING.union(*actors.values()),
        people,
        published,
        date,
        window(date),
        vagueness,
        company,
        _is_definite(account.readings[0], account),
    )


def undated(outline: Outline) -> Outline:
    """The same account, had it given no date."""
    return replace(outline, date=None, days=(ALWAYS[0], outline.published or ALWAYS[1]), vagueness=UNDATED)


def _is_old_news(reading: Reading, account: Account) -> bool:
    """Whether "the arrest" has only a guess that it is recent: such words recall an event, and do not date it."""
    if not (reading.date and reading.date.approximate and reading.date.basis == "near publication"):
        return False
    return _is_definite(reading, account)


def _is_definite(reading: Reading, account: Account) -> bool:
    start = reading.mention.trigger[0] if reading.mention.trigger else 0
    return bool(_DEFINITE.search(account.document.text[max(start - 24, 0) : start]))


def _firmness(date: EventDate) -> tuple[bool, bool, float]:
    return date.value is not None, not date.approximate, date.confidence


def wording(of: Outline) -> Wording:
    """The first letters of its triggers, and of the longer words in its sentence."""
    if of.wording is None:
        text, readings = of.account.document.text, of.account.readings
        spans = [span for reading in readings if (span := reading.mention.trigger)]
        triggers = frozenset([text[start:end][:4].lower() for start, end in spans])
        labels = NOTHING.union(*(stems(" ".join(text[max(at - 30, 0) : at].split()[-2:])) for at, _ in spans[:4]))
        start, end = max((reading.sentence for reading in readings[:2]), key=lambda span: span[1] - span[0])
        sentence = frozenset([word[:5] for word in text[start:end].lower().split() if len(word) > 4])
        of.wording = Wording(triggers, labels, sentence)
    return of.wording
