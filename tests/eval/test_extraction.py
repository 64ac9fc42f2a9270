from copy import deepcopy

from eval.extraction import score_by_type, score_extractions
from eval.score import Score
from kb.records import Argument, Document, Mention, Name

TEXT = "Ann Lee was arrested on Monday. Bo Kim was arrested too. Lee may sue the city."


def at(words, after=0):
    start = TEXT.index(words, after)
    return start, start + len(words)


def argument(role, words, entity=None):
    return Argument(role, at(words), words, entity)


def labelled():
    names = [
        Name("A", "person", "Ann Lee", [at("Ann Lee"), at("Lee", 10)]),
        Name("B", "person", "Bo Kim", [at("Bo Kim")]),
    ]
    events = [
        Mention("1", "Arrest", at("arrested"), [argument("Person", "Ann Lee", "A"), argument("Time", "Monday")]),
        Mention("2", "Arrest", at("arrested", 30), [argument("Person", "Bo Kim", "B")]),
        Mention("3", "Sue", at("sue"), [argument("Plaintiff", "Lee", "A"), argument("Defendant", "city")], "maybe"),
    ]
    return Document("d", TEXT, [], names, events)


def imperfect(prediction):
    return {name: score for name, score in score_extractions([labelled()], [prediction]).items() if score.f1 < 100}


def test_the_labels_themselves_score_100():
    assert imperfect(labelled()) == {}


def test_overlapping_spans_other_ids_and_longer_phrases_are_right():
    prediction = labelled()
    prediction.id = "another"
    prediction.events[0].trigger = at("was arrested")
    prediction.events[0].arguments[1] = argument("Time", "on Monday")
    prediction.events[2].arguments[1] = argument("Defendant", "the city")
    prediction.entities[1].id = prediction.events[1].arguments[0].entity = "X"
    assert imperfect(prediction) == {}


def test_people_swapped_between_two_events_cost_only_links():
    prediction = labelled()
    first, second = prediction.events[:2]
    first.arguments[0], second.arguments[0] = second.arguments[0], first.arguments[0]
    assert imperfect(prediction) == {"links": Score(0, 2, 2)}


def test_a_possibility_taken_for_a_fact_is_a_false_entry_for_that_person():
    prediction = labelled()
    prediction.events[2].modality = "actual"
    assert imperfect(prediction) == {"people": Score(2, 3, 2), "links": Score(2, 3, 2), "unreal": Score(0, 0, 1)}


def test_two_events_run_together_cost_only_records():
    prediction = labelled()
    prediction.events[1].id = "1"
    assert imperfect(prediction) == {"records": Score(3, 4, 4)}


def test_an_article_with_no_prediction_is_all_missed():
    other = deepcopy(labelled())
    other.id, other.text = "e", TEXT + " More."
    triggers = score_extractions([labelled(), other], [labelled()])["triggers"]
    assert (triggers.precision, triggers.recall, round(triggers.f1, 1)) == (100, 50, 66.7)


def test_a_wrong_type_shows_under_both_types():
    prediction = labelled()
    prediction.events[1].type = "Charge"
    triggers = {name: scores["triggers"] for name, scores in score_by_type([labelled()], [prediction]).items()}
    assert triggers == {"Arrest": Score(1, 1, 2), "Charge": Score(0, 1, 0), "Sue": Score(1, 1, 1)}
