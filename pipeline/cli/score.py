"""`newstrail score`: an extractor's output against labelled articles."""

import json
from pathlib import Path
from typing import Annotated

import typer

from kb.errors import NewstrailError
from kb.records import Article, Document
from pipeline.cli.compute_options import DeviceOption, ModelOption
from pipeline.cli.progress import progress_bar
from pipeline.cli.tables import print_tables
from pipeline.extraction.settings import Compute


def score(
    gold: Annotated[Path, typer.Argument(help="Labelled articles: JSON Lines, or a MUC-4 or ChFinAnn file.")],
    predicted: Annotated[
        Path | None, typer.Argument(help="What `newstrail extract` wrote for them. Without it, they are extracted now.")
    ] = None,
    model: ModelOption = None,
    device: DeviceOption = "auto",
    by_type: Annotated[bool, typer.Option("--by-type", help="Also give F1 for each event type.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
) -> None:
    """Score extracted events against labelled articles."""
    from eval.labelled import read_documents
    from eval.matching import paired
    from eval.summary import summarise

    if predicted and model:
        raise typer.BadParameter("give a file of predictions or --model, not both")
    labelled = read_documents(gold)
    extracted = read_documents(predicted) if predicted else _extracted(labelled, Compute(model, device))
    for wanted, said in paired(labelled, extracted):
        if said.text != wanted.text:
            raise NewstrailError(
                f"{predicted}: article {said.id} has another text in {gold}, so spans cannot be compared"
            )
    missing = len({document.text for document in labelled} - {document.text for document in extracted})
    if missing == len({document.text for document in labelled}):
        raise NewstrailError(f"{predicted}: none of its articles is in {gold}")
    if missing:
        typer.echo(f"Labelled articles with no prediction, counted as all missed: {missing}", err=True)
    figures, tables = summarise(labelled, extracted, by_type)
    if as_json:
        print(json.dumps(figures, indent=2))
    else:
        print_tables(tables)


def _extracted(labelled: list[Document], compute: Compute) -> list[Document]:
    from pipeline.extract import extract_documents

    with progress_bar() as observer:
        return extract_documents([Article(d.text, d.id, date=d.date) for d in labelled], compute, observer)[0]
