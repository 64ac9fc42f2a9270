import copy
import random

import msgspec
import pytest

from kb.records import Argument, Document, Mention, Name
from kb.schema import EventType, Schema
from pipeline.linking import Steps, build_timelines
from tests.written_news import article, events_of, hired, link

PEOPLE = ["Ada Quill", "Quill", "A. Quill", "Ben Quill", "Benjamin R. Quill", "Ben Quill Jr.", "Zeno Harl", "HARL"]
BODIES = ["Tidewater Mills", "Tidewater Mills Ltd", "TM", "Senate"]
HEADS = ["Meet met {}: Entity={}, Entity={}", "Arrest met {}: Person={}, Agent={}", "Die met {}: Victim={}, Agent={}"]


def random_news(seed, count=40):
    chance, documents = random.Random(seed), []
    for number in range(count):
        who, body, place = chance.choice(PEOPLE), chance.choice(BODIES), chance.choice(["Oslo", "Norway", "Lima"])
        time = chance.choice(["Monday", "Friday", "2019", "March"])
        head = chance.choice(HEADS).format(chance.choice(["~", "<", "> plan", "~ not"]), who, body)
        event = f"{head}, Place={place}" + chance.choice(["", f", Time={time}"])
        date = chance.choice([None, "2022-03-08", "2022-03-09", "2022-05-02"])
        text, cast = f"{who} met {body} in {place} in {time}.", f"P {who}; O {body}; G {place}"
        documents.append(article(date, text, cast, event, id=f"a{number}", confidence=chance.uniform(0.3, 0.99)))
    return documents


@pytest.mark.parametrize("seed", range(15))
def test_shuffled_input_gives_identical_timelines_and_is_left_untouched(seed):
    documents = random_news(seed)
    before, expected = copy.deepcopy(documents), msgspec.json.encode(link(*documents))
    link(*documents[:20])  # an earlier instalment leaves nothing behind
    assert msgspec.json.encode(link(*random.Random(seed).sample(documents, len(documents)))) == expected
    assert documents == before


@pytest.mark.parametrize("seed", range(15))
def test_timelines_and_events_refer_to_each_other(seed):
    timelines = link(*random_news(seed))
    entities = {timeline.entity.id for timeline in timelines.timelines}
    listed = [(timeline.entity.id, event) for timeline in timelines.timelines for event in timeline.events]
    assert len(entities) == len(timelines.timelines) and len(listed) == len(set(listed))
    assert set(listed) == {(a.entity, e.id) for e in timelines.events for a in e.arguments if a.entity in entities}
    assert {event for _, event in listed} == {event.id for event in timelines.events}
    assert all(event.reports and 0 < event.confidence <= 1 for event in timelines.events)
    assert all(argument.role != "Time" for event in timelines.events for argument in event.arguments)


def test_ids_outlast_later_articles():
    first = hired("2022-03-08", "Benjamin Quill")
    before, after = link(first), link(first, hired("2022-03-09", "Ben Quill"), hired("2022-03-09", "Benjamin R. Quill"))
    assert before.timelines[0].entity.id == after.timelines[0].entity.id
    assert before.events[0].id == after.events[0].id


def test_without_aggregation_each_article_keeps_its_event():
    articles = hired("2022-03-08", "Ada Quill"), hired("2022-03-09", "Ada Quill")
    assert [len(link(*articles, steps=Steps(aggregate=on)).events) for on in (True, False)] == [1, 2]


def test_no_articles_and_no_actors_give_no_timelines():
    storm = article("2022-03-08", "A storm hit Oslo.", "G Oslo", "Disaster storm ~: Place=Oslo")
    assert link().timelines == link(storm).timelines == link(storm).events == []


def test_a_users_schema_without_triggers_or_times():
    def pledge(key, text):
        start = text.index("Vell")
        arguments = [
            Argument("Pledger", (start, start + 4), "Vell", "n", 0.9),
            Argument("Shares", (0, 3), "900", None, 0.9),
        ]
        name, mention = (
            Name("n", "organization", "Vell", [(start, start + 4)]),
            Mention("e", "Pledge", None, arguments, confidence=0.95),
        )
        return Document(key, text, [], [name], [mention], "2022-03-08")

    documents = [pledge("a", "900 shares were pledged by Vell."), pledge("b", "900 is what Vell pledged in shares.")]
    timelines = build_timelines(documents, Schema({"Pledge": EventType(("Pledger", "Shares"))})).timelines
    (event,) = events_of(timelines, "Vell")
    assert [(report.trigger, report.sentence) for report in event.reports] == [(None, d.text) for d in documents]
