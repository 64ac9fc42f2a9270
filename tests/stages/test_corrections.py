from msgspec.structs import replace

from kb.corrections import Corrections, EventDecision
from kb.timelines import EventDate
from stages.corrections import correct_events
from tests import sample_run

EVENTS = sample_run.timelines().events
ARREST = EVENTS[1]
START, END = ARREST.reports[1].trigger


def removed(*decisions, events=EVENTS):
    kept, unapplied = correct_events(events, Corrections(wrong=decisions))
    return [event.id for event in events if event not in kept], unapplied


def test_any_one_report_stands_for_the_whole_event():
    assert removed(EventDecision("a2", (START, END), "Arrest")) == (["ev-arrest"], [])


def test_a_new_model_may_take_the_next_word_as_its_trigger():
    assert removed(EventDecision("a2", (END + 1, END + 3), "Arrest")) == (["ev-arrest"], [])
    assert removed(EventDecision("a2", (END + 4, END + 9), "Arrest"))[0] == []


def test_a_decision_that_matches_nothing_is_reported_and_harms_nothing():
    gone, unapplied = removed(EventDecision("a2", (START, END), "Charge", note="no charge"), EventDecision("x", (0, 4)))
    assert gone == []
    assert "no charge" in unapplied[0] and "article x" in unapplied[1]


def test_without_triggers_the_arguments_tell_two_events_of_a_sentence_apart():
    report = replace(ARREST.reports[0], trigger=None)
    twins = [replace(event, type="Arrest", reports=[report]) for event in (ARREST, EVENTS[4])]
    assert removed(EventDecision("a1", report.span, "Arrest", about=("Jonas",)), events=twins) == (["ev-quit"], [])


def test_a_corrected_date_keeps_only_the_claims_against_it():
    events, _ = correct_events(EVENTS, Corrections(dated=(EventDecision("a2", (START, END), date="2009-03-03"),)))
    assert events[1].date == EventDate("2009-03-03", "correction")
    assert [claim.value for claim in events[1].other_dates] == ["2009-03-04"]
    assert ARREST.date.value == "2009-03-04"
