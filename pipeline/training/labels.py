"""Labelled articles, read and checked against a schema."""

from collections.abc import Sequence
from pathlib import Path

from eval.labelled import read_documents
from kb.errors import NewstrailError
from kb.records import Document
from kb.schema import Schema, read_schema
from stages.extraction.sentences import split_sentences
from stages.extraction.training.recipe import RECIPES

LabelledFiles = dict[Path, list[Document]]


def read_labelled(paths: Sequence[Path]) -> LabelledFiles:
    """Each file's articles, with their sentences found where the file gives none."""
    files = {path: read_documents(path) for path in paths}
    for document in documents_of(files):
        document.sentences = document.sentences or split_sentences(document.text)
    return files


def documents_of(files: LabelledFiles) -> list[Document]:
    return [document for documents in files.values() for document in documents]


def has_triggers(files: LabelledFiles) -> bool:
    return all(event.trigger for document in documents_of(files) for event in document.events)


def fitting_schema(files: LabelledFiles, default: Schema) -> Schema:
    """The schema of MUC-4 or of ChFinAnn if these are their labels, else the default."""
    types = {event.type for document in documents_of(files) for event in document.events}
    schemas = [default, *map(read_schema, sorted(RECIPES.glob("*_schema.toml")))]
    return next((schema for schema in schemas if types <= schema.types.keys()), default)


def check_labels(files: LabelledFiles, schema: Schema, anchored: bool) -> None:
    """Refuse a type or role that the schema lacks, or a missing trigger where queries start from triggers."""
    for path, documents in files.items():
        for document in documents:
            for event in document.events:
                place = f"{path}, article {document.id}"
                if event.type not in schema.types:
                    raise NewstrailError(
                        f"{place}: the type {event.type!r} is not in the schema ({', '.join(schema.types)}); "
                        "give your own with --schema"
                    )
                roles = schema.roles(event.type)
                if role := next((argument.role for argument in event.arguments if argument.role not in roles), None):
                    raise NewstrailError(f"{place}: {event.type} has no role {role!r}; it has {', '.join(roles)}")
                if anchored and not event.trigger:
                    raise NewstrailError(f"{place}: an event has no trigger; use --recipe templates, which needs none")
