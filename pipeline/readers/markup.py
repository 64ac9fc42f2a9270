"""HTML and XML as text. No entity that a file defines is expanded, and no address is fetched."""

import re
from typing import Any

from pipeline.readers.drafts import Unreadable

SAFE_XML: dict[str, Any] = {"resolve_entities": False, "load_dtd": False, "no_network": True, "remove_comments": True}

_TAG = re.compile(r"</(?:p|div|span|a|b|i|em|strong|li|h\d|td|blockquote)>|<(?:p|br ?/?)>", re.IGNORECASE)
_BLOCKS = re.compile(
    r"p|div|h\d|li|[uod]l|d[td]|t[rdh]|table|blockquote|pre|section|article|header|footer|hr|paragraph"
)
_UNREAD = ("script", "style", "head", "template", "noscript", "figure", "iframe", "svg")


def refuse_entities(xml: str) -> None:
    """Refuse XML that defines entities: news needs none, and they can expand without end."""
    if "<!ENTITY" in xml:
        raise Unreadable("defines XML entities, which are never expanded; remove its DOCTYPE")


def has_tags(text: str) -> bool:
    """Whether a field holds HTML rather than plain text."""
    return "<" in text and bool(_TAG.search(text))


def parse_html(text: str) -> Any:
    """The tree of a page or a fragment."""
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # A parser stops at </html>, but files that were joined or edited go on.
    whole = re.sub(r"(?i)</(?:html|body)>", "", text) + "<p></p>"
    return html.document_fromstring(whole.encode(errors="replace"), parser)


def html_text(text: str) -> str:
    """What a browser would show of some HTML."""
    return text_of(parse_html(text))


def text_of(element: Any, keep_lines: bool = False) -> str:
    """An element's text, with a blank line between blocks."""
    from lxml import etree

    def shown(text: str | None) -> str:
        return (text or "") if keep_lines or preformatted else re.sub(r"\s+", " ", text or "")

    parts, preformatted = [], 0
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, node in walk:
        tag = local_name(node)
        if _BLOCKS.fullmatch(tag):
            parts.append("\n\n")
        if tag == "pre":
            preformatted += 1 if event == "start" else -1
        if event == "end":
            parts.append("" if node is element else shown(node.tail))
        elif tag in _UNREAD:
            walk.skip_subtree()
        else:
            parts.append("\n" if tag == "br" else shown(node.text))
    return "".join(parts)


def local_name(element: Any) -> str:
    """An element's name without its namespace."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
