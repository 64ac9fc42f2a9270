"""Extraction alone: articles in, documents out."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from kb.errors import NewstrailError
from kb.records import Article, Document, Skipped
from kb.workspace import Workspace
from pipeline.extraction.settings import Compute
from pipeline.files import WORKSPACE, replacing
from pipeline.ingest import Intake, ingest
from pipeline.observer import Observer
from pipeline.readers.clutter import is_extraction
from pipeline.runner import prepare
from stages.extraction.decoding import confident


def extract_documents(
    items: Iterable[Article | Skipped], compute: Compute, observer: Observer, weak: bool = False
) -> tuple[list[Document], Intake]:
    """The articles in the order read, with the events and arguments that pass the model's cut-offs, or all."""
    model = prepare(compute)
    with TemporaryDirectory(prefix="newstrail-") as folder, Workspace.edit(Path(folder, WORKSPACE)) as workspace:
        intake = ingest(items, workspace, model, compute, observer)
        documents = workspace.documents(model.digest)
    for document in () if weak else documents:
        document.events = confident(document.events, model.config.cutoffs)
    return documents, intake


def check_target(path: Path) -> None:
    """Refuse, before the work is done, to write over anything but an earlier extraction."""
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            if not is_extraction(first := file.readline()) or b'"url":' not in first:  # labels have no url
                raise NewstrailError(f"{path}: not a file that `extract` wrote; move it, or use another --out")
    path.parent.mkdir(parents=True, exist_ok=True)


def write_documents(documents: Iterable[Document], path: Path) -> None:
    """One line for each document."""
    with replacing(path) as draft, draft.open("wb") as file:
        file.writelines(msgspec.json.encode(document) + b"\n" for document in documents)
