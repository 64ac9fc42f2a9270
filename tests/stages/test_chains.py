from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from kb.dates import window
from kb.schema import EventType, Schema, news_schema
from kb.timelines import Event, EventDate, Participant, Report
from stages.chains import compress, order_events, rate_importance


def happening(kind, value=None, *, before=None, after=None, who="venn", sources=1, modality="actual", id=None):
    date = EventDate(value, "stated", before=before, after=after) if value or before or after else None
    role = news_schema().types[kind].roles[0] if kind in news_schema().types else "Holder"
    return Event(id or f"{kind} {value}", kind, modality, 0.9, date, [Participant(role, who, who)], [], sources)


def types_in_order(*events, schema=None):
    return [event.type for event in order_events(list(events), schema or news_schema())]


def test_dates_of_mixed_precision():
    events = [happening("Meet", value) for value in ["2010", "2009-03-04", "2008-12", "2009-04"]]
    assert [e.date.value for e in order_events(events, news_schema())] == ["2008-12", "2009-03-04", "2009-04", "2010"]


def test_bounds_place_an_undated_event():
    events = (
        happening("Meet", "2009-03-04"),
        happening("Win", after="2009-03-05"),
        happening("Sue", before="2009-03-04"),
    )
    assert types_in_order(*events) == ["Sue", "Meet", "Win"]


def test_a_case_runs_from_arrest_to_sentence():
    events = [
        happening("Sentence", "2003"),
        happening("Trial", before="2009"),
        happening("Arrest"),
        happening("Charge", "2001"),
    ]
    assert types_in_order(*events) == ["Arrest", "Charge", "Trial", "Sentence"]
    assert types_in_order(happening("Charge", "2009-03-04"), happening("Arrest", "2009-03-04")) == ["Arrest", "Charge"]


def test_dates_outrank_the_usual_sequence():
    assert types_in_order(happening("Arrest", "2009-03-05"), happening("Charge", "2009-03-04")) == ["Charge", "Arrest"]


def test_another_persons_case_moves_nothing():
    events = happening("Sentence", "2003", who="harl"), happening("Arrest", before="2009")
    assert types_in_order(*events) == ["Sentence", "Arrest"]


def test_an_undated_event_keeps_near_what_it_is_told_with_unless_that_is_far_too_old():
    def chain(undated):
        events = happening(undated, before="2017-08-28"), happening("Transport", "2014"), happening("Win", "2016")
        for at, event in zip((100, 150, 900), events, strict=True):
            event.reports = [Report("a", (at, at + 5), "", (at, at + 40), "actual", 0.9, [])]
        return types_in_order(*events)

    assert chain("End-Position")[-1] == "Win"
    assert chain("Phone-Write") == ["Transport", "Win", "Phone-Write"]


def test_an_undated_event_follows_the_dated_one_that_it_may_retell():
    events = happening("Arrest", before="2009-06-01"), happening("Arrest", "2009-05-20"), happening("Win", "2009-05-01")
    assert [event.id for event in order_events(list(events), news_schema())] == [e.id for e in reversed(events)]


def test_a_life_holds_its_events():
    events = happening("Die", "1990"), happening("Marry", before="2009"), happening("Born"), happening("Win", "1950")
    assert types_in_order(*events) == ["Born", "Win", "Marry", "Die"]


def test_a_schema_of_the_users_own():
    types = {"Pledge": (), "Freeze": ("Pledge",), "Auction": ("Freeze",)}
    schema = Schema({name: EventType(("Holder",), follows=follows) for name, follows in types.items()})
    assert types_in_order(*map(happening, sorted(types)), schema=schema) == list(types)


days = st.sampled_from([None, "2008", "2009", "2009-03", "2009-03-04", "2009-03-05", "2009-11", "2012-01-01"])
kinds = st.sampled_from(["Born", "Arrest", "Trial", "Sentence", "Die", "Meet"])
chains = st.lists(st.tuples(kinds, days, st.sampled_from(["value", "before", "after"])), max_size=8).map(
    lambda rows: [happening(kind, **{field: day}, id=str(number)) for number, (kind, day, field) in enumerate(rows)]
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(chains.flatmap(lambda chain: st.tuples(st.just(chain), st.permutations(chain))))
def test_the_order_is_stable_and_never_against_the_dates(orders):
    chain = order_events(orders[0], news_schema())
    assert chain == order_events(orders[1], news_schema())
    assert len(chain) == len(orders[0])
    assert not any(window(second.date)[1] < window(first.date)[0] for first, second in combinations(chain, 2))


def test_compression_keeps_what_matters_in_time_order():
    chain = [happening("Meet", f"200{year}", sources=6) for year in range(5)]
    chain += [happening("Arrest", "2006"), happening("Die", "2007", modality="maybe"), happening("Sentence", "2008")]
    rate_importance(chain, news_schema())
    assert [event.type for event in compress(chain, 3)] == ["Meet", "Arrest", "Sentence"]
    assert compress(chain, 99) == chain
