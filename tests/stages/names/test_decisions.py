from kb.corrections import Corrections, NameDecision
from kb.schema import news_schema
from pipeline.linking import build_timelines
from tests.written_news import article, events_of, hired, link, names


def test_same_joins_names_that_share_nothing():
    articles = hired("2020-01-06", "Odile Farrant"), hired("2023-05-08", "Odile Marchbank")
    same = Corrections(same=(NameDecision(("odile farrant", "Odile Marchbank")),))
    (timeline,) = link(*articles, corrections=same).timelines
    assert len(timeline.events) == 2
    assert {timeline.entity.name, *timeline.entity.aliases} == {"Odile Farrant", "Odile Marchbank"}


def test_different_parts_names_across_articles():
    articles = hired("2020-01-06", "William Ostrander"), hired("2023-05-08", "Bill Ostrander")
    different = Corrections(different=(NameDecision(("William Ostrander", "Bill Ostrander")),))
    assert names(link(*articles, corrections=different)) == ["Bill Ostrander", "William Ostrander"]


def test_different_parts_an_alias_inside_one_article():
    text = "Wilma Draycott was elected. Draycott was arrested."
    events = "Elect elected ~: Person=Wilma Draycott", "Arrest arrested ~: Person=Draycott"
    different = Corrections(different=(NameDecision(("Wilma Draycott", "Draycott")),))
    timelines = link(article("2021-03-01", text, "P Wilma Draycott|Draycott", *events), corrections=different)
    assert [event.type for event in events_of(timelines, "Wilma Draycott")] == ["Elect"]


def test_a_decision_about_nobody_is_reported():
    same = Corrections(same=(NameDecision(("Odile Farrant", "Nemo Atoll")),))
    linked = build_timelines([hired("2020-01-06", "Odile Farrant")], news_schema(), corrections=same)
    assert len(linked.unapplied) == 1 and linked.unapplied[0].endswith("no article names Nemo Atoll")
    assert names(linked.timelines) == ["Odile Farrant"]
