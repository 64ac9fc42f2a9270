import json
import sqlite3
from contextlib import closing

import pytest

from kb.background import Background, write_background
from kb.errors import NewstrailError
from kb.timelines import Entity, Event, EventDate, Participant, Report
from stages.times import date_from_background
from stages.times.facts import facts_of
from tests.stages.times.articles import article, event, hiring

VENN = "Orla Venn"
EARLIER = EventDate(None, "near publication", before="2022-07-08")


@pytest.fixture
def dated(tmp_path):
    def date_of(texts, kind="Start-Position", *, date=EARLIER, news=(), sentence="", modality="actual", **roles):
        roles = roles or {"Person": VENN, "Entity": "Tessaly Radio"}
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.db"
        write_background(path, (fact for text in texts for fact in facts_of(text)))
        kinds = {role: "organization" if role == "Entity" else "person" for role in roles}
        named = [
            (role, name) for role, names in roles.items() for name in ([names] if isinstance(names, str) else names)
        ]
        entities = {name: Entity(name, name, kinds[role], name.split()[-1:]) for role, name in named}
        arguments = [Participant(role, name, name) for role, name in named]
        wanted = Event("ev", kind, modality, 1.0, date, arguments, [Report("n1", None, sentence, (0, 0))])
        with Background.open(path) as base:
            date_from_background([wanted], entities, [base], news)
        return wanted.date

    return date_of


def test_the_background_dates_an_event_and_is_cited(dated):
    date = dated([hiring("1991"), hiring("2003", "Harbour Post", id="b2")])
    assert (date.value, date.basis, date.document) == ("1991", "background", "b1")
    assert date.sentence == "In those days Orla Venn was hired by Tessaly Radio in 1991."


@pytest.mark.parametrize(
    "texts",
    [
        [hiring("1991", "Harbour Post")],
        [hiring("1991"), hiring("2003", id="b2")],
        [hiring("2023")],
        [hiring("1991", person="Ida Venn")],
        [hiring("1991", person="Orla Venn Jr")],
    ],
    ids=["another employer", "hired twice", "after the report", "a relative", "a junior"],
)
def test_another_events_date_is_never_given(dated, texts):
    assert dated(texts) == EARLIER


def test_facts_that_differ_give_what_they_agree_on(dated):
    assert dated([hiring("3 May 1991"), hiring("20 May 1991", id="b2")]).value == "1991-05"


def test_a_marriage_to_someone_else_is_another_marriage(dated):
    def wedding(partner):
        married = event("married", "Marry", Person=[VENN, partner], Time="1991")
        return article(None, f"Orla Venn married {partner} in 1991.", married, people=[VENN, partner])

    assert dated([wedding("Ivo Marl")], "Marry", Person=[VENN, "Ivo Marl"]).value == "1991"
    assert dated([wedding("Col Dray")], "Marry", Person=[VENN, "Ivo Marl"]) == EARLIER


def test_type_and_person_alone_are_enough_only_for_what_lately_happened(dated):
    def conviction(day):
        convicted = event("convicted", "Convict", Defendant=VENN, Time=day)
        return article("2022-06-01", f"A jury convicted Orla Venn on {day}.", convicted, people=[VENN])

    news = [article("2022-07-08", "Venn has appealed.", id="n1")]
    assert dated([conviction("3 May 2022")], "Convict", news=news, Defendant=VENN).value == "2022-05-03"
    assert dated([conviction("3 May 1991")], "Convict", news=news, Defendant=VENN) == EARLIER
    assert dated([hiring("1991")], Person=VENN) == EARLIER


def test_a_base_written_without_names_still_answers(tmp_path):
    path = tmp_path / "base.db"
    write_background(path, facts_of(hiring("1991")))
    with closing(sqlite3.connect(path)) as connection, connection:
        (stored,) = connection.execute("SELECT json FROM facts").fetchone()
        fact = json.loads(stored)
        fact[1] = [party[:3] for party in fact[1]]
        connection.execute("UPDATE facts SET json = ?", (json.dumps(fact).encode(),))
    with Background.open(path) as base:
        assert [fact.date.value for fact in base.facts("Start-Position", "orla venn")] == ["1991"]


def test_a_second_time_is_not_the_first(dated):
    assert dated([hiring("1991")], sentence="Venn was hired again by the station.") == EARLIER


def test_a_stated_date_and_a_plan_are_left_alone(dated):
    stated = EventDate("1992", "stated")
    assert dated([hiring("1991")], date=stated) == stated
    assert dated([hiring("1991")], modality="plan") == EARLIER


def test_a_guess_from_publication_is_sharpened(dated):
    guess = EventDate("1991-05-04", "near publication", approximate=True)
    for day, approximate in [(4, False), (3, True)]:
        date = dated([hiring(f"{day} May 1991")], date=guess, news=[article("1991-05-04", "Venn is hired.", id="n1")])
        assert (date.value, date.basis, date.approximate) == (f"1991-05-0{day}", "background", approximate)


def test_an_article_does_not_vouch_for_itself(dated):
    assert dated([hiring("1991")], news=[hiring("1991", id="n1")]) == EARLIER


def test_a_biography_speaks_of_its_subject(dated):
    biography = article(
        None,
        "Orla Maud Venn is a broadcaster who has worked all over the north.\n\n"
        "She was born on 3 May 1960.[2]\n\nVenn joined Tessaly Radio in 1991.[3][4]",
        event("born", "Born", Person="She", Time="3 May 1960"),
        event("joined", "Start-Position", Person="Venn", Entity="Tessaly Radio", Time="1991"),
        people=["Orla Maud Venn", "Venn"],
        organizations=["Tessaly Radio"],
    )
    assert dated([biography], "Born", Person=VENN).value == "1960-05-03"
    assert dated([biography]).sentence == "Venn joined Tessaly Radio in 1991."


def test_a_biography_is_filed_under_the_name_in_its_title(dated):
    text = "Orlaith Maud Venn Jr was born on 3 May 1960."
    born = event("born", "Born", Person="Orlaith Maud Venn Jr", Time="3 May 1960")
    for id, expected in [("Orla_Venn", "1960-05-03"), ("b1", None)]:
        assert (
            dated([article(None, text, born, people=["Orlaith Maud Venn Jr"], id=id)], "Born", Person=VENN).value
            == expected
        )


def test_a_pronoun_after_someone_else_is_not_the_subject(dated):
    text = "Orla Venn is a broadcaster who has worked all over the north. Her mother was Ida Harl. She died in 1999."
    biography = article(None, text, event("died", "Die", Victim="She", Time="1999"), people=[VENN, "Ida Harl"])
    assert dated([biography], "Die", Victim=VENN) == EARLIER


def test_a_base_of_another_format_or_a_damaged_one_is_refused(tmp_path):
    path = tmp_path / "base.db"
    write_background(path, facts_of(hiring("1991")))
    whole = path.read_bytes()
    connection = sqlite3.connect(path)
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    with pytest.raises(NewstrailError, match="base.db: .* format 99"), Background.open(path):
        pass
    path.write_bytes(whole[:5000])
    with pytest.raises(NewstrailError, match="base.db: .* malformed"), Background.open(path) as base:
        base.facts("Start-Position", "orla venn")


def test_a_fact_does_not_date_one_of_several_like_events_on_a_name_alone(tmp_path):
    text = "A jury convicted Orla Venn on 3 May 2022."
    known = article("2022-06-01", text, event("convicted", "Convict", Defendant=VENN, Time="3 May 2022"), people=[VENN])
    write_background(tmp_path / "base.db", facts_of(known))
    arguments, reports = [Participant("Defendant", VENN, VENN)], [Report("n1", None, "", (0, 0))]
    events = [Event(id, "Convict", "actual", 1.0, EARLIER, arguments, reports) for id in "ab"]
    with Background.open(tmp_path / "base.db") as base:
        news = [article("2022-07-08", "Venn has appealed.", id="n1")]
        date_from_background(events, {VENN: Entity(VENN, VENN, "person", [])}, [base], news)
    assert [each.date for each in events] == [EARLIER, EARLIER]
