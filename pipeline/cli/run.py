"""`newstrail run` and `newstrail remove`: change what a workspace holds, and write its timelines."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import read_options as opt
from pipeline.cli.compute_options import DeviceOption, ModelOption, RayAddress, Workers
from pipeline.cli.console import SOME_SKIPPED, printable
from pipeline.cli.progress import progress_bar, report_skipped
from pipeline.extraction.settings import Compute
from pipeline.files import PAGE, SKIPPED
from pipeline.wording.sources import counted

if TYPE_CHECKING:
    from pipeline.runner import Summary


def run(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the workspace, the page and the timelines.")],
    news: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[NEWS]...", help="Files or folders of news. With none, the timelines are rebuilt."),
    ] = None,
    background: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Other news, Wikipedia text or a built base, used only to date events."),
    ] = None,
    model: ModelOption = None,
    device: DeviceOption = "auto",
    workers: Workers = None,
    ray: RayAddress = None,
    text_field: opt.TextField = None,
    title_field: opt.TitleField = None,
    date_field: opt.DateField = None,
    id_field: opt.IdField = None,
    date_order: opt.DateOrderOption = None,
    timezone: opt.Timezone = None,
    encoding: opt.Encoding = None,
    any_language: opt.AnyLanguage = False,
) -> None:
    """Turn news into timelines. Run it again to add articles: only what is new is extracted.

    The exit status is 0 if all was read, 3 if some articles were skipped, and 1 if the run failed.
    """
    from pipeline import runner
    from pipeline.readers import ReadOptions, read_news

    options = ReadOptions(text_field, title_field, date_field, id_field, date_order, timezone, encoding, any_language)
    compute = Compute(model, device, workers, ray)
    with progress_bar() as observer:
        if news:
            items = runner.require_an_article(read_news(news, options))
            summary = runner.run(items, out, compute, background or (), observer)
        else:
            summary = runner.rebuild(out, compute, background or (), observer)
    _close(summary, out)


def remove(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder that `run --out` wrote.")],
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID|PATH]...", help="Ids of articles, or the files or folders that they came from."),
    ] = None,
    gone: Annotated[bool, typer.Option("--gone", help="Remove every article whose files no longer exist.")] = False,
) -> None:
    """Take articles out of a workspace, and rebuild its timelines. The news files themselves are not touched."""
    from pipeline.removal import remove_articles
    from pipeline.runner import rebuild

    if not targets and not gone:
        raise typer.BadParameter("name the articles to remove, or give --gone")
    print(f"Removed {counted(remove_articles(folder, targets or (), gone), 'article')}.")
    with progress_bar() as observer:
        summary = rebuild(folder, Compute(), (), observer)
    _close(summary, folder)


def _close(summary: "Summary", out: Path) -> None:
    intake, result = summary.intake, summary.timelines
    report_skipped(intake.skipped, str(out / SKIPPED))
    lines = [f"A correction no longer applies: {line}" for line in summary.unapplied]
    if intake.read or intake.extracted:
        revised = f", {intake.revised:,} replaced by newer versions" if intake.revised else ""
        skipped = f"; {len(intake.skipped):,} skipped (see {out / SKIPPED})" if intake.skipped else ""
        lines.append(f"Read {counted(intake.read, 'article')}: {intake.extracted:,} extracted{revised}{skipped}.")
    facts = sum(event.modality == "actual" for event in result.events)
    lines.append(
        f"{counted(len(result.timelines), 'timeline')} with {counted(facts, 'event')}, "
        f"from {counted(summary.articles, 'article')} in the workspace."
    )
    if summary.undated:
        lines.append(f'No publication date for {counted(summary.undated, "article")}: "Tuesday" there gives no date.')
    if result.timelines:
        lines.append("Most salient: " + ", ".join(timeline.entity.name for timeline in result.timelines[:5]))
    lines.append(f"Open {(out / PAGE).absolute()}, or run: newstrail show {shlex.quote(str(out))}")
    print(*map(printable, lines), sep="\n")
    if intake.skipped:
        raise typer.Exit(SOME_SKIPPED)
