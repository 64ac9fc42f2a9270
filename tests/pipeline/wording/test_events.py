import random

import pytest

from kb.errors import NewstrailError
from kb.schema import EventType, Schema, news_schema, read_schema
from kb.timelines import Event, Evidence, Participant, Report
from pipeline.wording.events import STATUS, Wording

NEWS = Wording(news_schema())


def event(kind, roles, modality="actual", quotes=()):
    """Roles are "Role=words"; capitalised words are named. Each quote ends with its trigger."""
    pairs = [pair.split("=") for pair in roles.split("; ") if pair]
    arguments = [Participant(role, name, name if name[0].isupper() else None) for role, name in pairs]
    reports = [Report("a", (quote.rfind(" ") + 1, len(quote)), quote, (0, len(quote))) for quote in quotes]
    return Event("e", kind, modality, 1.0, None, arguments, reports)


@pytest.mark.parametrize(
    ("kind", "roles", "sentence"),
    [
        ("Charge", "Prosecutor=Bo; Crime=fraud; Defendant=Ann; Time=today", "Ann was charged by Bo with fraud"),
        ("Die", "Victim=three soldiers; Agent=Bo; Place=Oslo", "Three soldiers were killed by Bo in Oslo"),
        ("Die", "Agent=Bo", "Death caused by Bo"),
        ("Attack", "Target=Ann; Target=Bo", "Ann and Bo were attacked"),
        ("Run-For-Office", "Person=Ann; Position=mayoral", "Ann ran for mayoral office"),
        ("End-Position", "Person=Ann; Position=Ann", "Ann left a post"),
        ("Elect", "Person=Ann; Person=Bo", "Election involving Ann and Bo"),
        ("Sue", "Plaintiff=Ann", "Lawsuit by Ann"),
        ("Win", "Loser=Ann", "Win over Ann"),
        ("Nominate", "Agent=Ann; Position=judge", "Nomination as judge by Ann"),
        ("Meet", "Entity=Ann; Entity=Bo", "Ann and Bo met"),
        ("Meet", "Entity=Ann; Entity=Ann; Entity=him", "Ann took part in a meeting"),
        ("Appeal", "Prosecutor=Bo; Defendant=Ann", "Appeal in the case of Ann (prosecutor: Bo)"),
    ],
)
def test_everyone_keeps_their_role(kind, roles, sentence):
    assert NEWS.sentence(event(kind, roles)) == sentence


def test_a_sharper_verb_needs_most_of_the_reports():
    def said(*quotes):
        return NEWS.sentence(event("End-Position", "Person=Ann", quotes=quotes))

    assert said("Ann was fired", "her firing", "she left") == "Ann was dismissed"
    assert said("Ann was fired", "Ann resigned") == "Ann left a post"
    assert NEWS.sentence(event("Convict", "Defendant=Ann", quotes=["Ann pleaded guilty"])) == "Ann pleaded guilty"


def test_paraphrases_from_different_reports_are_not_told_as_more_victims():
    attack = event("Attack", "Target=reporter; Target=Ann; Instrument=gun; Instrument=rifle", quotes=["shot", "shot"])
    for report, target in zip(attack.reports, [None, "Ann"], strict=True):
        report.arguments = [Evidence("Target", (0, 1), target), Evidence("Instrument", (0, 1))]
    assert NEWS.sentence(attack) == "Ann was attacked with gun"


def test_what_one_article_in_many_says_is_not_stated():
    verdict = event("Convict", "Defendant=Ann; Defendant=Bo; Crime=arson", quotes=["arson convicted"] * 6)
    for number, report in enumerate(verdict.reports):
        report.document, report.arguments = str(number), [Evidence("Defendant", (0, 1), "Ann")]
    verdict.reports[0].arguments += [Evidence("Defendant", (0, 1), "Bo"), Evidence("Crime", (0, 5))]
    assert NEWS.sentence(verdict) == "Ann was convicted; few of the reports also name Bo"
    verdict.reports[1].arguments = verdict.reports[0].arguments
    assert NEWS.sentence(verdict) == "Ann and Bo were convicted of arson"


def test_every_type_names_each_filler_once_and_never_tells_the_unreal_as_fact():
    chance, schema = random.Random(0), news_schema()
    for kind in list(schema.types) * 25:
        roles = [role for role in schema.roles(kind) if role != "Time" and chance.random() < 0.6]
        modality = chance.choice(["actual", *STATUS])
        sentence = NEWS.sentence(event(kind, "; ".join(f"{role}=X{role}X" for role in roles), modality))
        assert all(sentence.count(f"X{role}X") == 1 for role in roles), sentence
        assert not set(sentence) & set("{}[]") and "  " not in sentence and "()" not in sentence
        if modality != "actual":
            assert sentence.startswith(f"{STATUS[modality]}: ") and " was " not in sentence


def test_a_users_own_type_is_its_name_and_its_roles():
    wording = Wording(Schema({"EquityPledge": EventType(("Pledger", "PledgedShares"))}))
    pledge = event("EquityPledge", "Pledger=Ann; PledgedShares=900", "plan")
    assert wording.sentence(pledge) == "Planned: Equity Pledge (pledger: Ann; pledged shares: 900)"


def test_phrasing_with_an_unknown_role_is_refused(tmp_path):
    (tmp_path / "schema.toml").write_text('[types.Pledge]\nroles = ["Pledger"]\nsays = ["{Pleger} pledged"]')
    with pytest.raises(NewstrailError, match="Pleger"):
        read_schema(tmp_path / "schema.toml")
