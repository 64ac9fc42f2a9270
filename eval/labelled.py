"""Reading labelled articles: newstrail's own JSON Lines, MUC-4's and ChFinAnn's formats."""

import gzip
import hashlib
import re
import zlib
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from eval.templates.chfinann import chfinann_document
from eval.templates.muc4 import is_muc4, muc4_document
from kb.errors import NewstrailError
from kb.records import EARLIER, Argument, Document, Kind, Mention, Modality, Name, Span
from kb.teasers import blank_teasers


class _Name(Struct):
    id: str
    kind: Kind
    mentions: list[Span]
    name: str | None = None
    part_of: str | None = None


class _Argument(Struct):
    role: str
    span: Span | None = None
    text: str | None = None
    entity: str | None = None
    confidence: float = 1.0


class _Mention(Struct):
    type: str
    id: str | int | None = None
    trigger: Span | None = None
    arguments: list[_Argument] = []
    modality: Modality = "actual"
    when: str = EARLIER
    confidence: float = 1.0


class _Record(Struct):
    """A line as users may write it: whatever can be worked out may be left out."""

    text: str
    events: list[_Mention]
    id: str | int | None = None
    sentences: list[Span] = []
    entities: list[_Name] = []
    date: str | None = None
    title: str | None = None
    source: str | None = None
    url: str | None = None


def read_documents(path: Path | str) -> list[Document]:
    """Read a labelled file, plain or gzipped. The format is told from the content."""
    path = Path(path)
    text = _read_text(path)
    documents = []
    where = ""
    try:
        if re.match(r"\s*\[", text):
            for number, item in enumerate(msgspec.json.decode(text), start=1):
                where = f", item {number}"
                documents.append(_document(item))
        else:
            for number, line in enumerate(text.split("\n"), start=1):
                where = f", line {number}"
                if line.strip():
                    documents.append(_document(msgspec.json.decode(line)))
    except (msgspec.DecodeError, ValueError) as error:
        raise NewstrailError(f"{path}{where}: {error}") from error
    if not documents:
        raise NewstrailError(f"{path}: the file holds no articles")
    return documents


def _read_text(path: Path) -> str:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            return str(file.read())
    except (OSError, EOFError, zlib.error, UnicodeDecodeError) as error:
        raise NewstrailError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def _document(item: Any) -> Document:
    if isinstance(item, list):
        document = chfinann_document(item)
    elif is_muc4(item):
        document = muc4_document(item)
    else:
        document = _complete(msgspec.convert(item, _Record))
    _check(document)
    return document


def _complete(record: _Record) -> Document:
    text = record.text
    names = [
        Name(name.id, name.kind, name.name or _longest(text, name.mentions), name.mentions, name.part_of)
        for name in record.entities
    ]
    events = [
        Mention(
            f"#{number}" if event.id is None else str(event.id),
            event.type,
            event.trigger,
            [_place(argument, text, event.trigger) for argument in event.arguments],
            event.modality,
            event.when,
            event.confidence,
        )
        for number, event in enumerate(record.events, start=1)
    ]
    key = hashlib.sha256(text.encode()).hexdigest()[:16] if record.id is None else str(record.id)
    return Document(key, text, record.sentences, names, events, record.date, record.title, record.source, record.url)


def _longest(text: str, spans: list[Span]) -> str:
    return max((text[start:end] for start, end in spans), key=len, default="")


def _place(argument: _Argument, text: str, trigger: Span | None) -> Argument:
    """Give an argument both its span and its words. Words alone stand for their occurrence nearest the trigger."""
    span = argument.span
    if span is None:
        if not argument.text:
            raise ValueError(f"the {argument.role} argument needs a span or a text")
        words = re.escape(argument.text)
        found = list(re.finditer(rf"(?<!\w){words}(?!\w)", text)) or list(re.finditer(words, text))
        if not found:
            raise ValueError(f"the {argument.role} argument {argument.text!r} is not in the text")
        span = min(found, key=lambda match: abs(match.start() - (trigger[0] if trigger else 0))).span()
    words = text[span[0] : span[1]] if argument.text is None else argument.text
    return Argument(argument.role, span, words, argument.entity, argument.confidence)


def _check(document: Document) -> None:
    """Refuse labels that point at nothing, since a model would quietly learn from the wrong words."""
    arguments = [argument for event in document.events for argument in event.arguments]
    spans = [("a sentence", span) for span in document.sentences]
    spans += [(f"the entity {name.id}", span) for name in document.entities for span in name.mentions]
    spans += [(f"the {event.type} trigger", event.trigger) for event in document.events if event.trigger]
    spans += [(f"the {argument.role} argument", argument.span) for argument in arguments]
    for owner, (start, end) in spans:
        if start >= end:
            raise ValueError(f"the span [{start}, {end}] of {owner} is empty")
        if start < 0 or end > len(document.text):
            raise ValueError(
                f"the span [{start}, {end}] of {owner} is outside the text, which has {len(document.text)} characters"
            )
    names = {name.id for name in document.entities}
    for argument in arguments:
        if argument.entity is not None and argument.entity not in names:
            raise ValueError(f"the {argument.role} argument refers to {argument.entity}, which is not among `entities`")
        words = document.text[slice(*argument.span)]
        if words != argument.text and blank_teasers(words) != argument.text:
            raise ValueError(f"the {argument.role} argument is {argument.text!r}, but its span holds {words!r}")
