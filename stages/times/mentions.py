"""Dating the event mentions of one article."""

import re
from collections.abc import Collection, Iterable
from datetime import MAXYEAR, timedelta

from msgspec.structs import replace

from kb.dates import PartialDate, days_apart
from kb.logistic import Logistic
from kb.records import EARLIER, LATER, RECENT, TIME_ROLE, Document
from kb.schema import Schema, news_schema
from kb.timelines import Basis, EventDate
from stages.times.expressions import Expression
from stages.times.models import Models, shipped_models
from stages.times.propagation import Donors, Offer
from stages.times.scene import Scene
from stages.times.stated import Statement, stated_bound, statements

_STATED = 0.7  # the least probability at which a date is given at all
_SHARED = 0.55
_COARSE = 0.75
_FRESH = 0.55
_LIKELIER_DAY = 0.25  # fresh news is dated approximately anyway, so a likelier day than publication's needs less
_SURE = 0.8  # below it, a date passed on from another event is marked approximate
_BOUND = 0.8
_ONSET = re.compile(r"\b(announc|declar|launch|enter|beg[aiu]n|open|start|join|kick|drop|withdr|end|suspend)")


def date_mentions(
    document: Document,
    discover: bool = True,
    only: Collection[int] | None = None,
    schema: Schema | None = None,
    models: Models | None = None,
) -> list[EventDate | None]:
    """A date, a bound or None for each of the article's event mentions.

    Without `discover`, only what a mention's own words state. `only` holds the indexes of the mentions that are
    wanted; the others still lend their dates.
    """
    dates: list[EventDate | None] = [None] * len(document.events)
    wanted = set(range(len(dates)) if only is None else only)
    if not wanted:
        return dates
    models = models or shipped_models()
    schema = schema or news_schema()
    scene = Scene(
        document, timed=TIME_ROLE in schema.common_roles or any(TIME_ROLE in t.roles for t in schema.types.values())
    )
    groups = [group for group in scene.groups.values() if not wanted.isdisjoint(group)]
    chosen = choose_statements(
        scene, sorted({*scene.pointed_at, *(i for group in groups for i in group)}), models.stated
    )
    donors = Donors(scene, {index: statement for index, (statement, _) in chosen.items()})
    for group in groups:
        for index in group:
            if index in chosen:
                statement, probability = chosen[index]
                dates[index] = _claim(scene, index, statement.date, "stated", probability, statement.expression)
            else:
                dates[index] = _bound(scene, index)
        undated = [index for index in group if index not in chosen]
        if discover and undated:
            found = _shared(scene, donors, undated, models)
            if found and found.value and _is_under_way(scene, undated[0], schema):
                year = PartialDate.parse(found.value).cut(1)
                found = replace(found, value=str(year), before=_so_far(scene, undated[0], year))
            for index in undated:
                if found and not (dates[index] and _excludes(dates[index], found)):
                    dates[index] = found
                dates[index] = dates[index] or _side_of_publication(scene, index)
    return [date if index in wanted else None for index, date in enumerate(dates)]


def choose_statements(scene: Scene, indexes: Iterable[int], model: Logistic) -> dict[int, tuple[Statement, float]]:
    """The likeliest statement of each mention's date, where one is likely enough."""
    chosen = {}
    for index in indexes:
        best = _STATED
        for statement in statements(scene, index):
            if (probability := model.probability(statement.features)) > best:
                chosen[index], best = (statement, probability), probability
    return chosen


def _claim(
    scene: Scene, index: int, date: PartialDate, basis: Basis, probability: float, expression: Expression | None
) -> EventDate:
    document = scene.document
    words = sentence = None
    approximate = expression is None or (basis != "stated" and probability < _SURE)
    if expression:
        words = document.text[expression.start : expression.end]
        sentence = document.text[slice(*document.sentences[expression.sentence])] if document.sentences else None
        approximate = (
            approximate or expression.meaning.kind.startswith(("weekend", "some")) or expression.meaning.is_offset
        )
    before = _so_far(scene, index, date)
    return EventDate(str(date), basis, approximate, before, None, round(probability, 2), document.id, words, sentence)


def _so_far(scene: Scene, index: int, date: PartialDate) -> str | None:
    """What has happened this year has happened by today, which matters to its place in a chain."""
    mention = scene.mentions[index]
    happened = mention.modality == "actual" and mention.when != LATER
    return scene.document.date if happened and not date.day and scene.age(date) == "current" else None


def _bound(scene: Scene, index: int) -> EventDate | None:
    stated = stated_bound(scene, index)
    if not stated:
        return None
    word, expression = stated
    limit = expression.date
    assert limit
    claim = replace(_claim(scene, index, limit, "stated", _BOUND, expression), value=None, approximate=False)
    mention = scene.mentions[index]
    published = scene.document.date if mention.modality == "actual" and mention.when != LATER else None
    if word == "after":
        return replace(claim, after=str(limit), before=published if limit.last.toordinal() < scene.today else None)
    if published and limit.last.toordinal() >= scene.today:
        return None  # it says less than the day of publication does
    if word == "by" and limit.year < MAXYEAR:  # "by May" is "before June"
        limit = PartialDate.of(limit.last + timedelta(1)).cut(limit.precision)
    return replace(claim, before=str(limit))


def _excludes(bound: EventDate | None, found: EventDate) -> bool:
    """Whether a stated bound rules a date out. "Before 2019" rules out 2019 itself."""
    if bound is None or found.value is None:
        return False
    limit = bound.after or bound.before or ""
    on_the_limit = found.value.startswith(limit) or limit.startswith(found.value)
    return bool(days_apart(bound, found)) or (on_the_limit and not (found.approximate and len(limit) == 10))


def _shared(scene: Scene, donors: Donors, group: list[int], models: Models) -> EventDate | None:
    """The most exact date that the event is likely to share with another in its article, or with publication."""
    year_model, month_model, day_model = models.shared
    offers = [(year_model.probability(offer.features), offer) for offer in donors.offers(group)]
    likely = [(probability, offer) for probability, offer in offers if probability > _LIKELIER_DAY]
    days = [(day_model.probability(offer.features), offer) for _, offer in likely if offer.date.day]
    fresh = days.pop(0)[0] if days and days[0][1].expression is None else 0.0
    probability, offer = _best(days)
    if offer and probability > _SHARED:
        return _claim(scene, group[0], offer.date, "same article", probability, offer.expression)
    if scene.published and fresh > _FRESH:
        if offer and probability > _LIKELIER_DAY and scene.age(offer.date) in ("today", "fresh"):
            return replace(
                _claim(scene, group[0], offer.date, "same article", fresh, offer.expression), approximate=True
            )
        return _claim(scene, group[0], scene.published, "near publication", fresh, None)
    months = [(month_model.probability(offer.features), offer) for _, offer in likely if offer.date.month]
    for precision, scored in ((2, months), (1, likely)):
        probability, offer = _best(scored)
        if offer and probability > _COARSE:
            basis: Basis = "same article" if offer.expression else "near publication"
            return _claim(scene, group[0], offer.date.cut(precision), basis, probability, offer.expression)
    return None


def _is_under_way(scene: Scene, index: int, schema: Schema) -> bool:
    """Whether this is something long, like a campaign, told in its course: then the day of the news is not its date."""
    kind, start = schema.types.get(scene.mentions[index].type), scene.spans[index][0]
    return bool(kind and kind.lasts) and not _ONSET.search(scene.folded, max(0, start - 50), start + 12)


def _best(scored: list[tuple[float, Offer]]) -> tuple[float, Offer | None]:
    return max(scored, key=lambda pair: pair[0]) if scored else (0.0, None)


def _side_of_publication(scene: Scene, index: int) -> EventDate | None:
    """All that is known of an undated event: whether it lay behind or ahead when the article came out."""
    document, mention = scene.document, scene.mentions[index]
    if not document.date:
        return None
    if mention.when == LATER and mention.modality != "actual":
        return EventDate(None, "near publication", after=document.date, confidence=_BOUND, document=document.id)
    if mention.when == EARLIER or (mention.when == RECENT and mention.modality == "actual"):
        return EventDate(None, "near publication", before=document.date, confidence=_BOUND, document=document.id)
    return None
