"""Dating the event mentions of one article."""

from collections.abc import Collection, Iterable

from kb.logistic import Logistic
from kb.records import TIME_ROLE, Document
from kb.schema import Schema, news_schema
from kb.timelines import EventDate
from stages.times.claims import bound, claim, excludes, side_of_publication
from stages.times.discovery import discover_date
from stages.times.models import Models, shipped_models
from stages.times.propagation import Donors
from stages.times.scene import Scene
from stages.times.stated import Statement, statements

_STATED = 0.7  # the least probability at which an expression is taken as a mention's date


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
    scene = Scene(document, timed=any(TIME_ROLE in schema.roles(name) for name in schema.types))
    groups = [group for group in scene.groups.values() if not wanted.isdisjoint(group)]
    needed = sorted({*scene.pointed_at, *(index for group in groups for index in group)})
    chosen = choose_statements(scene, needed, models.stated)
    donors = Donors(scene, {index: statement for index, (statement, _) in chosen.items()})
    for group in groups:
        for index in group:
            if index in chosen:
                statement, probability = chosen[index]
                dates[index] = claim(scene, index, statement.date, "stated", probability, statement.expression)
            else:
                dates[index] = bound(scene, index)
        undated = [index for index in group if index not in chosen]
        if discover and undated:
            found = discover_date(scene, donors, undated, schema, models)
            for index in undated:
                if found and not (dates[index] and excludes(dates[index], found)):
                    dates[index] = found
                dates[index] = dates[index] or side_of_publication(scene, index)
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
