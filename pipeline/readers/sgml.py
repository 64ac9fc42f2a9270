"""The <DOC> files of LDC corpora (ACE, TDT, Gigaword, TREC) and TimeML. They are not XML: "&" stands bare."""

import re
from collections.abc import Iterator

from pipeline.readers import limits
from pipeline.readers.dates import find_date
from pipeline.readers.drafts import Draft, Fault, Item
from pipeline.readers.source import Source

DOCUMENT_START = re.compile(r"<(?:DOC|TimeML)(?:\s[^<>]*)?>", re.IGNORECASE)
_DOCUMENT_END = re.compile(r"</(?:DOC|TimeML)\s*>", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:P|TURN|POST|TEXT)(?:\s[^<>]*)?>", re.IGNORECASE)
_TAG = re.compile(r"<[/!?]?[A-Za-z-][^<>]*>")
_ASIDE = re.compile(r"<(SPEAKER|POSTER|POSTDATE|SUBJECT|ANNOTATION|HEADLINE|DATELINE)>[^<]*</\1>", re.IGNORECASE)


def read_sgml(source: Source) -> Iterator[Item]:
    """Each document, streamed."""
    parts: list[str] = []
    size = count = 0
    for line in source.lines():
        for piece in re.split(f"(?i)(?={DOCUMENT_START.pattern})", line or ""):
            if DOCUMENT_START.match(piece) and not (parts and parts[0].startswith("<TimeML") and piece[1] in "Dd"):
                if parts:
                    yield Fault(f"document {count}", "has no closing tag")
                parts, size, count = [piece], 0, count + 1
            elif parts:
                parts.append(piece)
                size += len(piece) if line else limits.LINE_CHARS
            if size >= limits.LINE_CHARS:
                yield Fault(f"document {count}", f"longer than {limits.LINE_CHARS // limits.MB} MB")
                parts, size = [], 0
            elif parts and _DOCUMENT_END.search(piece):
                yield _draft("".join(parts), f"document {count}")
                parts = []
    if parts:
        yield Fault(f"document {count}", "has no closing tag")


def _draft(document: str, where: str) -> Draft:
    attributes = dict(re.findall(r'\b(\w{1,9})="([^"]*)"', document[: document.find(">")]))
    id_ = _field(document, "DOCID|DOCNO") or attributes.get("id")
    title = _field(document, "HEADLINE|HEAD|HL|TITLE") or attributes.get("title")
    body = _inside(document, "TEXT") or _inside(document, "BODY") or (document if attributes else "")
    text = _TAG.sub("", _BREAK.sub("\n\n", _ASIDE.sub("", body))).strip()
    if title and text.startswith(f"{title}\n"):
        text = text[len(title) :]
    return Draft(text, title, _date(document, id_ or ""), id_, None, attributes.get("url"), where)


def _inside(document: str, names: str) -> str:
    """All from the first opening tag of one of these names to its last closing tag."""
    start = re.search(rf"<({names})(?:\s[^<>]*)?>", document, re.IGNORECASE)
    end = start and document.rfind(f"</{start[1]}>")
    return document[start.end() : end] if start and end and end > 0 else ""


def _field(document: str, names: str) -> str | None:
    return " ".join(_TAG.sub("", _inside(document, names)).split()) or None


def _date(document: str, id_: str) -> object:
    """The date field, unless it is ambiguous or lacks the year; then the date in an id such as AP880212-0001."""
    field = _inside(document, "DCT|DATETIME|DATE_TIME|DATE|DD")[:500]
    stated = find_date(field) or find_date(_TAG.sub("", field))
    short = re.match(r"[A-Z]{2,4}([89]\d{5})\b", id_)
    in_id = find_date(f"19{short[1]}" if short else id_[:200])
    stamps = [found[0] for found in (stated, in_id) if found]
    return next((stamp for stamp in stamps if stamp.day), stated and stated[0])
