"""FollowTheMoney entities as JSON Lines, for Aleph and the `ftm` tools."""

import hashlib
from collections.abc import Container, Iterable, Iterator

import msgspec

from kb.schema import Schema
from kb.timelines import Event, Source, Timelines
from pipeline.exports.rows import events_in_order
from pipeline.wording.dates import date_in_words, is_guess
from pipeline.wording.events import Wording
from pipeline.wording.fillers import PLACE_ROLE, stated_participants
from pipeline.wording.sources import best_first, citation, outlet, quotation, standing, web_address

_SCHEMATA = {"person": "Person", "organization": "Organization"}
_Record = dict[str, object]


def as_ftm(timelines: Timelines, schema: Schema) -> bytes:
    """People, organisations, articles, events, and a link for each role."""
    wording, sources = Wording(schema), {source.id: source for source in timelines.documents}
    entities = {timeline.entity.id: timeline.entity for timeline in timelines.timelines}
    events = [event for event, _ in events_in_order(timelines)]
    records = [
        _record(_SCHEMATA[e.kind], _id("entity", e.id), name=[e.name], alias=[a for a in e.aliases if a != e.name])
        for e in entities.values()
    ]
    cited = dict.fromkeys(report.document for event in events for report in event.reports)
    records += [_article(sources.get(document) or Source(document)) for document in cited]
    for event in events:
        records += _event(event, wording, sources, entities)
    return msgspec.json.Encoder().encode_lines(records)


def _article(source: Source) -> _Record:
    return _record(
        "Article",
        _id("article", source.id),
        title=[source.title or source.id],
        fileName=[source.id],
        publisher=[outlet(source)],
        publishedAt=[source.date],
        sourceUrl=[web_address(source)],
    )


def _event(event: Event, wording: Wording, sources: dict[str, Source], known: Container[str]) -> Iterator[_Record]:
    """The format cannot mark doubt. So a guessed date stays in words, and what did not happen is only a note."""
    reports, sentence, event_id = best_first(event), wording.sentence(event), _id("event", event.id)
    source = sources.get(reports[0].document) or Source(reports[0].document)
    summary = f"{date_in_words(event.date)}: {sentence}. {standing(event, reports, sources)}"
    evidence = f"“{quotation(reports[0])}” ({citation(source)})"
    stated = stated_participants(event)
    roles = [(a.role, _id("entity", a.entity)) for a in stated if a.entity and a.entity in known]
    involved = [entity for _, entity in roles]
    if event.modality != "actual":
        yield _record("Note", event_id, name=[sentence], description=[f"{summary}. {evidence}"], entity=involved)
        return
    date = [event.date.value] if event.date and not is_guess(event.date) else []
    yield _record(
        "Event",
        event_id,
        name=[sentence],
        summary=[summary],
        description=[evidence],
        keywords=[event.type],
        date=date,
        location=[argument.name for argument in stated if argument.role == PLACE_ROLE],
        involved=involved,
        proof=[_id("article", report.document) for report in reports if report.modality == "actual"],
        sourceUrl=[web_address(source)],
    )
    for role, entity in dict.fromkeys(roles):
        link = _id("role", f"{event_id} {role} {entity}")
        yield _record("UnknownLink", link, subject=[entity], object=[event_id], role=[role], date=date)


def _record(schema: str, record_id: str, **properties: Iterable[str | None]) -> _Record:
    filled = {name: list(dict.fromkeys(filter(None, values))) for name, values in properties.items()}
    return {"id": record_id, "schema": schema, "properties": {name: some for name, some in filled.items() if some}}


def _id(kind: str, key: str) -> str:
    """An id of the few characters that the format allows, whatever the key holds."""
    return f"newstrail-{kind}-{hashlib.sha256(key.encode()).hexdigest()[:20]}"
