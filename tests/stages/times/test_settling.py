from hypothesis import given, settings
from hypothesis import strategies as st

from kb.dates import days_apart
from kb.timelines import EventDate
from stages.times import settle


def stated(value, document):
    return EventDate(value, "stated", confidence=0.95, document=document)


def fresh(value, document):
    return EventDate(value, "near publication", approximate=True, confidence=0.9, document=document)


def earlier(published, document):
    return EventDate(None, "near publication", before=published, confidence=0.8, document=document)


def test_the_best_supported_date_wins_and_the_other_is_kept():
    best, contrary = settle([stated("2020-05-04", "a"), stated("2020-05-05", "b"), stated("2020-05-05", "c")])
    assert (best.value, contrary) == ("2020-05-05", [stated("2020-05-04", "a")])


def test_a_day_sharpens_its_month():
    assert settle([stated("2020-05", "a"), stated("2020-05", "b"), stated("2020-05-05", "c")]) == (
        stated("2020-05-05", "c"),
        [],
    )


def test_follow_up_articles_do_not_outvote_a_stated_date():
    best, contrary = settle([stated("2020-05-04", "a"), *(fresh("2020-05-20", name) for name in "bcdefg")])
    assert (best.value, contrary) == ("2020-05-04", [])


def test_of_several_guesses_the_earliest_stands():
    assert (
        settle([fresh("2020-05-06", "a"), fresh("2020-05-04", "b"), fresh("2020-05-06", "c")])[0].value == "2020-05-04"
    )


def test_a_date_from_the_one_article_that_has_it_is_related_news():
    best, _ = settle([earlier("2020-06-01", "a"), stated("2020-05-04", "b"), None])
    assert (best.value, best.basis, best.document) == ("2020-05-04", "related news", "b")


def test_bounds_tighten():
    later = EventDate(None, "stated", after="2019", document="c")
    best, _ = settle([earlier("2020-06-01", "a"), earlier("2020-04-01", "b"), later])
    assert (best.value, best.after, best.before) == (None, "2019", "2020-04-01")
    assert settle([None]) == (None, [])


claims = st.builds(
    lambda make, value, document: make(value, document),
    st.sampled_from([stated, fresh, earlier]),
    st.sampled_from(["2020", "2020-05", "2020-05-04", "2020-05-06", "2020-05-20", "2019-01"]),
    st.sampled_from("abcd"),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(claims, min_size=1, max_size=6).flatmap(lambda some: st.tuples(st.just(some), st.permutations(some))))
def test_order_is_of_no_account_and_nothing_is_made_up(orders):
    best, contrary = settle(orders[0])
    assert settle(orders[1] * 2) == (best, contrary)
    assert best.value is None or any((claim.value or "").startswith(best.value) for claim in orders[0])
    assert all(days_apart(best, claim) for claim in contrary)


def test_one_stray_day_does_not_sharpen_a_year_that_many_state():
    claims = [stated("2016", str(number)) for number in range(30)]
    assert settle([*claims, stated("2016-10-31", "x")])[0].value == "2016"
    assert settle([*claims, *(stated("2016-11-08", name) for name in "xyz")])[0].value == "2016-11-08"


def test_a_year_does_not_gain_from_days_that_contradict_each_other():
    scattered = [stated(f"2018-0{month}-10", f"s{month}") for month in range(1, 5)]
    agreed = [stated("2017-10-30", name) for name in "abc"]
    assert settle([stated("2018", "y"), *scattered, *agreed])[0].value == "2017-10-30"


def test_what_stays_fresh_for_months_has_only_a_bound():
    best, _ = settle([fresh("2020-03-04", "a"), fresh("2020-05-20", "b"), fresh("2020-07-01", "c")])
    assert (best.value, best.before) == (None, "2020-03-04")


def test_a_guess_does_not_date_what_earlier_articles_tell_as_history():
    best, _ = settle([earlier("2020-03-04", "a"), earlier("2020-03-20", "b"), fresh("2020-07-01", "c")])
    assert (best.value, best.before) == (None, "2020-03-04")


def test_articles_that_only_look_back_do_not_outvote_a_stated_day():
    looking_back = [earlier("2020-05-01", f"e{number}") for number in range(12)]
    claims = [stated("2020-04-05", "a"), *(stated("2020-07-05", name) for name in "bcd"), *looking_back]
    assert settle(claims)[0].value == "2020-07-05"
