"""Choosing the reader for a file: by its content where that tells, else by its name."""

import re
import zipfile
from collections.abc import Callable, Iterator

from pipeline.readers import documents, limits, tables
from pipeline.readers.archives import ARCHIVE_SUFFIXES, tar_members, zip_members
from pipeline.readers.clutter import OwnOutput, is_export
from pipeline.readers.drafts import Item, Unreadable
from pipeline.readers.feeds import read_feed
from pipeline.readers.json_files import read_json
from pipeline.readers.markup import refuse_entities
from pipeline.readers.pages import read_page, read_web_archive
from pipeline.readers.sgml import DOCUMENT_START, read_sgml
from pipeline.readers.source import Source
from pipeline.readers.wiki import read_dump
from pipeline.readers.xml_files import read_xml

Reader = Callable[[Source], Iterator[Item | Source]]

_TEXT_READERS: dict[str, Reader] = {
    **dict.fromkeys((".txt", ".text"), documents.read_text),
    **dict.fromkeys((".md", ".markdown"), documents.read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), read_page),
    **dict.fromkeys((".mhtml", ".mht"), read_web_archive),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    **dict.fromkeys((".csv", ".tsv", ".tab"), tables.read_delimited),
    **dict.fromkeys((".rss", ".atom"), read_feed),
    **dict.fromkeys((".sgm", ".sgml", ".tml"), read_sgml),
    ".xml": read_xml,
}
_ROOT_READERS: dict[str, Reader] = {
    **dict.fromkeys(("rss", "feed", "rdf:rdf"), read_feed),
    **dict.fromkeys(("html", "head", "body"), read_page),
    "mediawiki": read_dump,
}
_NEWS_SUFFIXES = {*_TEXT_READERS, *ARCHIVE_SUFFIXES, ".docx", ".rtf", ".doc", ".pdf", ".xlsx", ".xlsm", ".parquet"}
_ROOT = re.compile(r"<(?:!DOCTYPE\s+(?=html)|(?![?!]))([\w:]+)", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def may_be_news(suffix: str) -> bool:
    """Whether a name's ending is that of a format we read, or is none at all, as in NYT19980304.0001."""
    return suffix.lower() in _NEWS_SUFFIXES or not re.fullmatch(r"\.[a-z][a-z0-9]{0,7}|\.7z", suffix.lower())


def read_source(source: Source) -> Iterator[Item | Source]:
    """The articles of a file, or the files of an archive."""
    return (_binary_reader(source.head) or _text_reader(source))(source)


def _binary_reader(head: bytes) -> Reader | None:
    if head[257:262] == b"ustar" and b"\0" in head[:257]:
        return tar_members
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("an old or password-protected Office file; save it as .docx or .xlsx")
    signatures: dict[bytes, Reader] = {
        b"PK\x03\x04": _read_zip,
        b"%PDF-": documents.read_pdf,
        b"{\\rtf": documents.read_rtf,
        b"PAR1": tables.read_parquet,
    }
    return next((reader for signature, reader in signatures.items() if head.startswith(signature)), None)


def _text_reader(source: Source) -> Reader:
    start = source.opening[:20_000].lstrip()
    named = _TEXT_READERS.get(source.suffix)
    if not start:
        raise Unreadable("an empty file")
    if is_export(start):
        raise OwnOutput
    if start.startswith("<") and source.suffix not in (".md", ".markdown"):
        root = _ROOT.search(re.sub(r"(?s)<!--.*?-->", "", start))
        if reader := _ROOT_READERS.get(root[1].lower() if root else ""):
            return reader
        if DOCUMENT_START.search(start[:2_000]) and named is not read_page:
            return read_sgml
    if not may_be_news(source.suffix):
        raise Unreadable(f"not a supported format ({source.suffix})")
    if len(_CONTROL.findall(start)) > 0.05 * len(start) + 1:
        raise Unreadable("not text, or in an encoding that --encoding must name")
    if named and named is not documents.read_text:
        return named
    if source.suffix in _NEWS_SUFFIXES and not named:
        raise Unreadable(f"damaged, or not really a {source.suffix} file")
    # Excel's "Unicode Text" and many scripts' output end in .txt.
    if re.match(r'(?:\[\s*)?\{\s*"', start):
        return read_json
    return tables.read_delimited if tables.is_table(source) else documents.read_text


def _read_zip(source: Source) -> Iterator[Item | Source]:
    """An archive, or an Office file, which is one too."""
    file = source.seekable()
    with zipfile.ZipFile(file) as archive:
        size = sum(entry.file_size for entry in archive.infolist())  # zipfile stops at the size that is declared
        source.budget.check(size)
        names = archive.namelist()
        if "[Content_Types].xml" not in names and "mimetype" not in names:
            yield from zip_members(source, archive)
            return
        source.budget.spend(size)
        if size > limits.FILE_BYTES:
            raise Unreadable(f"unpacks to more than {limits.FILE_BYTES // limits.MB} MB, the limit for this format")
        for name in names:
            if name.endswith((".xml", ".rels")):
                refuse_entities(archive.read(name).replace(b"\0", b"").decode("latin-1"))
    if any(name.startswith("word/") for name in names):
        yield from documents.read_word(file, source)
    elif "xl/workbook.xml" in names:
        yield from tables.read_workbook(file, source)
    else:
        raise Unreadable(f"not a supported format ({source.suffix}); save it as .docx or .xlsx")
