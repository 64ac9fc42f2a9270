"""The report of `newstrail ablate`."""

from collections.abc import Mapping

from eval.report.layout import Report, as_json, as_page, browsing_plot, plots_html, rounded, table_html
from eval.report.plots import line_plot
from eval.tables import Table, figure
from eval.timelines.measures import Evaluation

_SHOWN = (
    "centroid_f1",
    "browsing_cost",
    "argument_recall",
    "temporal_tau",
    "event_precision",
    "event_recall",
    "date_recall",
    "date_wrong",
)
_INTRODUCTION = "Each row adds a stage to the one above, as in Ji et al. (2009). All figures are percentages."


def ablation_report(methods: Mapping[str, Evaluation], plain_sum: Evaluation, settings: Mapping[str, object]) -> Report:
    """Lay out the methods, fullest last, and the ranking of the fullest beside `plain_sum` and the two baselines."""
    full = list(methods.values())[-1]
    rankings = {
        "random": full.ranking_baselines["random"],
        "first mention": full.ranking_baselines["first_mention"],
        "sum of confidences": plain_sum.measures["ranking"],
        "PageRank": full.measures["ranking"],
    }
    centroids = {"sum of confidences": plain_sum.measures["centroid_f1"], "PageRank": full.measures["centroid_f1"]}
    stages = [[name, *(figure(one.measures[measure]) for measure in _SHOWN)] for name, one in methods.items()]
    orders = [[name, figure(accuracy), figure(centroids.get(name))] for name, accuracy in rankings.items()]
    tables = [Table("Stages", ["", *_SHOWN], stages), Table("Ranking", ["", "ranking", "centroid_f1"], orders)]
    figures = {
        **settings,
        "methods": {name: rounded(one.measures) for name, one in methods.items()},
        "rankings": rounded(rankings),
        "plain_sum": rounded(plain_sum.measures),
        "browsing_curves": {name: one.browsing_curve for name, one in methods.items()},
    }
    # Report order has the same entries and ranks as the next method, so its curves would only hide that one's.
    plotted = dict(list(methods.items())[1:])
    centroid_plot = line_plot(
        "Centroid entities",
        {name: [(score.said, score.f1) for score in one.centroid_curve] for name, one in plotted.items()},
        "N, the timelines taken from the top",
        "F1",
        "Against the key's top people.",
        y_most=100,
    )
    sections = [table_html(tables[0]), plots_html(browsing_plot(plotted), centroid_plot), table_html(tables[1])]
    return Report(tables, as_json(figures), as_page("Ablation of the stages", _INTRODUCTION, sections))
