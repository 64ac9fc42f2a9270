"""Much-reported events, and the vague reports round them. The news is fictional."""

from tests.written_news import article, events_of, link

CAST = "P Orla Venncroft; P Bram Okell; O Harbour Bank"


def reports(count, date, text, event, confidence=0.99):
    """Texts that are not reprints of one another."""
    openings = (f"{chr(ord('A') + n) * 40} reports" for n in range(count))
    return [article(date, f"{o} that {text} {o}.", CAST, event, confidence=confidence) for o in openings]


def convicted(count, *people):
    roles = ", ".join(f"Defendant={person}" for person in people)
    text = f"{' and '.join(people)} stood convicted on Monday, while Orla Venncroft and Bram Okell were in the news,"
    return reports(count, "2022-03-08", text, f"Convict convicted ~: {roles}, Time=Monday")


def fired(count, date, time=""):
    event = "End-Position fired <: Person=Orla Venncroft, Entity=Harbour Bank" + f", Time={time}" * bool(time)
    return reports(count, date, f"Harbour Bank fired Orla Venncroft {time},", event)


def test_a_report_of_both_does_not_join_two_peoples_cases():
    both = convicted(1, "Orla Venncroft", "Bram Okell")
    timelines = link(*convicted(6, "Orla Venncroft"), *both, *convicted(5, "Bram Okell"))
    assert sorted([a.name for a in event.arguments] for event in timelines.events) == [
        ["Bram Okell"],
        ["Orla Venncroft"],
    ]


def test_undated_recollections_go_to_the_much_reported_event():
    articles = *fired(12, "2022-03-08", "Monday"), *fired(1, "2022-05-02", "in 2015"), *fired(4, "2022-05-03")
    old, recent = events_of(link(*articles), "Orla Venncroft")
    assert (old.date.value, len(old.reports), recent.date.value) == ("2015", 1, "2022-03-07")
    assert len(recent.reports) >= 12 + 3  # one that could be either may be left out


def test_a_lone_misdated_recollection_makes_no_second_event():
    (event,) = link(*fired(12, "2022-03-08", "Monday"), *fired(1, "2023-06-02", "Tuesday")).events
    assert (event.date.value, len(event.reports)) == ("2022-03-07", 13)


def test_one_text_makes_no_fact_of_what_many_still_call_an_allegation():
    def said(count, modality):
        event = f"Transfer-Money paid ~ {modality}: Giver=Orla Venncroft, Recipient=Bram Okell, Time=Monday"
        return reports(count, "2022-03-08", f"Orla Venncroft paid Bram Okell on Monday, {modality},", event)

    assert [event.modality for event in link(*said(4, "alleged"), *said(5, "actual")[4:]).events] == ["alleged"]
    assert [event.modality for event in link(*said(1, "alleged"), *said(5, "actual")[1:]).events] == ["actual"]


def test_a_lone_report_must_be_surer_where_the_news_repeats_itself():
    def arrests_shown(*others):
        arrest = 1, "2022-03-20", "Orla Venncroft was arrested,", "Arrest arrested ~: Person=Orla Venncroft"
        runs = (link(*reports(*arrest, confidence), *others) for confidence in (0.8, 0.9, 0.95, 0.99, 0.999))
        return sum(event.type == "Arrest" for run in runs for event in run.events)

    assert arrests_shown(*fired(26, "2022-03-08", "Monday"), *convicted(26, "Orla Venncroft")) < arrests_shown()


def test_a_meeting_known_by_two_halves_of_its_cast_is_listed_once():
    def met(count, *people):
        cast, roles = "; ".join(f"P {one}" for one in people), ", ".join(f"Entity={one}" for one in people)
        texts = (
            f"{(people[-1][:count] + chr(97 + n)) * 20} says {' and '.join(people)} met on Monday."
            for n in range(count)
        )
        return [article("2022-03-08", t, cast, f"Meet met ~: {roles}, Time=Monday", confidence=0.99) for t in texts]

    one, other = ("Orla Venncroft", "Bram Okell"), ("Idris Kemble", "Mona Thackray")
    assert len(link(*met(6, *one), *met(5, *other)).events) == 2
    assert len(link(*met(6, *one), *met(5, *other), *met(4, *one, *other)).events) == 1


def test_the_days_of_a_trial_are_one_event_and_two_hearings_are_two():
    def listed(word):
        text, event = (
            f"the {word} of Orla Venncroft sat on Monday,",
            f"Trial {word} ~: Defendant=Orla Venncroft, Time=Monday",
        )
        return len(link(*reports(1, "2022-03-08", text, event), *reports(2, "2022-03-15", text, event)[1:]).events)

    assert (listed("trial"), listed("hearing")) == (1, 2)
