from pipeline.refitting import hide_dates
from stages.times import date_mentions
from stages.times.fitting import fit_times
from stages.times.models import BACKGROUND, SHARED, STATED, Models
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
    models = Models(fitted[STATED], tuple(fitted[path] for path in SHARED), fitted[BACKGROUND])
    dates = date_mentions(report(0, "<", "<", "<"), models=models)
    assert [date.value for date in dates] == ["2019-05-03", None, "2019-05-03"]


def test_an_event_lends_its_date_where_the_article_comes_back_to_it():
    def story(number, link, when):
        return article(
            "2022-07-08",
            f"Orla Venn quit in August 2019. Rain fell. Snow fell. She was ousted {link} Ivo Marl arrived.",
            event("quit", "End-Position", same="e", when="2019-08", Time="August 2019"),
            event("ousted", "End-Position", same="e", when="2019-08"),
            event("arrived", "Start-Position", when=when),
            id=f"{link} {number}",
        )

    fitted = fit_times([story(n, *told) for n in range(40) for told in [("when", "2019-08"), ("after", "<")]])
    models = Models(fitted[STATED], tuple(fitted[path] for path in SHARED), fitted[BACKGROUND])
    unread = hide_dates([story(0, "when", "<"), story(0, "after", "<")])
    assert [date_mentions(document, models=models)[2].value for document in unread] == ["2019-08", None]
