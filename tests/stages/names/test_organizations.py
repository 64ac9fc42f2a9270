import pytest

from tests.written_news import article, hired, link, names


def bodies(*articles):
    return names(link(*articles), "organization")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tidewater Mills Ltd.", "The Tidewater Mills"),
        ("Crane & Sable", "Crane and Sable, Inc."),
        ("Northern Harbour Authority", "NHA"),
        ("U.S. Department of Fisheries", "United States Fisheries Department"),
        ("Vellacourt Group", "Vellacourt"),
    ],
)
def test_forms_of_one_body(one, other):
    assert len(bodies(hired("2021-03-01", one, kind="O"), hired("2021-03-15", other, kind="O"))) == 1


def test_an_acronym_of_two_bodies_goes_by_company():
    timelines = link(
        hired("2021-03-01", "Northern Harbour Authority", "P Greta Malvern", kind="O"),
        hired("2021-03-01", "National Hedge Association", "P Colm Averill", kind="O"),
        hired("2021-06-07", "NHA", "P Colm Averill", kind="O"),
    )
    assert {t.entity.name: t.entity.aliases for t in timelines.timelines} == {
        "National Hedge Association": ["NHA"],
        "Northern Harbour Authority": [],
    }


def test_each_country_has_its_own_supreme_court():
    articles = [hired("2021-03-01", "Supreme Court", f"G {place}", kind="O") for place in ("Oslo", "Norway", "Nairobi")]
    assert bodies(*articles) == ["Supreme Court (Kenya)", "Supreme Court (Norway)"]


@pytest.mark.parametrize(
    ("full", "other", "count"),
    [
        ("Harbour Council", "Senate", 2),
        ("White House", "House", 2),
        ("Harbour Council", "HC", 1),
        ("Vell Mills", "Vell", 1),
    ],
)
def test_bodies_that_the_extractor_joined_are_parted_unless_one_is_short_for_the_other(full, other, count):
    text = f"{full} was sued. Then {other} was fined."
    events = f"Sue sued ~: Defendant={full}", f"Fine fined ~: Entity={other}"
    assert len(bodies(article("2021-03-01", text, f"O {full}|{other}", *events, confidence=0.99))) == count


def test_scraps_and_a_stray_use_of_anothers_name_are_no_aliases():
    mills, bank = ([hired(f"20{n:02}-03-01", name, kind="O") for n in range(25)] for name in ("Tide Mills", "Oak Bank"))
    timelines = link(*mills, *bank, hired("2025-03-01", "Tide Mills|Oak Bank|The|TM|Tide (", kind="O")).timelines
    assert {timeline.entity.name: timeline.entity.aliases for timeline in timelines} == {
        "Tide Mills": ["TM"],
        "Oak Bank": [],
    }
