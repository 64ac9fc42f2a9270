import pytest

from tests.written_news import article, events_of, link

ORLA = "Orla Venncroft"


def told(date, text, *events, others="", **options):
    return article(
        date, text.replace("@", ORLA), f"P {ORLA}; {others}", *(e.replace("@", ORLA) for e in events), **options
    )


def arrest(date="2022-03-08", **options):
    return told(date, "@ was arrested on Monday.", "Arrest arrested ~: Person=@, Time=Monday", **options)


def chain(*articles):
    return events_of(link(*articles), ORLA)


@pytest.mark.parametrize("confidence", [1.0, 0.98])
def test_reports_of_one_event_complement_each_other(confidence):
    options = {"others": "G Tromsø", "confidence": confidence}
    (event,) = chain(
        arrest(confidence=confidence),
        told(
            "2022-03-09", "Police held @ on 7 March.", "Arrest held ~: Person=@, Agent=Police, Time=7 March", **options
        ),
        told(
            "2022-03-24",
            "The arrest of @ in Tromsø still rankles.",
            "Arrest arrest <: Person=@, Place=Tromsø",
            **options,
        ),
    )
    assert (event.date.value, event.sources, len(event.reports)) == ("2022-03-07", 3, 3)
    assert [(a.role, a.name) for a in event.arguments] == [("Person", ORLA), ("Agent", "Police"), ("Place", "Tromsø")]


@pytest.mark.parametrize("confidence", [1.0, 0.98])
def test_meetings_with_other_people_or_on_other_days_stay_apart(confidence):
    def met(whom, day):
        text, event = f"@ met {whom} in Lyon on {day}.", f"Meet met ~: Entity=@, Entity={whom}, Place=Lyon, Time={day}"
        return told("2022-03-11", text, event, others=f"P {whom}; G Lyon", confidence=confidence)

    assert len(chain(met("Bram Okell", "Monday"), met("Suki Darrow", "Monday"), met("Bram Okell", "Thursday"))) == 3


def test_arrests_years_apart_stay_apart():
    assert [event.date.value for event in chain(arrest(), arrest("2019-03-05"))] == ["2019-03-04", "2022-03-07"]


def test_a_city_subsumes_its_country_but_not_another():
    def went(date, verb, place):
        event = f"Transport {verb} ~: Mover=@, Destination={place}, Time=Monday"
        return told(date, f"@ {verb} {place} on Monday.", event, others=f"G {place}")

    (trip,) = chain(went("2022-03-08", "reached", "Nairobi"), went("2022-03-09", "visited", "Kenya"))
    assert [argument.name for argument in trip.arguments] == [ORLA, "Nairobi"]
    assert len(chain(went("2022-03-08", "reached", "Nairobi"), went("2022-03-09", "visited", "Peru"))) == 2


def test_a_subset_of_the_participants_is_the_same_event():
    both = "Arrest arrested ~: Person=@, Person=Bram Okell, Time=Monday"
    (event,) = chain(
        arrest(), told("2022-03-09", "@ and Bram Okell were arrested on Monday.", both, others="P Bram Okell")
    )
    assert len(event.arguments) == 2


def test_a_fulfilled_plan_is_one_event_that_happened():
    plan = told(
        "2022-03-01",
        "@ will resign as mayor on Friday.",
        "End-Position resign > plan: Person=@, Position=mayor, Time=Friday",
    )
    done = told(
        "2022-03-08", "@ resigned as mayor on Monday.", "End-Position resigned ~: Person=@, Position=mayor, Time=Monday"
    )
    (event,) = chain(plan, done)
    assert (event.modality, event.date.value) == ("actual", "2022-03-07")
    assert [report.modality for report in event.reports] == ["plan", "actual"]


def test_a_plan_is_not_fulfilled_by_the_past():
    plan = told("2022-03-20", "@ will be arrested.", "Arrest arrested > plan: Person=@")
    assert [event.modality for event in chain(arrest(), plan)] == ["actual", "plan"]


@pytest.mark.parametrize(
    ("sources", "words", "verdict"),
    [(1, "police said", "not"), (2, "police said, correcting us", "not"), (2, "she said", "actual")],
)
def test_a_later_denial_shows(sources, words, verdict):
    denial = told(
        "2022-03-10", f"@ was never arrested on Monday, {words}.", "Arrest arrested ~ not: Person=@, Time=Monday"
    )
    second = told("2022-03-09", "Officers arrested @ on Monday.", "Arrest arrested ~: Person=@, Time=Monday")
    (event,) = chain(*[arrest(), second][:sources], denial)
    assert (event.modality, event.reports[-1].modality) == (verdict, "not")


def test_a_correction_in_the_same_article_wins():
    text = "Correction. We wrote that @ was arrested on Monday. @ was not held on Monday."
    events = "Arrest arrested ~: Person=@, Time=Monday", "Arrest held ~ not: Person=@, Time=Monday"
    assert "actual" not in [event.modality for event in chain(told("2022-03-08", text, *events, confidence=0.97))]


def test_the_arrest_recalled_weeks_later_is_not_a_new_one():
    recalled = told("2022-03-22", "The arrest of @ still rankles.", "Arrest arrest ~: Person=@", confidence=0.97)
    (event,) = chain(arrest(confidence=0.97), recalled)
    assert (event.date.value, event.sources) == ("2022-03-07", 2)


def test_a_day_without_its_year_meets_the_same_day_with_it():
    def met(date, time):
        event = f"Meet met <: Entity=@, Entity=Bram Okell, Time={time}"
        return told(date, f"@ met Bram Okell on {time}.", event, others="P Bram Okell")

    assert len(chain(met("2022-07-09", "June 9, 2021"), met("2022-07-10", "June 9"))) == 1


def test_nobody_dies_twice_and_both_dates_are_kept():
    deaths = [told("2022-03-08", f"@ died in {year}.", f"Die died <: Victim=@, Time={year}") for year in (2011, 2012)]
    (event,) = chain(*deaths)
    assert {event.date.value, *(date.value for date in event.other_dates)} == {"2011", "2012"}


def test_reprints_are_listed_but_count_once():
    (event,) = chain(arrest(id="a"), arrest(id="b"), arrest("2022-03-09"))
    assert (len(event.reports), event.sources) == (3, 1)


def test_mentions_that_the_extractor_joined_wrongly_are_parted():
    text = "@ was fired in 2014. Bram Okell was dismissed on Monday."
    events = "End-Position fired <: Person=@, Time=2014", "End-Position dismissed ~ #e0: Person=Bram Okell, Time=Monday"
    (event,) = chain(told("2022-03-08", text, *events, others="P Bram Okell", confidence=0.99))
    assert (event.date.value, len(event.arguments)) == ("2014", 1)


def test_a_country_named_by_its_adjective_is_shown_by_its_name():
    event = "Transport left ~: Mover=@, Origin=Peruvian"
    (trip,) = chain(told("2022-03-08", "@ left the Peruvian capital.", event, others="G Peruvian"))
    assert [argument.name for argument in trip.arguments] == [ORLA, "Peru"]


@pytest.mark.parametrize("words", ["It would have been worse had @ not been arrested", "@ fought being arrested"])
def test_only_a_denial_in_words_overturns_a_fact(words):
    later = told("2022-03-10", f"{words} on Monday.", "Arrest arrested ~ not: Person=@, Time=Monday")
    assert "actual" in [event.modality for event in chain(arrest(), later)]
