import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kb.dates import window
from kb.schema import news_schema
from kb.timelines import Event, EventDate, Participant, Report
from stages.times import as_planned, date_from_related

EARLIER = EventDate(None, "near publication", before="2022-07-08", confidence=0.8, document="a")


def told(sentence, word, kind, value=None, *, who="venn", document="a"):
    """An event as one article tells it. Its date, if it has one, comes from another."""
    start = sentence.index(word)
    report = Report(document, (start, start + len(word)), sentence, (0, len(sentence)))
    date = EventDate(value, "stated", confidence=0.95, document="b") if value else EARLIER
    subject = Participant(news_schema().types[kind].roles[0], who, who)
    return Event(f"{kind} {word}", kind, "actual", 0.9, date, [subject], [report])


def quitting(sentence, meeting="2021-03-10", **changes):
    events = [told(sentence, "quit", "End-Position"), replace(told(sentence, "meeting", "Meet", meeting), **changes)]
    date_from_related(events, news_schema())
    return events[0].date


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("Venn quit two days before the meeting.", "2021-03-08"),
        ("Venn quit her post, just three days after the board meeting.", "2021-03-13"),
        ("A year after the meeting, Venn quit.", "2022"),
        ("The meeting came two months after Venn quit.", "2021-01"),
        ("Venn quit shortly after the meeting.", "2021-03"),
    ],
)
def test_a_date_is_counted_from_one_that_another_article_gives(sentence, value):
    date = quitting(sentence)
    assert (date.value, date.basis, date.approximate, date.sentence) == (value, "related news", True, sentence)


def test_order_alone_gives_a_bound_and_close_bounds_a_date():
    date = quitting("Venn quit after the meeting.")
    assert (date.value, date.after, date.before) == (None, "2021-03-10", "2022-07-08")
    assert quitting("Venn quit before the meeting.", "2021").before == "2021-12-31"
    assert quitting("Venn quit after the meeting.", "2022-07-02").value == "2022-07"


@pytest.mark.parametrize(
    "sentence",
    [
        "Venn quit, her lawyer said after the meeting.",
        "Venn quit after news of the meeting.",
        "Venn, who quit, was seen after the meeting.",
    ],
)
def test_a_connective_of_another_clause_says_nothing(sentence):
    assert quitting(sentence) == EARLIER


def test_a_length_of_time_is_not_counted():
    assert quitting("Venn quit for two months after the meeting.").value is None


def test_a_disputed_or_unreal_event_is_no_anchor():
    sentence = "Venn quit two days before the meeting."
    assert quitting(sentence, other_dates=[EventDate("2020-01-05", "stated")]) == EARLIER
    assert quitting(sentence, modality="plan") == EARLIER


def test_one_word_for_two_events_dates_both():
    sentence = "Harl replaced Venn."
    events = [
        told(sentence, "replaced", "Start-Position", who="harl"),
        told(sentence, "replaced", "End-Position", "2019"),
    ]
    date_from_related(events, news_schema())
    assert events[0].date.value == "2019"


def test_what_must_come_first_bounds_the_same_persons_case_only():
    def arrest(**conviction):
        sentence = "Venn was released; she had been arrested."
        events = [
            told(sentence, "arrested", "Arrest"),
            told(sentence, "released", "Release", "2015-02-03", **conviction),
        ]
        date_from_related(events, news_schema())
        return events[0].date

    assert (arrest().value, arrest().before) == (None, "2015-02-03")
    assert arrest(who="harl") == arrest(document="c") == EARLIER


def test_a_campaign_has_the_year_of_its_election():
    sentence = "Venn won; her campaign was short."
    events = [told(sentence, "campaign", "Run-For-Office"), told(sentence, "won", "Elect", "2021-05-06")]
    date_from_related(events, news_schema())
    assert events[0].date.value == "2021"


def test_a_fulfilled_plan_lends_its_day():
    plan = EventDate("2022-07-01", "stated", document="b")
    date = as_planned(EARLIER, [plan, None])
    assert (date.value, date.approximate, date.basis) == ("2022-07-01", True, "related news")
    stated = EventDate("2022-07-04", "stated")
    assert as_planned(stated, [plan]) == stated
    assert as_planned(EARLIER, [plan, replace(plan, value="2022-06-01")]) == EARLIER  # it was put off
    assert as_planned(EARLIER, [replace(plan, value="2022-09-01")]) == EARLIER


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.sampled_from(["", "two days ", "three weeks ", "a month ", "two years ", "shortly "]),
    st.sampled_from(["before", "after"]),
    st.sampled_from(["2021", "2021-12", "2021-12-31", "2022-07", "2022-07-07"]),
)
def test_a_found_date_keeps_the_order_and_the_known_bound(gap, side, meeting):
    first, last = window(quitting(f"Venn quit {gap}{side} the meeting.", meeting))
    start, end = window(EventDate(meeting, "stated"))
    assert last <= window(EARLIER)[1]
    assert last >= start if side == "after" else first <= end
