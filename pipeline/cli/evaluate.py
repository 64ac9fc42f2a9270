"""`newstrail eval` and `newstrail ablate`: timelines against an answer key."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli.console import printable
from pipeline.cli.tables import print_tables

if TYPE_CHECKING:
    from eval.report import Report
    from pipeline.evaluation import ReportFiles

KeyOption = Annotated[Path, typer.Option("--key", help="The answer key: the collection's people and distinct events.")]
Top = Annotated[int, typer.Option(min=1, help="How many of the highest ranked timelines to score.")]
Out = Annotated[Path | None, typer.Option(help="The folder for the JSON and the page, if not the run's own.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]

_TOP = 40  # the paper's number of centroid entities


def evaluate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder that `newstrail run` wrote.")],
    key_path: KeyOption,
    top: Top = _TOP,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Score a run's timelines against an answer key, and write eval.json and eval.html."""
    from eval.report import timelines_report
    from eval.timelines.key import read_key
    from pipeline.evaluation import ReportFiles, check_key_fits, load_checked_timelines

    timelines, key = load_checked_timelines(folder), read_key(key_path)
    check_key_fits(key, key_path, {report.document for event in timelines.events for report in event.reports})
    files = ReportFiles(out or folder, "eval")
    _deliver(timelines_report(timelines, key, top), files, as_json)


def ablate(
    source: Annotated[Path, typer.Argument(help="A run's folder, or a file of extracted or labelled articles.")],
    key_path: KeyOption,
    top: Top = _TOP,
    paper: Annotated[bool, typer.Option("--paper", help="Match by type, role and string, not by evidence.")] = False,
    background: Annotated[
        list[Path] | None, typer.Option(metavar="BASE", help="What `newstrail background` built; adds a row.")
    ] = None,
    schema_path: Annotated[Path | None, typer.Option("--schema", help="The event schema, if it is your own.")] = None,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Show what each stage adds, and compare ways of ranking; write ablation.json and ablation.html."""
    from eval.timelines.key import read_key
    from pipeline.ablation import run_ablation
    from pipeline.evaluation import ReportFiles, check_key_fits, load_extractions, open_bases

    key = read_key(key_path)
    documents, schema = load_extractions(source, schema_path)
    check_key_fits(key, key_path, {document.id for document in documents})
    folder = out or (source if source.is_dir() else None)
    files = ReportFiles(folder, "ablation") if folder else None
    with open_bases(background or ()) as bases:
        report = run_ablation(documents, schema, key, top, "paper" if paper else "evidence", bases)
    _deliver(report, files, as_json)


def _deliver(report: "Report", files: "ReportFiles | None", as_json: bool) -> None:
    if files:
        files.write(report)
    if as_json:
        print(report.json, end="")
        return
    print_tables(report.tables)
    if files:
        print(printable(f"Wrote {files.json} and {files.html}"))
