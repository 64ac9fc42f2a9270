"""`newstrail background`: build a knowledge base of dated facts once, to use in many runs."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import read_options as opt
from pipeline.cli.compute_options import DeviceOption, ModelOption, RayAddress, Workers
from pipeline.cli.console import SOME_SKIPPED, printable
from pipeline.cli.progress import progress_bar, report_skipped
from pipeline.extraction.settings import Compute


def background(
    texts: Annotated[list[Path], typer.Argument(metavar="TEXTS...", help="News, Wikipedia text or a MediaWiki dump.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the base.")],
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
    """Build a base of dated facts for `run --background`. Run it again to add texts, or to resume."""
    from pipeline.background import build_background
    from pipeline.readers import ReadOptions, read_news
    from pipeline.runner import prepare, require_an_article

    options = ReadOptions(text_field, title_field, date_field, id_field, date_order, timezone, encoding, any_language)
    items = require_an_article(read_news(texts, options))
    compute = Compute(model, device, workers, ray)
    with progress_bar() as observer:
        built = build_background(items, out, prepare(compute), compute, observer)
    report_skipped(built.intake.skipped)
    print(printable(f"{built.path}: {built.facts:,} dated facts from {built.texts:,} texts."))
    print(printable(f"Use it with: newstrail run NEWS --out DIR --background {shlex.quote(str(out))}"))
    if built.intake.skipped:
        raise typer.Exit(SOME_SKIPPED)
