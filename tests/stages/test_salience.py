import pytest

from pipeline.linking import Steps
from tests.written_news import article, hired, link


def ranking(*articles, **options):
    return [(timeline.entity.name, timeline.salience) for timeline in link(*articles, **options).timelines]


@pytest.mark.parametrize("pagerank", [True, False])
def test_only_what_happened_counts(pagerank):
    plans = [
        article(f"202{n}-01-06", "Ada Quill may run.", "P Ada Quill", "Run-For-Office run > maybe: Person=Ada Quill")
        for n in range(3)
    ]
    ranked = ranking(*plans, hired("2020-01-06", "Zeno Harl"), steps=Steps(pagerank=pagerank))
    assert ranked == [("Zeno Harl", 1), ("Ada Quill", 0)]


def test_acting_with_a_central_person_breaks_a_tie():
    met = article(
        "2019-01-07",
        "Zeno Harl met Mia Tolland.",
        "P Zeno Harl; P Mia Tolland",
        "Meet met ~: Entity=Zeno Harl, Entity=Mia Tolland",
    )
    articles = [met, hired("2020-01-06", "Ada Quill"), *(hired(f"202{n}-01-06", "Mia Tolland") for n in range(3))]
    assert [name for name, _ in ranking(*articles)][0] == "Mia Tolland"
    plain, ranks = dict(ranking(*articles, steps=Steps(pagerank=False))), dict(ranking(*articles))
    assert plain["Zeno Harl"] == plain["Ada Quill"]
    assert sum(ranks.values()) == pytest.approx(sum(plain.values()), abs=0.01)
    assert ranks["Zeno Harl"] >= ranks["Ada Quill"]
