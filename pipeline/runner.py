"""The main job: news into a workspace, and the workspace into timelines."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from kb.errors import NewstrailError
from kb.records import Article, Skipped
from kb.schema import news_schema
from kb.timelines import Timelines
from kb.workspace import LastRun, Workspace
from pipeline.background import check_backgrounds, open_backgrounds
from pipeline.corrections import read_corrections
from pipeline.date_cache import DateCache
from pipeline.extraction.settings import Compute, choose_device
from pipeline.files import CORRECTIONS, DATE_CACHE, WORKSPACE
from pipeline.ingest import Intake, ingest
from pipeline.linking import build_timelines
from pipeline.memory import no_garbage_collection
from pipeline.observer import Observer
from pipeline.outputs import claim_folder, write_results, write_skipped
from pipeline.page import render_page
from stages.extraction.model import Model, open_model


@dataclass(frozen=True)
class Summary:
    """What a run did."""

    timelines: Timelines
    intake: Intake
    articles: int  # in the workspace, copies counted once
    undated: int
    unapplied: list[str]  # corrections that no longer apply


def prepare(compute: Compute) -> Model:
    """The model, after the checks that should fail before any work is done."""
    model = open_model(compute.model)
    if compute.device == "cuda" and not compute.ray:
        choose_device(compute.device)
    return model


def require_an_article(items: Iterable[Article | Skipped]) -> Iterator[Article | Skipped]:
    """The same items, or an error if every one of them was skipped."""
    items, opening = iter(items), list[Skipped]()
    for item in items:
        if isinstance(item, Article):
            return chain(opening, [item], items)
        opening.append(item)
    if not opening:
        raise NewstrailError("no articles were given")
    more = f" ({len(opening) - 1:,} more skipped, and no article read)" if opening[1:] else ""
    raise NewstrailError(f"{opening[0].line()}{more}")


def run(
    items: Iterable[Article | Skipped], out: Path, compute: Compute, background: Sequence[Path], observer: Observer
) -> Summary:
    """Add articles to the workspace in `out`, and write the timelines of all that it holds."""
    model = prepare(compute)
    corrections = read_corrections(out / CORRECTIONS)
    check_backgrounds(background)
    claim_folder(out)
    with Workspace.edit(out / WORKSPACE) as workspace, ExitStack() as stack:
        last = workspace.last_run()
        if last and last.model != model.digest and (waiting := len(workspace.unextracted(model.digest)[0])):
            observer.say(f"The model is not that of the last run, so {waiting:,} stored articles are extracted again.")
        intake = ingest(items, workspace, model, compute, observer)
        bases = stack.enter_context(open_backgrounds(background, out, model, compute, observer, intake.skipped))
        folder = str(compute.model.absolute()) if compute.model else None
        schema = None if model.schema == news_schema() else model.schema
        workspace.record_run(LastRun(model.digest, folder, schema, tuple(str(path.absolute()) for path in background)))
        write_skipped(out, intake.skipped)

        observer.progress("Linking")
        stack.enter_context(no_garbage_collection())
        documents, cache = workspace.documents(), DateCache(out / DATE_CACHE, model.schema)
        linked = build_timelines(documents, model.schema, background=bases, corrections=corrections, cache=cache)
        cache.save()
        observer.progress("Writing")
        page = render_page(linked.timelines, documents, model.schema, corrections, unapplied=linked.unapplied)
        write_results(out, linked.timelines, page)
    undated = sum(document.date is None for document in documents)
    return Summary(linked.timelines, intake, len(documents), undated, linked.unapplied)


def rebuild(out: Path, compute: Compute, background: Sequence[Path], observer: Observer) -> Summary:
    """A run that adds nothing, with the last run's model and background unless others are given."""
    with Workspace.open(out / WORKSPACE) as workspace:
        last = workspace.last_run()
    if last and last.model_folder and not compute.model:
        compute = replace(compute, model=Path(last.model_folder))
    return run((), out, compute, background or [Path(path) for path in (last.background if last else ())], observer)
