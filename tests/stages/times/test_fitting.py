from stages.times import date_mentions
from stages.times.fitting import fit_times
from stages.times.models import SHARED, STATED, Models
from tests.stages.times.articles import article, event


def report(number, attack, death, birth):
    return article(
        "2022-07-08",
        "A bomb exploded on 3 May 2019. Orla Venn died. She was born in Tessaly.",
        event("exploded", "Attack", when=attack, Time="3 May 2019"),
        event("died", "Die", when=death),
        event("born", "Born", when=birth),
        id=str(number),
    )


def test_the_labels_decide_which_events_share_a_date():
    fitted = fit_times([report(number, "2019-05-03", "<", "2019-05-03") for number in range(60)])
    models = Models(fitted[STATED], tuple(fitted[path] for path in SHARED))
    dates = date_mentions(report(0, "<", "<", "<"), models=models)
    assert [date.value for date in dates] == ["2019-05-03", None, "2019-05-03"]
