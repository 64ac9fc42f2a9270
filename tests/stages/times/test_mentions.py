import pytest

from kb.schema import EventType, Schema
from stages.times import date_mentions
from tests.stages.times.articles import article, event


def values(document, **options):
    return [date and date.value for date in date_mentions(document, **options)]


@pytest.mark.parametrize("given", [True, False], ids=["span given", "span missed"])
@pytest.mark.parametrize(
    ("published", "words", "span", "when", "expected"),
    [
        ("2022-07-08", "on Friday", "Friday", "~", "2022-07-08"),  # the weekday of publication
        ("2021-01-01", "on Wednesday", "Wednesday", "~", "2020-12-30"),  # across New Year
        ("2022-07-13", "last Thursday night", "last Thursday night", "<", "2022-07-07"),
        ("2022-11-18", "in April", "April", "<", "2022-04"),  # a month stays a month
        ("2022-07-08", "in 2013", "2013", "<", "2013"),
        ("2022-07-08", "on 31 June 2017", "31 June 2017", "<", "2017-06"),  # an impossible day
        ("2022-07-08", "on Jan. 9", "Jan. 9", "<", "2022-01-09"),
        ("2022-07-08", "on 9 March 2015", "9 March", "<", "2015-03-09"),  # a span cut short
        ("2022-07-08", "on 9 March 2015 at home", "2015 at home", "<", "2015-03-09"),
        (None, "today", "today", "~", None),  # never the day of the run
        (None, "in 2013", "2013", "<", "2013"),
    ],
)
def test_a_stated_date(published, words, span, when, expected, given):
    roles = {"Person": "Orla Venn"} | ({"Time": span} if given else {})
    document = article(published, f"Orla Venn resigned {words}.", event("resigned", "End-Position", when=when, **roles))
    assert values(document) == [expected]


def test_a_date_names_its_source():
    document = article(
        "2022-07-08", "Rain fell. Orla Venn quit on Monday.", event("quit", "End-Position", Time="Monday")
    )
    (date,) = date_mentions(document)
    assert (date.basis, date.approximate, date.document) == ("stated", False, "a1")
    assert (date.expression, date.sentence) == ("Monday", "Orla Venn quit on Monday.")


def test_a_name_or_a_verb_is_no_date():
    text = "June Hallorin retired in 2018 and may lead the march."
    document = article("2022-07-08", text, event("retired", "End-Position", Time="2018"), people=["June Hallorin"])
    assert values(document) == ["2018"]


def test_an_amount_is_no_date_even_if_the_extractor_says_so():
    text = "Orla Venn was fined 1992 dollars on Thursday in case 20090102."
    document = article("2022-07-08", text, event("fined", "Fine", when="~", Time=["1992", "Thursday"]))
    assert values(document) == ["2022-07-07"]


def test_a_plan_lies_ahead():
    document = article(
        "2022-07-06",
        "Orla Venn was charged on Monday. She will face trial on Friday.",
        event("charged", "Charge", when="~", Time="Monday"),
        event("trial", "Trial", when=">", modality="plan", Time="Friday"),
    )
    assert values(document) == ["2022-07-04", "2022-07-08"]


def test_the_tense_outweighs_a_wrong_when():
    document = article(
        "2022-07-06", "Orla Venn was charged on Monday.", event("charged", "Charge", when=">", Time="Monday")
    )
    assert values(document) == ["2022-07-04"]


def test_two_events_in_a_sentence_keep_their_own_dates():
    document = article(
        "2022-07-08",
        "Orla Venn married in 2011 and was convicted of theft in 2019.",
        event("married", "Marry", Time="2011"),
        event("convicted", "Convict"),
    )
    assert values(document) == ["2011", "2019"]


@pytest.mark.parametrize("roles", [{}, {"Time": "2015"}])
@pytest.mark.parametrize(
    ("words", "before", "after"),
    [("at some point before 2015", "2015", None), ("soon after 2015", "2022-07-08", "2015"), ("by 2015", "2016", None)],
)
def test_a_bound_is_no_date(words, before, after, roles):
    (date,) = date_mentions(
        article("2022-07-08", f"Orla Venn resigned {words}.", event("resigned", "End-Position", **roles))
    )
    assert (date.value, date.before, date.after, date.basis) == (None, before, after, "stated")


def test_until_ends_a_state_and_dates_only_what_happens_then():
    jailed = article("2022-07-08", "Orla Venn was jailed until 2015.", event("jailed", "Arrest", Time="2015"))
    assert [(date.value, date.before) for date in date_mentions(jailed)] == [(None, "2016")]
    caught = article("2022-07-08", "Orla Venn was not caught until 2015.", event("caught", "Arrest", Time="2015"))
    assert values(caught) == ["2015"]


def test_a_campaign_under_way_has_a_year_and_its_launch_a_day():
    for text, expected in [
        ("Orla Venn is running for mayor.", "2022"),
        ("Venn announced she is running.", "2022-07-08"),
    ]:
        assert values(article("2022-07-08", text, event("running", "Run-For-Office", when="~"))) == [expected]


def test_a_date_that_describes_its_event_is_no_bound():
    text = "The port closed after Monday's attack."
    assert values(article("2022-07-06", text, event("attack", "Attack", when="~", Time="Monday"))) == ["2022-07-04"]


def test_a_death_shares_the_date_of_its_attack():
    document = article(
        "2022-07-08",
        "Gunmen attacked a bus in Tessaly on Wednesday. Orla Venn was killed and two men were hurt.",
        event("attacked", "Attack", when="~", Attacker="Gunmen", Place="Tessaly", Time="Wednesday"),
        event("killed", "Die", when="~", Victim="Orla Venn", Agent="Gunmen", Place="Tessaly"),
    )
    date = date_mentions(document, only=[1])[1]
    assert (date.value, date.basis) == ("2022-07-06", "same article")
    assert values(document, discover=False) == ["2022-07-06", None]
    assert values(document, only=[1])[0] is None


def test_an_event_is_counted_back_from_the_one_that_follows_it():
    document = article(
        "2022-07-08",
        "Orla Venn died on Wednesday, three years after she was freed.",
        event("died", "Die", when="~", Victim="Orla Venn", Time="Wednesday"),
        event("freed", "Release", Person="she"),
    )
    assert values(document) == ["2022-07-06", "2019"]


def test_a_birth_does_not_share_the_date_of_an_arrest():
    document = article(
        "2022-07-08",
        "Orla Venn was arrested on Monday. She was born in Tessaly.",
        event("arrested", "Arrest", Person="Orla Venn", Time="Monday"),
        event("born", "Born", Person="Orla Venn", Place="Tessaly"),
    )
    date = date_mentions(document)[1]
    assert (date.value, date.before) == (None, "2022-07-08")


def test_a_headline_takes_the_date_of_its_story():
    document = article(
        "2022-07-08",
        "Mayor quits\n\nOrla Venn resigned on Wednesday.",
        event("quits", "End-Position", when="~", same="e"),
        event("resigned", "End-Position", when="~", same="e", Time="Wednesday"),
    )
    assert [(d.value, d.basis) for d in date_mentions(document)] == [
        ("2022-07-06", "same article"),
        ("2022-07-06", "stated"),
    ]


def test_fresh_news_is_near_publication():
    (date,) = date_mentions(
        article("2022-07-08", "Orla Venn has resigned.", event("resigned", "End-Position", when="~"))
    )
    assert (date.value, date.basis, date.approximate) == ("2022-07-08", "near publication", True)


def test_a_type_of_the_users_own_without_a_trigger():
    schema = Schema({"Pledge": EventType(("Holder",))})
    text = "Orla Venn pledged her shares on 3 May 2019."
    assert values(article(None, text, event(None, "Pledge", Holder="Orla Venn")), schema=schema) == ["2019-05-03"]


@pytest.mark.parametrize(
    ("text", "span", "expected"),
    [
        ("The ousting last week of Orla Venn shocked the town.", "last week", "2022-06"),
        ("The ousting three or four days ago shocked the town.", "three or four days ago", "2022-07"),
        ("The town marked the 10th anniversary of the ousting.", "10th anniversary", "2012"),
    ],
)
def test_roundabout_ways_to_give_a_date(text, span, expected):
    assert values(article("2022-07-08", text, event("ousting", "End-Position", Time=span))) == [expected]


def test_this_week_is_about_its_middle_so_far():
    quit = event("quit", "End-Position", when="~", Time="this week")
    (date,) = date_mentions(article("2022-07-08", "Orla Venn quit this week.", quit))
    assert (date.value, date.approximate) == ("2022-07-06", True)


def test_early_and_late_are_bounds_within_the_month():
    for word, bounds in [("early", (None, "2022-03-15")), ("late", ("2022-03-15", None))]:
        quit = event("quit", "End-Position", Time="March")
        (date,) = date_mentions(article("2022-07-08", f"Orla Venn quit in {word} March.", quit))
        assert (date.value, date.after, date.before) == ("2022-03", *bounds)


def test_an_inquiry_under_way_has_a_year_and_a_raid_a_day():
    for text, word, expected in [
        ("The probe goes on.", "probe", "2022"),
        ("Police raided it.", "raided", "2022-07-08"),
    ]:
        assert values(article("2022-07-08", text, event(word, "Investigate", when="~"))) == [expected]


def test_a_pictures_date_is_not_the_storys():
    text = "The prosecutor in June 2021 (Reuters/Ida Harl)\n\nOrla Venn was charged with fraud."
    assert values(article("2022-07-08", text, event("charged", "Charge", Time="June 2021"))) == [None]
