"""Dating undated events from a background knowledge base (Ji et al. 2009, 6.2)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from kb.background import Background, Fact
from kb.dates import NEAR_DAYS, PartialDate, days_apart, days_of, window, within_bound
from kb.records import Document
from kb.schema import EventType, Schema, news_schema
from kb.timelines import Entity, Event, EventDate
from stages.times.likeness import Candidate, Sought, candidates
from stages.times.models import shipped_models
from stages.times.searching import Search
from stages.times.settling import settle

_LIKELY = {"seldom": 0.75, "often": 0.9}  # the least chance at which a fact gives its date
_LIKELIER_DAY = 0.7  # and at which it moves a guess by a few days
_LEAST_CONFIDENCE = 0.7  # a weaker fact gives no date, though it can dispute one
_RECENT = 550  # days within which a name alone may match: news recalls what lately happened to someone


def date_from_background(
    events: Sequence[Event],
    entities: Mapping[str, Entity],
    backgrounds: Sequence[Background],
    documents: Sequence[Document] = (),
    schema: Schema | None = None,
) -> None:
    """Give undated events the date that the background has for that very event.

    `documents` are the news articles: where the background holds one of them too, it is not heard.
    """
    if not backgrounds:
        return
    types, search = (schema or news_schema()).types, Search(backgrounds, entities, documents)
    happened = [event for event in events if event.modality == "actual" and event.type in types]
    alike: dict[tuple[str, str], list[Event]] = defaultdict(list)
    for event in happened:
        for subject in _subjects(event, types[event.type]):
            alike[event.type, subject].append(event)
    dated = []
    for event in happened:
        if _wants_a_date(event.date):
            kind, sought = types[event.type], search.sought(event)
            chains = [alike[event.type, subject] for subject in _subjects(event, kind) if not kind.once]
            found = _date_of(sought, kind, search.facts(sought), min(map(len, chains), default=1) - 1)
            # If the news has an event of this kind on that date and keeps it apart, the date is that other event's.
            taken = (o.date for chain in chains for o in chain if o is not event and o.date and o.date.value)
            if found and all(days_apart(found, other) for other in taken):
                dated.append((event, found))
    for event, found in dated:
        event.date = found


def _subjects(event: Event, kind: EventType) -> set[str]:
    return {argument.entity for argument in event.arguments if argument.entity and argument.role in kind.roles[:1]}


def _wants_a_date(date: EventDate | None) -> bool:
    """It has none, or only the day of publication."""
    return not (date and date.value) or (date.basis == "near publication" and len(date.value) == len("YYYY-MM-DD"))


def _date_of(sought: Sought, kind: EventType, facts: set[Fact], others: int) -> EventDate | None:
    """`others` counts the news's other events of this type and subject."""
    known = sought.date
    if known and known.value:
        best = _likeliest(sought, kind, facts, _LIKELIER_DAY, 0)
        if best is None or best.approximate or len(best.value or "") < len(known.value):
            return None
        return _beside_the_news(best, sought)
    # Texts that differ on the day may agree on the month. What goes on for months has only its year.
    for precision in (1,) if kind.lasts else (3, 2):
        if best := _likeliest(sought, kind, {_cut(fact, precision) for fact in facts}, _LIKELY[kind.recurs], others):
            if kind.recurs == "often" and not kind.lasts and len(best.value or "") == len("YYYY"):
                return None  # a year holds many such events
            return within_bound(_beside_the_news(best, sought), known)
    return None


def _beside_the_news(found: EventDate, sought: Sought) -> EventDate:
    """Fresh news points to its own day. One just before may be the same moment in another time zone."""
    first, last = days_of(found.value or "")
    close = sought.reported and first == last and 0 < abs(sought.reported - first) <= NEAR_DAYS
    return replace(found, approximate=True) if close else found


def _likeliest(sought: Sought, kind: EventType, facts: set[Fact], least: float, others: int) -> EventDate | None:
    """The date of the facts that are likely to be this event, if they agree on one."""
    model = shipped_models().background
    best, contrary = settle(
        replace(date, confidence=round(chance * date.confidence, 2))
        for candidate in candidates(sought, facts, kind)
        if (date := candidate.fact.date).confidence >= _LEAST_CONFIDENCE
        and _agrees_enough(candidate, sought, kind, others)
        if (chance := model.probability(candidate.features)) >= least
    )
    return replace(best, basis="background") if best and best.value and (kind.once or not contrary) else None


def _agrees_enough(candidate: Candidate, sought: Sought, kind: EventType, others: int) -> bool:
    """The model learns from events that were worth a date. One told in passing is more easily taken for another."""
    if candidate.fact.date.approximate and candidate.fact.date.basis != "near publication":
        return False  # itself inferred from another event
    if kind.once or (sought.date and sought.date.value):
        return True
    if candidate.is_another:
        return False
    recent = bool(sought.reported and sought.reported - window(candidate.fact.date)[1] < _RECENT)
    if candidate.agreed:  # words alone, such as a crime, may also fit an older case
        return candidate.agreed >= min(others, 2) and (candidate.by_names or recent or candidate.backers > 1)
    return kind.recurs == "seldom" and recent and candidate.of_subject and not (others or candidate.differs)


def _cut(fact: Fact, precision: int) -> Fact:
    """The fact no more exact than this. A guess from its own day of publication is good for a month at best."""
    guessed = fact.date.basis == "near publication"
    value = str(PartialDate.parse(fact.date.value or "").cut(min(precision, 2) if guessed else precision))
    if value == fact.date.value:
        return fact
    return replace(fact, date=replace(fact.date, value=value, before=None))
