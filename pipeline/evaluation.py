"""The files around an evaluation: the extractions that it reads, and the reports that it leaves."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from eval.labelled import read_documents
from eval.report import Report, is_report
from eval.timelines.key import Key
from kb.background import Background, is_database
from kb.dates import PartialDate, reduce_when
from kb.errors import NewstrailError
from kb.records import Document
from kb.schema import Schema, news_schema, read_schema
from kb.timelines import Timelines
from pipeline.files import BACKGROUND, TIMELINES, WORKSPACE, write_atomically
from pipeline.results import load_timelines


def load_checked_timelines(folder: Path) -> Timelines:
    """A run's timelines. Another system may have written them, so what the measures rely on is checked."""
    timelines = load_timelines(folder)
    known = {event.id for event in timelines.events}
    try:
        if missing := [key for timeline in timelines.timelines for key in timeline.events if key not in known]:
            raise ValueError(f"a timeline refers to {missing[0]}, which is not among `events`")
        for event in timelines.events:
            if event.date and event.date.value is not None:
                PartialDate.parse(event.date.value)
    except ValueError as error:
        raise NewstrailError(f"{folder / TIMELINES}: damaged ({error})") from error
    return timelines


def load_extractions(source: Path, schema_path: Path | None = None) -> tuple[list[Document], Schema]:
    """The articles of a run's folder, or of a file. Labelled dates are hidden, since no extractor gives them."""
    if source.is_dir():
        from kb.workspace import Workspace

        with Workspace.open(source / WORKSPACE) as workspace:
            return workspace.documents(), read_schema(schema_path) if schema_path else workspace.schema()
    documents, schema = read_documents(source), read_schema(schema_path) if schema_path else news_schema()
    if twice := [key for key, count in Counter(document.id for document in documents).items() if count > 1]:
        raise NewstrailError(f"{source}: two articles have the id {twice[0]}, so a key cannot tell them apart")
    for document in documents:
        try:
            _prepare(document, schema)
        except ValueError as error:
            raise NewstrailError(f"{source}: article {document.id}: {error}") from error
    return documents, schema


def _prepare(document: Document, schema: Schema) -> None:
    if document.date is not None and not PartialDate.parse(document.date).day:
        raise ValueError(f"its date {document.date!r} is not a day")
    if document.events and not document.sentences:
        raise ValueError("it has no `sentences`, which the later stages need")
    for mention in document.events:
        if mention.type not in schema.types:
            raise ValueError(f"the event type {mention.type} is not in the schema; name yours with --schema")
        mention.when = reduce_when(mention.when, document.date)


@contextmanager
def open_bases(paths: Sequence[Path]) -> Iterator[list[Background]]:
    """Background bases that are already built, each named by its file or its folder."""
    files = [path / BACKGROUND if path.is_dir() else path for path in paths]
    for path, file in zip(paths, files, strict=True):
        if not is_database(file):
            raise NewstrailError(f"{path}: not a background base; build one with `newstrail background`")
    with ExitStack() as stack:
        yield [stack.enter_context(Background.open(file)) for file in files]


def check_key_fits(key: Key, key_path: Path, documents: Collection[str]) -> None:
    """Refuse a key that shares no article with the output, where every figure would be a misleading zero."""
    cited = {report.document for event in key.events for report in event.reports}
    if cited and documents and cited.isdisjoint(documents):
        raise NewstrailError(
            f"{key_path}: it cites none of these articles; it has ids like {min(cited)!r}, not {min(documents)!r}"
        )


class ReportFiles:
    """Where a report goes. Files of these names that newstrail did not write are refused at once."""

    def __init__(self, folder: Path, stem: str) -> None:
        self.json, self.html = folder / f"{stem}.json", folder / f"{stem}.html"
        for path in (self.json, self.html):
            if path.is_symlink() or (path.exists() and not _is_ours(path)):
                raise NewstrailError(
                    f"{path}: newstrail did not write this file; move it, or choose a folder with --out"
                )

    def write(self, report: Report) -> None:
        """Write the JSON and the page."""
        self.json.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.json, report.json.encode())
        write_atomically(self.html, report.html.encode())


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return is_report(file.read(500))
