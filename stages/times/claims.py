"""What one article claims about when an event was: a date or a bound, with where it comes from."""

import re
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
_HALF = re.compile(r"\b(?:(?P<late>late|end of)|early|start of|beginning of) (?:in )?$")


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
        if date.month and (midweek := _earlier_this_week(scene, index, expression)):
            date, approximate = midweek, True
    after, before = _half(scene, date, expression) if expression and basis == "stated" else (None, None)
    before = min(filter(None, (before, so_far(scene, index, date))), default=None)
    if after and before and before < after:
        after = None
    return EventDate(str(date), basis, approximate, before, after, round(probability, 2), document.id, words, sentence)


def _half(scene: Scene, date: PartialDate, expression: Expression) -> tuple[str | None, str | None]:
    """The lower or upper bound that "late" or "early" sets within a month or a year."""
    half = _HALF.search(scene.folded, max(0, expression.start - 16), expression.start)
    if not half or date.day or expression.meaning.season or expression.meaning.unit == "week":
        return None, None
    middle = str(PartialDate(date.year, date.month, 15) if date.month else PartialDate(date.year, 6, 30))
    return (middle, None) if half["late"] else (None, middle)


def _has_happened(scene: Scene, index: int) -> bool:
    return scene.mentions[index].modality == "actual" and scene.mentions[index].when != LATER


def _earlier_this_week(scene: Scene, index: int, expression: Expression) -> PartialDate | None:
    """What has happened "this week" is within three days of the middle of the week so far."""
    meaning = expression.meaning
    if scene.published and meaning.kind == "this week" and not meaning.shift and _has_happened(scene, index):
        return PartialDate.of(scene.published.first - timedelta((scene.published.first.weekday() + 1) // 2))
    return None


def so_far(scene: Scene, index: int, date: PartialDate) -> str | None:
    """What has happened this year has happened by today, which matters to its place in a chain."""
    return (
        scene.document.date if _has_happened(scene, index) and not date.day and scene.age(date) == "current" else None
    )


def bound(scene: Scene, index: int) -> EventDate | None:
    """The limit that a mention's own words set, such as "before 2019"."""
    stated = stated_bound(scene, index)
    if not stated:
        return None
    word, expression = stated
    limit = expression.date
    assert limit
    said = replace(claim(scene, index, limit, "stated", _BOUND, expression), value=None, approximate=False)
    published = scene.document.date if _has_happened(scene, index) else None
    if word == "after":
        if published and limit.first.toordinal() > scene.today:
            return None  # what has happened is not after a day still to come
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
    if found.expression == bound.expression and found.sentence == bound.sentence:
        return True  # the words that set the limit, offered again as a date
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
