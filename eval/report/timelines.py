"""The report of `newstrail eval`."""

from collections import Counter
from html import escape
from typing import Any

from eval.report.layout import Report, as_json, as_page, browsing_plot, plots_html, rounded, table_html
from eval.report.plots import line_plot
from eval.tables import Table, figure
from eval.timelines.key import Key, KeyEvent
from eval.timelines.measures import MEASURES, Evaluation, evaluate, temporal_tau
from eval.timelines.reading import Entry, Reading
from kb.timelines import Timelines

_MATCHINGS = (
    "By evidence, an entry is right only if it cites a report of the key's event. "
    "As in the paper (Ji et al. 2009), its type, roles and strings are enough."
)


def timelines_report(timelines: Timelines, key: Key, top: int) -> Report:
    """Score timelines in both ways of matching."""
    strict, paper = evaluate(timelines, key, top, "evidence"), evaluate(timelines, key, top, "paper")
    rows = [
        [name, figure(strict.measures[name]), figure(paper.measures[name]), text] for name, text in MEASURES.items()
    ]
    scope = f"The top {len(strict.readings)} timelines against the key's top {len(key.people[:top])}, in percent"
    table = Table(scope, ["", "by_evidence", "as in_the paper", ""], rows)
    figures = {
        "top": top,
        **rounded(strict.measures),
        **_curves(strict),
        "as_in_paper": {**rounded(paper.measures), **_curves(paper)},
        "timelines": [_summary(reading) for reading in strict.readings],
        "missed": [person.name for person in strict.missed],
    }
    sections = [
        table_html(table),
        plots_html(_centroid_plot(strict), browsing_plot({"by evidence": strict, "as in the paper": paper})),
        "<h2>Timelines, by evidence</h2>",
        *(_reading_html(rank, reading, key) for rank, reading in enumerate(strict.readings, start=1)),
    ]
    if strict.missed:
        sections.append(f"<p>Not among them: {escape(', '.join(person.name for person in strict.missed))}.</p>")
    return Report([table], as_json(figures), as_page("Evaluation of timelines", _MATCHINGS, sections))


def _curves(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "ranking_baselines": rounded(evaluation.ranking_baselines),
        "centroid_curve": [
            {"n": score.said, **rounded({"precision": score.precision, "recall": score.recall, "f1": score.f1})}
            for score in evaluation.centroid_curve
        ],
        "browsing_curve": evaluation.browsing_curve,
    }


def _centroid_plot(evaluation: Evaluation) -> str:
    measures = {"F1": "f1", "precision": "precision", "recall": "recall"}
    lines = {label: [(s.said, getattr(s, name)) for s in evaluation.centroid_curve] for label, name in measures.items()}
    baselines = evaluation.ranking_baselines
    note = (
        f"Ranking accuracy is {figure(evaluation.measures['ranking'])}, against {figure(baselines['random'])} "
        f"for a random order and {figure(baselines['first_mention'])} for the order of first mention."
    )
    return line_plot("Centroid entities", lines, "N, the timelines taken from the top", "percent", note, y_most=100)


def _summary(reading: Reading) -> dict[str, Any]:
    verdicts = Counter(entry.verdict for entry in reading.entries)
    return {
        "name": reading.entity.name,
        "key_name": reading.person and reading.person.name,
        "key_events": len(reading.person.events) if reading.person else 0,
        "right": verdicts["right"],
        "repeated": verdicts["repeat"],
        "wrong": verdicts["wrong"],
        **rounded({"temporal_tau": temporal_tau(reading)}),
    }


def _reading_html(rank: int, reading: Reading, key: Key) -> str:
    """One timeline with each entry's verdict, and then the key's events that it lacks."""
    summary = _summary(reading)
    found = {id(entry.wanted) for entry in reading.found}
    wanted = [key.events[number] for number in reading.person.events] if reading.person else []
    rows = [*map(_entry_row, reading.entries), *(_missed_row(event) for event in wanted if id(event) not in found)]
    counts = "{right} of {key_events} found, {wrong} wrong, {repeated} repeated".format(**summary)
    table = Table("", ["verdict", "type", "date", "key's date", "report"], rows, words_only=True)
    return (
        f"<details><summary>{rank}. {escape(reading.entity.name)} "
        f"<small>{counts if reading.person else 'not in the key'}</small></summary>{table_html(table)}</details>"
    )


def _entry_row(entry: Entry) -> list[str]:
    event = entry.event
    verdict = "right, wrong date" if (entry.verdict, entry.date) == ("right", "wrong") else entry.verdict
    dates = [event.date and event.date.value, entry.wanted and entry.wanted.date]
    report = "".join(f"{first.sentence} [{first.document}]" for first in event.reports[:1])
    return [verdict, event.type, *(date or "" for date in dates), report]


def _missed_row(event: KeyEvent) -> list[str]:
    arguments = "; ".join(f"{argument.role}: {argument.name}" for argument in event.arguments)
    source = "".join(f" [{first.document}]" for first in event.reports[:1])
    return ["missed", event.type, "", event.date or "", arguments + source]
