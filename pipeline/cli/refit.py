"""`newstrail refit`: the small models of the stages after extraction, from labelled articles."""

from pathlib import Path
from typing import Annotated

import typer

from kb.errors import NewstrailError
from pipeline.files import replacing


def refit(
    labelled: Annotated[Path, typer.Argument(help="Labelled articles, with each event's date in `when`.")],
    collection: Annotated[
        list[Path] | None, typer.Option(help="A folder with labelled.jsonl and key.json. Repeat for more.")
    ] = None,
    extracted: Annotated[
        list[Path] | None, typer.Option(help="What `extract --weak` wrote for those not trained on. Repeatable.")
    ] = None,
    times: Annotated[bool, typer.Option(help="Refit the models that date events.")] = True,
    out: Annotated[Path | None, typer.Option(help="Write here, instead of replacing the installed models.")] = None,
) -> None:
    """Refit the small models that date, merge and rate events. The last two need --collection."""
    from eval.labelled import read_documents
    from kb.schema import news_schema
    from pipeline.refitting import fit_models, lessons_from, read_collection
    from stages.times.fitting import fit_times

    if not (times or collection):
        raise NewstrailError("nothing to refit: give --collection, or leave out --no-times")
    documents = read_documents(labelled)
    extractions = [document for path in extracted or () for document in read_documents(path)]
    collections = [read_collection(folder, extractions) for folder in collection or ()]
    if collections and not any(one.extracted for one in collections):
        raise NewstrailError("none of the collections' articles is in --extracted; `extract --weak` makes that")
    models = fit_times(documents) if times else {}
    if collections:
        models |= fit_models(collections, lessons_from(documents, news_schema()), news_schema()).by_path()
    if out:
        out.mkdir(parents=True, exist_ok=True)
    for shipped, model in models.items():
        path = out / shipped.name if out else shipped
        with replacing(path) as draft:
            model.write(draft)
        print(f"{path}: {len(model.weights)} weights")
