"""What one article claims about when an event was: a date or a bound, with where it comes from."""

from datetime import MAXYEAR, timedelta

from msgspec.structs import replace

from kb.dates import PartialDate, days_apart
from kb.records import EARLIER, LATER, RECENT
from kb.timelines import Basis, EventDate
from stages.times.expressions import Expression
from stages.times.scene import Scene
from stages.times.stated import stated_bound

_SURE = 0.8  # below this probability, a date passed on from another event is marked approximate
_BOUND = 0.8  # the confidence of any bound


def claim(
    scene: Scene, index: int, date: PartialDate, basis: Basis, probability: float, expression: Expression | None
) -> EventDate:
    """A date with its source. `expression` is None for a guess from the day of publication."""
    document = scene.document
    words = sentence = None
    approximate = expression is None or (basis != "stated" and probability < _SURE)
    if expression:
        words = document.text[expression.start : expression.end]
        sentence = document.text[slice(*document.sentences[expression.sentence])] if document.sentences else None
        approximate |= expression.meaning.kind.startswith(("weekend", "some")) or expression.meaning.is_offset
    before = so_far(scene, index, date)
    return EventDate(str(date), basis, approximate, before, None, round(probability, 2), document.id, words, sentence)


def so_far(scene: Scene, index: int, date: PartialDate) -> str | None:
    """What has happened this year has happened by today, which matters to its place in a chain."""
    mention = scene.mentions[index]
    happened = mention.modality == "actual" and mention.when != LATER
    return scene.document.date if happened and not date.day and scene.age(date) == "current" else None


def bound(scene: Scene, index: int) -> EventDate | None:
    """The limit that a mention's own words set, such as "before 2019"."""
    stated = stated_bound(scene, index)
    if not stated:
        return None
    word, expression = stated
    limit = expression.date
    assert limit
    said = replace(claim(scene, index, limit, "stated", _BOUND, expression), value=None, approximate=False)
    mention = scene.mentions[index]
    published = scene.document.date if mention.modality == "actual" and mention.when != LATER else None
    if word == "after":
        return replace(said, after=str(limit), before=published if limit.last.toordinal() < scene.today else None)
    if published and limit.last.toordinal() >= scene.today:
        return None  # it says less than the day of publication does
    if word == "by" and limit.year < MAXYEAR:  # "by May" is "before June"
        limit = PartialDate.of(limit.last + timedelta(1)).cut(limit.precision)
    return replace(said, before=str(limit))


def excludes(bound: EventDate | None, found: EventDate) -> bool:
    """Whether a stated bound rules a date out. "Before 2019" rules out 2019 itself."""
    if bound is None or found.value is None:
        return False
    limit = bound.after or bound.before or ""
    on_the_limit = found.value.startswith(limit) or limit.startswith(found.value)
    return bool(days_apart(bound, found)) or (on_the_limit and not (found.approximate and len(limit) == 10))


def side_of_publication(scene: Scene, index: int) -> EventDate | None:
    """All that is known of an undated event: whether it lay behind or ahead when the article came out."""
    document, mention = scene.document, scene.mentions[index]
    if not document.date:
        return None
    if mention.when == LATER and mention.modality != "actual":
        return EventDate(None, "near publication", after=document.date, confidence=_BOUND, document=document.id)
    if mention.when == EARLIER or (mention.when == RECENT and mention.modality == "actual"):
        return EventDate(None, "near publication", before=document.date, confidence=_BOUND, document=document.id)
    return None
