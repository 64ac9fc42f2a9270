import json
from itertools import permutations

import pytest
from scipy.stats import kendalltau

from eval.report import timelines_report
from eval.timelines.dates import judge_date
from eval.timelines.key import KeyEvent, read_key
from eval.timelines.measures import evaluate
from kb.errors import NewstrailError
from kb.timelines import Entity, Event, EventDate, Participant, Report, Timeline, Timelines

ANN, BO, CY, DI = "Ann Lee", "Bo Kim", "Cy Ode", "Di Roy"
# A fact is a person, a type and a year. It is reported at the start of an article that is named after the year.
FACTS = [
    (ANN, "Born", "1970"),
    (ANN, "Arrest", "2001"),
    (ANN, "Arrest", "2005"),
    (ANN, "Die", "2009"),
    (BO, "Born", "1980"),
    (BO, "Die", "2010"),
    (CY, "Born", "1990"),
    (DI, "Born", "1991"),
]


def key_event(person, event_type, year):
    arguments = [{"role": "Person", "name": person}, {"role": "Place", "name": "New Oslo"}]
    return {
        "type": event_type,
        "date": year,
        "arguments": arguments,
        "reports": [{"document": year, "trigger": [0, 4]}],
    }


@pytest.fixture
def load(tmp_path):
    def load(people=(DI, CY, BO, ANN), events=None):
        content = {"people": [p if isinstance(p, dict) else {"name": p} for p in people]}
        (tmp_path / "key.json").write_text(json.dumps({**content, "events": events or [key_event(*f) for f in FACTS]}))
        return read_key(tmp_path / "key.json")

    return load


def output(facts):
    """Timelines that hold these facts in this order, ranked by first appearance."""
    events, chains = [], {}
    for number, (person, event_type, year) in enumerate(facts):
        arguments = [Participant("Person", person, person), Participant("Place", "Oslo")]
        report = Report(year, (2, 6), "A sentence.", (0, 11))
        events.append(Event(f"e{number}", event_type, "actual", 1.0, EventDate(year, "stated"), arguments, [report]))
        chains.setdefault(person, []).append(f"e{number}")
    return Timelines([Timeline(Entity(name, name, "person", []), 1.0, ids) for name, ids in chains.items()], events)


def test_the_key_itself_is_perfect(load):
    for matching in ("evidence", "paper"):
        measures = evaluate(output(FACTS), load(), 40, matching).measures
        costs = [measures.pop(name) for name in ("browsing_cost", "date_wrong", "date_unsupported")]
        assert (costs, set(measures.values())) == ([0, 0, 0], {100})


def test_repeats_and_false_entries_are_paid_for_where_they_stand(load):
    result = evaluate(output([FACTS[0], FACTS[0], (ANN, "Sue", "2000"), FACTS[1]]), load(), 1)
    assert [entry.verdict for entry in result.readings[0].entries] == ["right", "repeat", "wrong", "right"]
    assert result.browsing_curve == [0, 0, 4, 4]
    assert [result.measures[m] for m in ("browsing_cost", "event_precision", "argument_recall")] == [100, 50, 50]


def test_an_event_that_did_not_happen_is_not_read(load):
    timelines = output(FACTS[:4])
    timelines.events[0].modality = "alleged"
    measures = evaluate(timelines, load(), 1).measures
    assert (measures["event_precision"], measures["event_recall"]) == (100, 75)


def test_temporal_correlation_is_kendalls_tau(load):
    key = load()
    for order in permutations(range(4)):
        tau = evaluate(output([FACTS[number] for number in order]), key, 1).measures["temporal_tau"]
        assert tau == pytest.approx(100 * kendalltau(order, range(4)).statistic)


def test_what_cannot_be_counted_is_none_and_not_zero(load):
    assert evaluate(output(FACTS[:1]), load(), 40).measures["temporal_tau"] is None
    nothing = evaluate(output([]), load(), 40).measures
    assert (nothing["browsing_cost"], nothing["event_recall"]) == (None, 0)
    assert "<svg" in timelines_report(output([]), load(), 40).html


def test_either_of_two_tied_people_may_take_the_last_place_but_not_both(load):
    key = load()
    for last in FACTS[6:]:
        assert evaluate(output([*FACTS[:6], last]), key, 3).measures["centroid_f1"] == 100
    curve = evaluate(output([FACTS[6], FACTS[7], FACTS[0], FACTS[4]]), key, 3).centroid_curve
    assert [(score.right, score.said, score.wanted) for score in curve] == [(1, 1, 3), (1, 2, 3), (2, 3, 3), (3, 4, 3)]


def test_ranking_counts_pairs_that_the_key_orders(load):
    result = evaluate(output([FACTS[4], FACTS[0], FACTS[6], FACTS[7]]), load(), 40)
    assert result.measures["ranking"] == 80  # of five pairs, only Bo before Ann is wrong
    assert result.ranking_baselines["first_mention"] == 100
    assert result.ranking_baselines["random"] == pytest.approx(50, abs=8)


def test_a_person_split_in_two_is_granted_once(load):
    readings = evaluate(output([FACTS[0], ("ANN B. LÉE", "Die", "2009")]), load(), 40).readings
    assert [reading.person and reading.person.name for reading in readings] == [ANN, None]


def test_only_the_papers_matching_accepts_a_bare_surname_or_wrong_evidence(load):
    surname, miscited = output([("Lee", "Born", "1970")]), output(FACTS[:1])
    miscited.events[0].reports[0].trigger = (50, 54)
    for timelines in (surname, miscited):
        assert [evaluate(timelines, load(), 40, m).measures["event_precision"] for m in ("evidence", "paper")] == [
            0,
            100,
        ]


def test_a_model_without_triggers_is_matched_by_article(load):
    timelines = output([FACTS[1], (ANN, "Arrest", "1999")])
    for event in timelines.events:
        event.reports[0].trigger = None
    assert [entry.verdict for entry in evaluate(timelines, load(), 1).readings[0].entries] == ["right", "wrong"]


def test_a_key_without_reports_tells_two_arrests_apart_by_date(load):
    key = load(events=[{**key_event(*fact), "reports": []} for fact in FACTS])
    result = evaluate(output([FACTS[2], FACTS[2], FACTS[1]]), key, 1)
    assert [(e.verdict, e.wanted.date) for e in result.readings[0].entries] == [
        ("right", "2005"),
        ("repeat", "2005"),
        ("right", "2001"),
    ]
    assert result.measures["report_precision"] is None


def test_a_key_may_cover_organisations(load):
    timelines = output(FACTS[:1])
    timelines.timelines[0].entity.kind = "organization"
    assert evaluate(timelines, load(), 40).readings == []
    assert evaluate(timelines, load([{"name": ANN, "kind": "organization"}]), 40).measures["centroid_f1"] == 100


@pytest.mark.parametrize(
    ("said", "said_roughly", "true", "true_roughly", "verdict"),
    [
        ("2009-03-04", False, "2009-03-04", False, "right"),
        ("2009-03-01", False, "2009-02-27", True, "right"),
        ("2009-03-01", True, "2009-02-27", False, "vaguer"),
        ("2009-03-01", False, "2009-02-27", False, "wrong"),
        ("2009-03-08", True, "2009-03-04", True, "wrong"),
        ("2009", False, "2009-03", False, "vaguer"),
        (None, False, "2009-03", False, "vaguer"),
        ("2009-03-04", False, "2009-03", False, "unsupported"),
        ("2009", False, None, False, "unsupported"),
    ],
)
def test_dates_are_judged_at_their_precision(said, said_roughly, true, true_roughly, verdict):
    assert judge_date(EventDate(said, "stated", said_roughly), KeyEvent("Die", [], true, true_roughly)) == verdict


@pytest.mark.parametrize(
    ("people", "events", "cause"),
    [
        ([ANN, ANN], None, "two people"),
        ([{"name": ANN, "events": [99]}], None, "event 99"),
        ([ANN], [key_event(ANN, "Die", "2009-13")], "date of event 0"),
        ([ANN], [{"type": "Die", "arguments": [{"role": "Victim", "name": BO, "person": True}]}], "not among"),
        (["Nobody"], None, "none of its people"),
        ([ANN], [{"type": "Die"}], "`arguments`"),
    ],
)
def test_a_bad_key_is_named_with_its_fault(load, people, events, cause):
    with pytest.raises(NewstrailError, match=f"key.json: .*{cause}"):
        load(people, events)


def test_an_articles_words_stay_text_on_the_page(load):
    timelines = output([("<b>Ann</b>", "Born", "1970")])
    timelines.events[0].reports[0].sentence = "<script>alert(1)</script>"
    page = timelines_report(timelines, load(), 40).html
    assert "&lt;script&gt;" in page
    assert "<script" not in page and "<b>" not in page
