import pytest

from tests.written_news import article, events_of, hired, link, names


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Dr. Íñigo Marrowby", "INIGO MARROWBY"),
        ("Senator Petra Lindqvale", "Petra Lindqvale’s"),
        ("William Ostrander", "Bill Ostrander"),
        ("Nadia K. Velloran", "Nadia Velloran"),
        ("Samir al-Dovari", "Samir Dovari"),
        ("Han Su-wol", "Han Suwol"),
        ('Perpetua "Pip" Sandoval', "Pip Sandoval"),
    ],
)
def test_forms_of_one_name_need_no_context(one, other):
    assert len(names(link(hired("2020-01-06", one), hired("2023-05-08", other)))) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Yusuf Qaddouri", "Yousuf Kaddouri"),
        ("T. Wexcombe", "Tamara Wexcombe"),
        ("Ramiro Ossa Quintel", "Ramiro Ossa"),
        ("Alaric Pemberly III", "Alaric Pemberly"),
        ("Hesper Dunlavy", "Dunlavy"),
    ],
)
def test_doubtful_forms_join_only_in_shared_company(one, other):
    first = hired("2020-01-06", one, "O Tidewater Mills")
    assert len(names(link(first, hired("2020-02-03", other, "O Tidewater Mills")))) == 1
    assert len(names(link(first, hired("2023-05-08", other, "O Larkspur College")))) == 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Mario Tessaly", "Maria Tessaly"),
        ("Ansel Brightwater Jr.", "Ansel Brightwater"),
        ("Ansel Brightwater Jr.", "Ansel Brightwater Sr."),
        ("Osric W. Fallowby", "Osric H. W. Fallowby"),
        ("Han Su-wol", "Han Su-min"),
        ("Aldric II", "Aldric III"),
    ],
)
def test_relatives_stay_apart_even_in_shared_company(one, other):
    articles = hired("2020-01-06", one, "O Tidewater Mills"), hired("2020-01-07", other, "O Tidewater Mills")
    assert names(link(*articles)) == sorted([one, other])


def test_a_short_form_does_not_bridge_two_full_names():
    forms = ["Lorcan Ames Whitlow", "Lorcan Pike Whitlow", "Lorcan Whitlow"]
    assert names(link(*(hired("2021-03-01", form) for form in forms))) == forms


def test_company_decides_whose_surname_it_is():
    timelines = link(
        hired("2021-03-01", "Greta Malvern", "O Tidewater Mills"),
        hired("2021-03-01", "Tobias Malvern", "O Larkspur College"),
        hired("2021-09-06", "Malvern", "O Larkspur College"),
    )
    assert len(events_of(timelines, "Tobias Malvern")) == 2
    assert len(events_of(timelines, "Greta Malvern")) == 1


def test_a_first_name_alone_is_not_given_to_a_stranger():
    articles = hired("2021-03-01", "Greta Malvern|Malvern", "G Oslo"), hired("2021-03-02", "Greta", "G Oslo")
    assert names(link(*articles)) == ["Greta", "Greta Malvern"]


@pytest.mark.parametrize(("one", "other"), [("Goalkeeper ", "Senator "), ("The 23-year-old ", "The 67-year-old ")])
def test_namesakes_are_parted_by_calling_or_age_unless_they_share_company(one, other):
    first = hired("2021-03-01", "Colm Averill", "O Redmoor Rovers", context=one)
    parted = link(first, hired("2021-04-05", "Colm Averill", "O Larkspur College", context=other))
    assert len({timeline.entity.id for timeline in parted.timelines}) == 2
    assert len(names(link(first, hired("2021-04-05", "Colm Averill", "O Redmoor Rovers", context=other)))) == 1


def test_two_people_that_the_extractor_joined_keep_their_own_events():
    text = "Wilma Draycott was elected. Fenwick was arrested."
    events = "Elect elected ~: Person=Wilma Draycott", "Arrest arrested ~: Person=Fenwick"
    timelines = link(article("2021-03-01", text, "P Wilma Draycott|Fenwick", *events, confidence=0.99))
    assert [event.type for event in events_of(timelines, "Wilma Draycott")] == ["Elect"]
    assert [event.type for event in events_of(timelines, "Fenwick")] == ["Arrest"]


def test_a_name_cut_short_is_completed():
    cut = article("2021-03-01", "Wilma Draycott quit.", "P Wilma", "End-Position quit ~: Person=Wilma", confidence=0.99)
    assert names(link(cut, hired("2015-03-02", "Wilma Draycott"))) == ["Wilma Draycott"]


def test_a_bare_surname_is_not_the_son_whom_the_article_calls_junior():
    text = "Tom Roe Jr. spoke, and Roe Jr. was hired. Later Roe was arrested."
    told = article(
        "2022-03-08",
        text,
        "P Tom Roe Jr.|Roe Jr.|Roe",
        "Start-Position hired ~: Person=Roe Jr.",
        "Arrest arrested ~: Person=Roe",
        confidence=0.99,
    )
    told.events[1].arguments[0].span = told.entities[0].mentions[-1]
    assert [event.type for event in events_of(link(told), "Tom Roe Jr.")] == ["Start-Position"]
