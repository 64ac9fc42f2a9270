"""Fitting the classifiers of this stage on articles whose labels give each event's true date."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from kb.background import Fact, lookup_key
from kb.dates import NEAR_DAYS, PartialDate, days_apart, days_of, reduce_when
from kb.logistic import Features, Logistic, fit_logistic
from kb.records import EARLIER, LATER, RECENT, TIME_ROLE, Document, Mention
from kb.schema import news_schema
from kb.timelines import EventDate
from stages.times.facts import facts_of
from stages.times.likeness import Sought, candidates, keys_of
from stages.times.mentions import choose_statements
from stages.times.models import BACKGROUND, SHARED, STATED, Models
from stages.times.propagation import Donors, Offer
from stages.times.scene import Scene
from stages.times.stated import statements

Lesson = tuple[Scene, list[str]]  # an article as the stage would get it, and each mention's true `when`


def fit_times(labelled: Sequence[Document]) -> dict[Path, Logistic]:
    """The stage's models, by the path of each.

    They learn how far to trust an extractor from a spoiled copy of the labels. Its real reading of the articles that
    it was trained on is too good, and taught them to trust it too much.
    """
    lessons = list(_lessons(labelled))
    stated = fit_logistic(list(_stated_examples(lessons)), penalty=4.0, min_count=8)
    offers = list(_offers(lessons, stated))
    models = {STATED: stated}
    for precision, path in enumerate(SHARED, 1):
        examples: list[tuple[Features, bool]] = [
            (sorted(offer.features), _is_shared(scene, offer, truth, precision))
            for scene, offer, truth in offers
            if offer.date.precision >= precision
        ]
        models[path] = fit_logistic(examples, penalty=4.0, min_count=20)
    dating = Models(stated, tuple(models[path] for path in SHARED), Logistic(0.0, {}))
    models[BACKGROUND] = fit_logistic(list(_background_examples(labelled, dating)), penalty=2.0, min_count=5)
    return models


def _lessons(labelled: Sequence[Document]) -> Iterator[Lesson]:
    for number, document in enumerate(labelled):
        truths = [mention.when for mention in document.events]
        clean = _as_extracted(document)
        spoiled = _with_slips(clean, truths)
        yield Scene(clean), truths
        yield Scene(spoiled), truths
        if number % 3 == 0:
            untimed = [replace(m, arguments=[a for a in m.arguments if a.role != TIME_ROLE]) for m in spoiled.events]
            yield Scene(replace(spoiled, events=untimed), timed=False), truths
        if _is_history(document):
            yield Scene(replace(spoiled, date=None)), truths


def _as_extracted(document: Document) -> Document:
    return replace(document, events=[replace(m, when=reduce_when(m.when, document.date)) for m in document.events])


def _is_history(document: Document) -> bool:
    """Whether it tells only of past years, and so can stand for a text with no publication date, like a biography."""
    this_year = (document.date or "")[:4]
    return not any(mention.when in (RECENT, LATER) or mention.when.startswith(this_year) for mention in document.events)


def _with_slips(document: Document, truths: list[str]) -> Document:
    """The labels, spoiled in the ways that the extractor errs, and about as often."""
    chance = random.Random(document.id)
    starts = [start for start, _ in document.sentences]
    times = [a for mention in document.events for a in mention.arguments if a.role == TIME_ROLE]
    last_of_type: dict[str, str] = {}

    def spoil(mention: Mention, truth: str) -> Mention:
        start = mention.trigger[0] if mention.trigger else 0
        arguments = [a for a in mention.arguments if a.role != TIME_ROLE]
        given = [a for a in mention.arguments if a.role == TIME_ROLE]
        for time in given:
            close = bisect_right(starts, time.span[0]) == bisect_right(starts, start)
            if chance.random() > (0.1 if close else 0.35):
                arguments.append(replace(time, confidence=1 - 0.7 * chance.random() ** (12 if close else 3)))
        if times and chance.random() < (0.06 if given else 0.2):
            stray = min(times, key=lambda time: abs(time.span[0] - start) * chance.random())
            if all(a.span != stray.span for a in given):
                arguments.append(replace(stray, confidence=1 - 0.7 * chance.random() ** 0.8))
        # The extractor sees no calendar, so it cannot tell "Monday" three days back from "Monday" five days back.
        borderline = document.date and len(truth) == 10 and 2 <= days_of(document.date)[0] - days_of(truth)[0] <= 7
        slip = chance.random() < (0.45 if borderline else 0.08 if given else 0.25)
        when = chance.choice({RECENT: "<<<>", EARLIER: "~~~~>", LATER: "~<"}[mention.when]) if slip else mention.when
        modality = mention.modality
        if chance.random() < (0.04 if modality == "actual" else 0.2):
            modality = "plan" if modality == "actual" else "actual"
        event = last_of_type.get(mention.type, mention.id) if chance.random() < 0.2 else mention.id
        last_of_type[mention.type] = event
        return replace(mention, id=event, arguments=arguments, when=when, modality=modality, confidence=0.9)

    return replace(document, events=list(map(spoil, document.events, truths)))


def _stated_examples(lessons: list[Lesson]) -> Iterator[tuple[Features, bool]]:
    for scene, truths in lessons:
        for index, truth in enumerate(truths):
            for statement in statements(scene, index):
                # A date that merely contains the true one is right only where it was said of this event.
                date, given = str(statement.date), "given" in statement.features
                yield statement.features, truth == date or (given and truth.startswith(date))


def _offers(lessons: list[Lesson], model: Logistic) -> Iterator[tuple[Scene, Offer, str]]:
    for scene, truths in lessons:
        chosen = choose_statements(scene, range(len(truths)), model)
        donors = Donors(scene, {index: statement for index, (statement, _) in chosen.items()})
        for group in scene.groups.values():
            if undated := [index for index in group if index not in chosen]:
                yield from ((scene, offer, truths[undated[0]]) for offer in donors.offers(undated))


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


def _background_examples(labelled: Sequence[Document], models: Models) -> Iterator[tuple[Features, bool]]:
    """Each event with a stated date is looked for, without that date, among the facts of the other articles."""
    types = news_schema().types
    facts = [(fact, d.date) for d in labelled for fact in facts_of(_as_extracted(d), models=models)]
    filed: dict[tuple[str, str], list[Fact]] = defaultdict(list)
    for fact, _ in facts:
        for key in {lookup_key(party) for party in fact.parties} - {""}:
            filed[fact.type, key].append(fact)
    for fact, published in facts:
        true = fact.date
        if not published or true.basis != "stated" or fact.type not in types:
            continue
        fresh = reduce_when(true.value or "", published) == RECENT
        known = EventDate(published if fresh else None, "near publication", fresh, None if fresh else published)
        sentence = (true.sentence or "").replace(true.expression or "", "")
        sought = Sought(fact.type, [{party} for party in fact.parties], [sentence], known, days_of(published)[0])
        others = {other for key in keys_of(sought) for other in filed[fact.type, key] if other.origin != fact.origin}
        for candidate in candidates(sought, others, types[fact.type]):
            said = replace(candidate.fact.date, approximate=False)
            yield candidate.features, said.value == true.value if fresh else days_apart(said, true) <= NEAR_DAYS
