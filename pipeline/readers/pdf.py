"""The text of a PDF, as a reader of its pages would follow it."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pipeline.readers import limits
from pipeline.readers.drafts import Unreadable
from pipeline.readers.source import Source

_PAGE_EDGE_LINES = 3
# A page number; and what a browser adds when it prints: the day of printing, and the address.
_PAGE_FURNITURE = re.compile(
    r"(?:Page )?\d{1,4}(?:(?: of |/)\d+)?|(?:\d+ of \d+ )?[\d./-]{6,10},? \d\d?:\d\d(?: ?[AP]M)?\b.*"
    r"|\w+://\S+ \d+/\d+|Page \d+ of \d+ .*"
)


def pdf_text(source: Source) -> str:
    """The text layer, without running heads and page numbers."""
    import pypdfium2

    content = source.read()
    _measure_streams(content, source)
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        raise Unreadable("protected by a password" if "password" in str(error) else "a damaged PDF") from None
    with document:
        if len(document) > limits.PDF_PAGES:
            raise Unreadable(f"{len(document):,} pages; a PDF may have {limits.PDF_PAGES:,}")
        pages = [_page_lines(page) for page in document]
    text = _with_hyphens("\n".join(_without_furniture(pages)))
    if not text.strip():
        raise Unreadable("a PDF without text, such as a scan; run OCR on it first")
    return text


def _measure_streams(content: bytes, source: Source) -> None:
    """Hold a PDF to the limit on expansion, since PDFium sets none."""
    for start in re.finditer(rb"(?<!end)stream\r?\n(?=[\x48\x58\x68\x78])", content):
        if re.search(rb"/Subtype ?/Image", content[max(0, start.start() - 400) : start.start()].rpartition(b" obj")[2]):
            continue  # pictures are never unpacked
        inflater = zlib.decompressobj()
        try:
            for offset in range(start.end(), len(content), 1 << 14):
                source.budget.spend((1 << 10) + len(inflater.decompress(content[offset : offset + (1 << 14)])))
                if inflater.eof:
                    break
        except zlib.error:
            continue


def _page_lines(page: Any) -> list[str]:
    """A page's lines, with an empty one wherever the type changes size or the gap above is wider than usual."""
    layer = page.get_textpage()
    lines: list[tuple[str, float, float]] = []  # text, bottom, height
    for line in re.finditer(r"\S[^\r\n]*", layer.get_text_range()):
        _, bottom, _, top = layer.get_charbox(min(line.start(), layer.count_chars() - 1), loose=True)
        lines.append((line[0].strip(), bottom, top - bottom))
    layer.close()
    page.close()
    steps = [above[1] - below[1] for above, below in zip(lines, lines[1:], strict=False)]
    usual = min((step for step, line in zip(steps, lines, strict=False) if step > 0.8 * line[2]), default=0)
    spaced = [line[0] for line in lines[:1]]
    for step, above, (text, _, height) in zip(steps, lines, lines[1:], strict=False):
        apart = step > max(1.35 * usual, 1.5 * height) or abs(height - above[2]) > 0.25 * height
        spaced.append(f"\n{text}" if apart and not text[0].islower() else text)
    return spaced


def _with_hyphens(text: str) -> str:
    """PDFium marks each hyphen that ends a line. Only a typesetter makes many, and those are no part of the word."""
    text = text.replace("\x02", "\ufffe")
    if text.count("\ufffe") > max(2, 0.05 * text.count("\n")):
        text = re.sub("\ufffe(?=[a-z])", "", text)
    return text.replace("\ufffe", "-")


def _without_furniture(pages: list[list[str]]) -> Iterator[str]:
    def edges(page: list[str]) -> set[int]:
        return {*range(len(page))[:_PAGE_EDGE_LINES], *range(len(page))[-_PAGE_EDGE_LINES:]}

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line.strip())

    repeats = Counter(line for page in pages for line in {shape(line) for line in page[:1] + page[-1:]})
    for page in pages:
        at_edge = edges(page)
        for number, line in enumerate(page):
            running = number in (0, len(page) - 1) and repeats[shape(line)] > max(1, 0.7 * len(pages))
            is_boundary = line.strip().startswith(("End of Document", "Document "))
            if is_boundary or not (running or (number in at_edge and _PAGE_FURNITURE.fullmatch(line.strip()))):
                yield line
