"""`newstrail extract`: the names and events of each article, with nothing linked across articles."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import read_options as opt
from pipeline.cli.compute_options import DeviceOption, ModelOption, RayAddress, Workers
from pipeline.cli.console import SOME_SKIPPED, printable
from pipeline.cli.progress import progress_bar, report_skipped
from pipeline.extraction.settings import Compute


def extract(
    news: opt.News,
    out: Annotated[Path, typer.Option(metavar="FILE.jsonl", help="The file to write, one line an article.")],
    weak: Annotated[bool, typer.Option("--weak", help="Also the unlikely readings, as `run` stores them.")] = False,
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
    """Write each article's names and event mentions as JSON Lines, in the format that `train` reads."""
    from pipeline.extract import check_target, extract_documents, write_documents
    from pipeline.readers import ReadOptions, read_news
    from pipeline.runner import require_an_article

    options = ReadOptions(text_field, title_field, date_field, id_field, date_order, timezone, encoding, any_language)
    items = require_an_article(read_news(news, options))
    check_target(out)
    with progress_bar() as observer:
        documents, intake = extract_documents(items, Compute(model, device, workers, ray), observer, weak)
    write_documents(documents, out)
    report_skipped(intake.skipped)
    mentions = sum(len(document.events) for document in documents)
    print(printable(f"Wrote {out}: {len(documents):,} articles, {mentions:,} event mentions."))
    if intake.skipped:
        raise typer.Exit(SOME_SKIPPED)
