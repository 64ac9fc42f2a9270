import pytest

from kb.corrections import Corrections
from kb.schema import news_schema
from pipeline.linking import Steps, read_accounts
from stages.refine import find_origins
from tests.written_news import article, hired, link, names

CAST = "P Idris Kemble; P Mona Thackray"
OPENINGS = ["Yesterday", "As expected", "To nobody's surprise"]


def suit(opening, event, confidence):
    text = f"{opening} Idris Kemble sued Mona Thackray, we hear {opening.lower()}."
    return article("2022-03-08", text, CAST, event, confidence=confidence)


def refined(event, confidence=0.45, agreed="Sue sued ~: Plaintiff=Idris Kemble, Defendant=Mona Thackray"):
    """The odd article's account, beside two that agree with each other."""
    odd = suit(OPENINGS[0], event, confidence)
    documents = [odd, *(suit(opening, agreed, 0.95) for opening in OPENINGS[1:])]
    accounts, _, _ = read_accounts(documents, news_schema(), Corrections(), Steps())
    (account,) = [account for account in accounts if account.document.id == odd.id]
    return account.type, [(filler.role, filler.name) for filler in account.readings[0].fillers]


def test_a_weak_role_yields_to_the_story():
    assert refined("Sue sued ~: Defendant=Idris Kemble") == ("Sue", [("Plaintiff", "Idris Kemble")])


def test_a_confident_role_does_not():
    assert refined("Sue sued ~: Defendant=Idris Kemble", 0.9) == ("Sue", [("Defendant", "Idris Kemble")])


def test_a_weak_type_yields_to_the_story():
    assert refined("Charge sued ~: Defendant=Mona Thackray") == ("Sue", [("Defendant", "Mona Thackray")])


def test_a_weak_filler_whom_the_others_pass_over_is_dropped():
    assert refined("Sue sued ~: Plaintiff=Mona Thackray", agreed="Sue sued ~: Plaintiff=Idris Kemble") == ("Sue", [])


def test_a_rare_kind_yields_to_the_usual_one():
    articles = [hired(f"202{year}-03-01", "Idris Kemble", kind=kind) for year, kind in enumerate("PPO")]
    assert names(link(*articles), "organization") == []
    assert names(link(*articles, steps=Steps(refine=False)), "organization") == ["Idris Kemble"]


def test_confidence_grows_with_the_extractors_and_with_witnesses():
    def confidences(confidence, sources):
        articles = [suit(opening, "Sue sued ~: Plaintiff=Idris Kemble", confidence) for opening in OPENINGS[:sources]]
        return [event.confidence for event in link(*articles).events]

    assert confidences(0.3, 1) == []
    assert confidences(0.9, 1) < confidences(0.99, 1) < confidences(0.99, 3) < [1]


def test_an_edited_reprint_has_its_original_as_origin():
    sentences = [
        f"The {thing} at the northern harbour was repaired long before the {thing} inspector came."
        for thing in ["crane", "gate", "pier", "lock"]
    ]
    edited = " ".join([sentences[0].title(), *sentences[1:3], "Our own correspondent has added this closing line."])
    quoting = f"{sentences[0]} Nothing else in this article resembles the first one. It goes on about other matters."
    texts = {"a": " ".join(sentences), "b": edited, "c": quoting}
    assert find_origins([article("2022-03-08", text, id=key) for key, text in texts.items()]) == {
        "a": "a",
        "b": "a",
        "c": "c",
    }


@pytest.mark.parametrize(
    ("words", "head", "shown"),
    [
        ("pleaded not guilty", "Convict guilty", []),
        ("pleaded guilty", "Convict guilty", ["actual"]),
        ("may be jailed if convicted", "Convict convicted", ["maybe"]),
        ("faces a long sentence", "Sentence sentence", ["maybe"]),
        ("was denied bail", "Release bail", ["not"]),
        ("fled while out on bail", "Release bail", []),
        ("is awaiting his trial", "Trial trial", ["plan"]),
        ("leaves the Port Ansel Court House", "End-Position leaves", []),
        ("leaves Harbour Bank", "End-Position leaves", ["actual"]),
        ("ran Mona Thackray's second campaign", "Run-For-Office ran", []),
        ("ran a brief campaign", "Run-For-Office ran", ["actual"]),
        ("knew in advance about the June meeting", "Meet meeting", []),
        ("was told to attend the meeting", "Meet meeting", ["actual"]),
    ],
)
def test_words_that_reverse_a_trigger_are_heeded(words, head, shown):
    role = news_schema().types[head.split()[0]].roles[0]
    told = article("2022-03-08", f"Idris Kemble {words}.", CAST, f"{head} ~: {role}=Idris Kemble", confidence=0.99)
    assert [event.modality for event in link(told).events] == shown


def test_a_list_of_people_is_completed_unless_a_new_clause_begins():
    def arrested(ending):
        text = f"Police arrested Idris Kemble and Mona Thackray{ending}."
        return names(link(article("2022-03-08", text, CAST, "Arrest arrested ~: Person=Idris Kemble", confidence=0.99)))

    assert arrested(" at dawn") == ["Idris Kemble", "Mona Thackray"]
    assert arrested(" said why") == arrested("'s brother") == ["Idris Kemble"]


def test_one_stray_report_puts_nobody_into_a_well_attested_event():
    def told(number, event):
        text = f"{'Sources ' * number}say: Idris Kemble was convicted on Monday, unlike Mona Thackray {number}."
        return article("2022-03-08", text, CAST, f"Convict convicted ~: Time=Monday, {event}", confidence=0.99)

    articles = [told(number, "Defendant=Idris Kemble") for number in range(5)]
    assert names(link(*articles, told(5, "Defendant=Idris Kemble, Defendant=Mona Thackray"))) == ["Idris Kemble"]


@pytest.mark.parametrize(
    ("hirings", "dies"), [((), True), (("2023-03-01",), True), (("2023-03-01", "2024-03-01"), False)]
)
def test_a_later_life_refutes_a_lone_report_of_a_death(hirings, dies):
    death = article("2022-03-08", "Idris Kemble died on Monday.", CAST, "Die died ~: Victim=Idris Kemble, Time=Monday")
    text, event = "Idris Kemble was hired today, in {}.", "Start-Position hired ~: Person=Idris Kemble, Time=today"
    later = [article(day, text.format(day[:4]), CAST, event) for day in hirings]
    assert any(event.type == "Die" for event in link(death, *later).events) == dies


@pytest.mark.parametrize(
    ("verb", "is_blamed"),
    [("was accused of", False), ("was acquitted of", False), ("was arrested for", False), ("was convicted of", True),
     ("was charged with and admitted", True)],
)  # fmt: skip
def test_only_a_proven_killer_is_named_as_one(verb, is_blamed):
    text, event = (
        f"Idris Kemble {verb} killing Mona Thackray.",
        "Die killing <: Agent=Idris Kemble, Victim=Mona Thackray",
    )
    timelines = link(article("2022-03-08", text, CAST, event, confidence=0.999))
    assert names(timelines) == ["Idris Kemble"] * is_blamed + ["Mona Thackray"]


@pytest.mark.parametrize(
    ("words", "stands"),
    [("'s failed 2016 campaign ended", True), (" launched a campaign", True), (" joined the campaign", False)],
)
def test_working_on_a_campaign_is_no_candidacy(words, stands):
    event = "Run-For-Office campaign <: Person=Idris Kemble"
    timelines = link(article("2022-03-08", f"Idris Kemble{words}.", CAST, event, confidence=0.999))
    assert names(timelines) == ["Idris Kemble"] * stands


def test_the_first_sentence_is_doubted_as_a_headline_only_if_it_is_one():
    def confidence(title):
        text = "Police arrested Idris Kemble."
        document = article("2022-03-08", text, CAST, "Arrest arrested ~: Person=Idris Kemble", confidence=0.99)
        document.title = text if title else None
        return link(document).events[0].confidence

    assert confidence(title=False) > confidence(title=True)


def test_a_sentence_before_the_conviction_needs_its_penalty():
    def types(date, penalty=""):
        text, event = (
            "Idris Kemble got his sentence of two years on Monday.",
            "Sentence sentence ~: Defendant=Idris Kemble, Time=Monday",
        )
        verdicts = [
            article(
                "2022-06-07",
                f"{opening} Idris Kemble was convicted on Monday, we hear {opening}.",
                CAST,
                "Convict convicted ~: Defendant=Idris Kemble, Time=Monday",
            )
            for opening in OPENINGS
        ]
        return {event.type for event in link(article(date, text, CAST, event + penalty), *verdicts).events}

    assert types("2022-03-08") == {"Convict"}
    assert types("2022-03-08", ", Sentence=two years") == types("2022-07-05") == {"Convict", "Sentence"}
