"""Choosing a date for an event that has none of its own, from those that its article offers."""

import re

from msgspec.structs import replace

from kb.dates import PartialDate
from kb.schema import Schema
from kb.timelines import Basis, EventDate
from stages.times.claims import claim, so_far
from stages.times.models import Models
from stages.times.propagation import Donors, Offer
from stages.times.scene import Scene

# The least probabilities at which an event is given another's day, a month or a year, and the day of publication.
_SHARED, _COARSE, _FRESH = 0.55, 0.75, 0.55
_LIKELIER_DAY = 0.25  # fresh news is dated approximately anyway, so a likelier day than publication's needs less
_ONSET = re.compile(
    r"\b(announc|declar|launch|enter|beg[aiu]n|open|start|join|kick|drop|withdr|end|suspend|order|raid|search|question)"
)


def discover_date(scene: Scene, donors: Donors, group: list[int], schema: Schema, models: Models) -> EventDate | None:
    """A date for the undated mentions of one event, if any is likely."""
    found = _shared(scene, donors, group, models)
    if found and found.value and all(_is_under_way(scene, index, schema) for index in group[:2]):
        year = PartialDate.parse(found.value).cut(1)
        return replace(found, value=str(year), before=so_far(scene, group[0], year))
    return found


def _shared(scene: Scene, donors: Donors, group: list[int], models: Models) -> EventDate | None:
    """The most exact date that the event is likely to share with another in its article, or with publication."""
    year_model, month_model, day_model = models.shared
    offers = [(year_model.probability(offer.features), offer) for offer in donors.offers(group)]
    likely = [(probability, offer) for probability, offer in offers if probability > _LIKELIER_DAY]
    days = [(day_model.probability(offer.features), offer) for _, offer in likely if offer.date.day]
    fresh = days.pop(0)[0] if days and days[0][1].expression is None else 0.0
    probability, offer = _best(days)
    if offer and probability > _SHARED:
        return claim(scene, group[0], offer.date, "same article", probability, offer.expression)
    if scene.published and fresh > _FRESH:
        if offer and probability > _LIKELIER_DAY and scene.age(offer.date) in ("today", "fresh"):
            return replace(
                claim(scene, group[0], offer.date, "same article", fresh, offer.expression), approximate=True
            )
        return claim(scene, group[0], scene.published, "near publication", fresh, None)
    months = [(month_model.probability(offer.features), offer) for _, offer in likely if offer.date.month]
    for precision, scored in ((2, months), (1, likely)):
        probability, offer = _best(scored)
        if offer and probability > _COARSE:
            basis: Basis = "same article" if offer.expression else "near publication"
            return claim(scene, group[0], offer.date.cut(precision), basis, probability, offer.expression)
    return None


def _is_under_way(scene: Scene, index: int, schema: Schema) -> bool:
    """Whether this is something long, like a campaign, told in its course: then the day of the news is not its date."""
    kind, start = schema.types.get(scene.mentions[index].type), scene.spans[index][0]
    return bool(kind and kind.lasts) and not _ONSET.search(scene.folded, max(0, start - 50), start + 12)


def _best(scored: list[tuple[float, Offer]]) -> tuple[float, Offer | None]:
    return max(scored, key=lambda pair: pair[0]) if scored else (0.0, None)
