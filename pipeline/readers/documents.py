"""Text, Markdown, Word, RTF and PDF: one article, or a database's export of many."""

from collections.abc import Iterator
from typing import Any

from pipeline.readers import limits
from pipeline.readers.databases import split_export
from pipeline.readers.drafts import Item, Unreadable
from pipeline.readers.markup import parse_html, text_of
from pipeline.readers.pdf import pdf_text
from pipeline.readers.plain import FRONT_MATTER, draft_of_text
from pipeline.readers.source import Source


def read_text(source: Source) -> Iterator[Item]:
    """Plain text."""
    return _articles(source.text(), source)


def read_markdown(source: Source) -> Iterator[Item]:
    """One article, without its marks."""
    from markdown_it import MarkdownIt

    text = source.text(4 * limits.ARTICLE_CHARS)
    body_start = front.end() if (front := FRONT_MATTER.match(text)) else 0
    renderer = MarkdownIt("commonmark", {"breaks": True}).disable("code").enable("table")
    tree = parse_html(renderer.render(text[body_start:].replace("\0", "")))
    heading = tree.xpath("string((//body/*)[position() < 4][self::h1])") or None
    yield draft_of_text(f"{text[:body_start]}\n{text_of(tree)}", source.name, heading)


def read_word(file: Any, source: Source) -> Iterator[Item]:
    """A .docx file. Its properties tell when the file was made, which is not when the article was published."""
    import docx

    body = docx.Document(file).element.body
    # Paragraph.text would leave out tracked insertions and fields.
    lines = ("".join(run.text for run in block.xpath("w:r | */w:r | w:sdt/*/w:r")) for block in body.xpath(".//w:p"))
    return _articles("\n\n".join(lines), source)


def read_rtf(source: Source) -> Iterator[Item]:
    """Rich text, which is also what LexisNexis and Factiva put in a .doc file."""
    from striprtf.striprtf import rtf_to_text

    return _articles(rtf_to_text(source.text(), errors="replace").replace("\n", "\n\n"), source)


def read_pdf(source: Source) -> Iterator[Item]:
    """A PDF that has a text layer."""
    return _articles(pdf_text(source), source)


def _articles(text: str, source: Source) -> Iterator[Item]:
    if export := split_export(text):
        return export
    if len(text) > 2 * limits.ARTICLE_CHARS:
        raise Unreadable(f"{len(text):,} characters; an article may have {limits.ARTICLE_CHARS:,}")
    return iter([draft_of_text(text, source.name)])
