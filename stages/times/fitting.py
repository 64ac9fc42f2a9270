"""Fitting the classifiers of this stage on articles whose labels give each event's true date."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from kb.dates import NEAR_DAYS, PartialDate, reduce_when
from kb.logistic import Features, Logistic, fit_logistic
from kb.records import EARLIER, LATER, RECENT, TIME_ROLE, Argument, Document, Mention
from stages.times.mentions import choose_statements, event_groups
from stages.times.models import SHARED, STATED
from stages.times.propagation import Donors, Offer
from stages.times.scene import Scene
from stages.times.stated import statements

Lesson = tuple[Scene, list[str | None]]  # an article as the stage would get it, and each mention's true `when`


def fit_times(labelled: Sequence[Document], extracted: Sequence[Document] = ()) -> dict[Path, Logistic]:
    """The stage's models, by the path of each.

    `extracted` is the extractor's reading of some of the same articles, from which they learn how far to trust it.
    """
    lessons = list(_lessons(labelled, extracted))
    stated = fit_logistic(list(_stated_examples(lessons)), penalty=1.5, min_count=8)
    offers = list(_offers(lessons, stated))
    models = {STATED: stated}
    for precision, path in enumerate(SHARED, 1):
        examples: list[tuple[Features, bool]] = [
            (offer.features, _is_shared(scene, offer, truth, precision))
            for scene, offer, truth in offers
            if offer.date.precision >= precision
        ]
        models[path] = fit_logistic(examples, penalty=4.0, min_count=20)
    return models


def _lessons(labelled: Sequence[Document], extracted: Sequence[Document]) -> Iterator[Lesson]:
    readings = {document.id: document for document in extracted}
    for document in labelled:
        hidden = [replace(mention, when=reduce_when(mention.when, document.date)) for mention in document.events]
        versions = [replace(document, events=hidden)]
        if document.id in readings and readings[document.id].text.startswith(document.text):
            versions.append(readings[document.id])
        else:
            versions.append(_with_slips(versions[0]))
        truths = {(mention.trigger, mention.type): mention.when for mention in document.events}
        for version in versions:
            yield Scene(version), [truths.get((mention.trigger, mention.type)) for mention in version.events]
        if _is_history(document):
            yield (
                Scene(replace(versions[-1], date=None)),
                [truths.get((m.trigger, m.type)) for m in versions[-1].events],
            )


def _is_history(document: Document) -> bool:
    """Whether it tells only of past years, and so can stand for a text with no publication date, like a biography."""
    this_year = (document.date or "")[:4]
    return not any(mention.when in (RECENT, LATER) or mention.when.startswith(this_year) for mention in document.events)


def _with_slips(document: Document) -> Document:
    """The labels, spoiled about as often as the extractor errs."""
    chance = random.Random(document.id)
    times = [a for mention in document.events for a in mention.arguments if a.role == TIME_ROLE]

    def spoil(mention: Mention) -> Mention:
        arguments: list[Argument] = [
            replace(a, confidence=1 - 0.7 * chance.random() ** 3)
            for a in mention.arguments
            if a.role != TIME_ROLE or chance.random() > 0.2
        ]
        if times and mention.trigger and chance.random() < 0.12:
            start = mention.trigger[0]
            nearest = min(times, key=lambda time: abs(time.span[0] - start))
            if all(a.span != nearest.span for a in arguments):
                arguments.append(replace(nearest, confidence=chance.uniform(0.3, 0.9)))
        slip = chance.random() < 0.12
        when = chance.choice({RECENT: "<<<>", EARLIER: "~~~~~>", LATER: "~<"}[mention.when]) if slip else mention.when
        return replace(mention, arguments=arguments, when=when)

    return replace(document, events=[spoil(mention) for mention in document.events])


def _stated_examples(lessons: list[Lesson]) -> Iterator[tuple[Features, bool]]:
    for scene, truths in lessons:
        for index, truth in enumerate(truths):
            for statement in statements(scene, index) if truth else ():
                # A date that merely contains the true one is right only where it was said of this event.
                date, given = str(statement.date), "given" in statement.features
                yield statement.features, truth == date or (given and bool(truth and truth.startswith(date)))


def _offers(lessons: list[Lesson], model: Logistic) -> Iterator[tuple[Scene, Offer, str]]:
    for scene, truths in lessons:
        chosen = choose_statements(scene, range(len(truths)), model)
        donors = Donors(scene, {index: statement for index, (statement, _) in chosen.items()})
        for group in event_groups(scene):
            truth = next(filter(None, (truths[index] for index in group)), None)
            if truth and not any(index in chosen for index in group):
                yield from ((scene, offer, truth) for offer in donors.offers(group))


def _is_shared(scene: Scene, offer: Offer, truth: str, precision: int) -> bool:
    """An event that the labels leave undated shares no date: the article does not support one."""
    if truth in (EARLIER, LATER):
        return False
    if offer.expression is None and precision == 3:
        return truth == RECENT or (
            len(truth) == 10 and abs(scene.today - PartialDate.parse(truth).first.toordinal()) <= NEAR_DAYS
        )
    true = (scene.published and scene.published.cut(2)) if truth == RECENT else PartialDate.parse(truth)
    return bool(true and offer.date.cut(precision).contains(true))
