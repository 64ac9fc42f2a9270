import pytest

from kb.background import Background, write_background
from kb.corrections import Corrections, NameDecision
from kb.schema import news_schema
from kb.timelines import Entity, Event, EventDate, Participant, Report
from stages.times import identify_from_background
from stages.times.facts import facts_of
from tests.stages.times.articles import hiring

DAY = "3 May 1991"


@pytest.fixture
def named(tmp_path):
    def name_of(texts, short="Venn", value="1991-05", others=(), corrections=Corrections()):  # noqa: B008
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.db"
        write_background(path, (fact for text in texts for fact in facts_of(text)))
        entities = {"p": Entity("p", short, "person", []), "o": Entity("o", "Tessaly Radio", "organization", [])}
        entities |= {name: Entity(name, name, "person", []) for name in others}
        arguments = [Participant("Person", short, "p"), Participant("Entity", "Tessaly Radio", "o")]
        date = value and EventDate(value, "stated")
        hired = Event("ev", "Start-Position", "actual", 1.0, date, arguments, [Report("n1", None, "", (0, 0))])
        with Background.open(path) as base:
            identify_from_background([hired], entities, [base], [], news_schema(), corrections)
        assert hired.arguments[0].name == entities["p"].name
        return [entities["p"].name, *entities["p"].aliases]

    return name_of


@pytest.mark.parametrize("short", ["Venn", "Orla", "O. Venn"])
def test_the_same_dated_event_gives_the_full_name_as_it_is_written(named, short):
    assert named([hiring(DAY, person="Orla Vénn")], short) == ["Orla Vénn", short]


@pytest.mark.parametrize(
    "texts",
    [
        [hiring("3 May 1995")],
        [hiring("1991")],
        [hiring(DAY, employer="Harbour Post")],
        [hiring(DAY, person="Orla Vénn"), hiring(DAY, person="Ida Venn")],
        [hiring(DAY, person="Mrs Venn")],
    ],
    ids=["another date", "only a year", "another employer", "two relatives", "a title"],
)
def test_a_doubtful_match_gives_no_name(named, texts):
    assert named(texts) == ["Venn"]


def test_an_undated_event_identifies_nobody(named):
    assert named([hiring(DAY, person="Orla Vénn")], value=None) == ["Venn"]


def test_the_news_and_the_user_have_the_last_word(named):
    assert named([hiring(DAY, person="Orla Vénn")], others=["Orla Venn"]) == ["Venn"]
    refusal = Corrections(different=(NameDecision(("Orla Vénn", "Venn")),))
    assert named([hiring(DAY, person="Orla Vénn")], corrections=refusal) == ["Venn"]
