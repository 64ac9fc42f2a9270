"""What the reports share: their frame, their tables, and the mark by which they are known as ours."""

import json
import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

from msgspec import Struct

from eval.report.plots import line_plot
from eval.tables import Table
from eval.timelines.measures import Evaluation

_GENERATOR = "newstrail eval"
_HEAD = f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="{_GENERATOR}">\n'
_JSON_HEAD = re.compile(rf'\{{\s*"generator":\s*"{_GENERATOR}"')


class Report(Struct):
    """One result in its three forms."""

    tables: list[Table]
    json: str
    html: str


def is_report(start: bytes) -> bool:
    """Whether a file that begins so is one of our reports."""
    text = start.decode(errors="replace")
    return text.startswith(_HEAD) or bool(_JSON_HEAD.match(text))


def as_json(figures: Mapping[str, Any]) -> str:
    """The figures, under our mark."""
    return json.dumps({"generator": _GENERATOR, **figures}, indent=1, ensure_ascii=False) + "\n"


def rounded(measures: Mapping[str, float | None]) -> dict[str, float | None]:
    """Measures to the one decimal that is reported."""
    return {name: None if value is None else round(value, 1) for name, value in measures.items()}


def as_page(title: str, introduction: str, sections: Iterable[str]) -> str:
    """A whole page, which runs no script and fetches nothing. `sections` are HTML; the rest is text."""
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return (
        f'{_HEAD}<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n"
        f"<main>\n<h1>{escape(title)}</h1>\n<p>{escape(introduction)}</p>\n"
        + "\n".join(sections)
        + "\n</main>\n</html>\n"
    )


def table_html(table: Table) -> str:
    """A table under its title, if it has one."""
    styles = [' class="words"' if table.holds_words(column) else "" for column in range(len(table.columns))]

    def row_html(cells: list[str], tags: list[str]) -> str:
        filled = zip(cells, tags, styles, strict=True)
        return "<tr>" + "".join(f"<{tag}{style}>{escape(cell)}</{tag}>" for cell, tag, style in filled) + "</tr>"

    head = row_html([column.replace("_", " ") for column in table.columns], ["th"] * len(styles))
    body = "".join(row_html(row, ["th"] + ["td"] * (len(styles) - 1)) for row in table.rows)
    title = f"<h2>{escape(table.title)}</h2>" if table.title else ""
    return f'{title}<div class="scroll"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>'


def browsing_plot(evaluations: Mapping[str, Evaluation]) -> str:
    """The paper's Figure 3."""
    return line_plot(
        "Browsing cost",
        {name: [(0, 0), *enumerate(one.browsing_curve, start=1)] for name, one in evaluations.items()},
        "correct arguments found",
        "wrong or repeated arguments read",
        "Reading the timelines in rank order, each from its start. Lower and further right is better.",
    )


def plots_html(*plots: str) -> str:
    """Plots side by side, where there is room."""
    return f'<div class="plots">{"".join(plots)}</div>'
