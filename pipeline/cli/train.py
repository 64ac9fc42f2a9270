"""`newstrail train`: a model of one's own."""

from pathlib import Path
from typing import Annotated, Any

import typer

from kb.errors import NewstrailError
from pipeline.cli.compute_options import DeviceOption
from pipeline.cli.console import printable
from pipeline.cli.progress import progress_bar


def _files(text: str, metavar: str = "FILE") -> Any:
    return typer.Option(help=text, metavar=metavar, show_default=False)


def train(
    labelled: Annotated[list[Path], typer.Argument(help="Labelled articles: JSON Lines, MUC-4 or ChFinAnn files.")],
    out: Annotated[Path, _files("The model folder to write. Give it again to resume.", "DIR")],
    dev: Annotated[list[Path] | None, _files("Labelled articles that choose the best epoch and the cut-offs.")] = None,
    schema: Annotated[Path | None, _files("Your event types and roles, in TOML.")] = None,
    recipe: Annotated[
        str | None, _files("A TOML file, or finetune (the default), templates, news, paper, paper-small.", "NAME")
    ] = None,
    base: Annotated[Path | None, _files("The model to go on from, in place of the shipped one.", "DIR")] = None,
    unlabelled: Annotated[list[Path] | None, _files("News for the recipe's teacher to label.", "NEWS")] = None,
    taught: Annotated[list[Path] | None, _files("Articles that a teacher has labelled, from `extract`.")] = None,
    epochs: Annotated[float | None, typer.Option(min=0.01, help="In place of the recipe's.")] = None,
    seed: Annotated[int | None, typer.Option(help="In place of the recipe's.")] = None,
    matching: Annotated[bool, typer.Option(help="The matching loss of learned queries; off for its ablation.")] = True,
    device: DeviceOption = "auto",
) -> None:
    """Train an extractor on labelled articles, for `run --model`."""
    from msgspec.structs import replace

    from kb.schema import read_schema
    from pipeline.readers import read_news
    from pipeline.training.labels import check_labels, documents_of, fitting_schema, has_triggers, read_labelled
    from stages.extraction.model import open_model
    from stages.extraction.training.recipe import read_recipe

    given, held_out, extra = (read_labelled(paths or ()) for paths in (labelled, dev, taught))
    if not any(document.events for document in documents_of(given)):
        raise NewstrailError(f"{labelled[0]}: no article has an event to learn from")
    plan = read_recipe(recipe or ("finetune" if has_triggers(given) else "templates"))
    plan = replace(
        plan,
        epochs=epochs or plan.epochs,
        seed=plan.seed if seed is None else seed,
        matching=matching and plan.matching,
    )
    if unlabelled and not plan.teacher:
        raise typer.BadParameter("--unlabelled needs a recipe with a [teacher], such as news")
    if base and plan.encoder:
        raise typer.BadParameter("--base needs a recipe that names no encoder, such as finetune")
    start = open_model(base)
    types = read_schema(schema) if schema else fitting_schema(given, start.schema)
    check_labels(given | held_out | extra, types, plan.architecture_from(start.config.architecture).anchored)
    news = read_news(unlabelled) if unlabelled else None

    from pipeline.training.job import Job

    with progress_bar() as observer:
        job = Job(documents_of(given), documents_of(held_out), types, start, device, observer)
        score = job.train(plan, out, documents_of(extra), news)
    on_dev = "" if score is None else f", with F1 {score:.1f} on dev"
    print(printable(f"Wrote {out}{on_dev}. Use it with: newstrail run NEWS --out DIR --model {out}"))
