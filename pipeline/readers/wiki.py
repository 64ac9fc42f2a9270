"""MediaWiki XML exports and dumps, such as Wikipedia's."""

import calendar
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pipeline.readers import limits
from pipeline.readers.drafts import Draft, Fault, Item
from pipeline.readers.markup import SAFE_XML, local_name, refuse_entities
from pipeline.readers.source import Source

_BACK_MATTER = re.compile(
    r"^== *(?:See also|References|Notes|Footnotes|External links|Further reading|Sources|Related news) *==", re.I | re.M
)
_OPENS_OR_CLOSES = re.compile(r"[][{}]|</?(?!br|hr|li\b)[a-z]+\b(?![^<>]*/>)", re.IGNORECASE)
_UNREAD_TAGS = {"ref", "table", "gallery", "references", "timeline", "math", "score", "imagemap"}
_UNREAD_LINK = re.compile(r"(?i:file|image|category|media) *:|[a-z]{2,3}(?:-[a-z]+)?:")
_DATE_TEMPLATE = re.compile(r"(?:birth|death|start|end)[ -]date.*|dts|as of")
_WRAPPING_TEMPLATE = re.compile(r"nowrap|nobr|small|lang|lang-\w+|w|quote|blockquote|sic")
_LEFT_EMPTY = re.compile(r" ?\([\s,;]*\)|(?<=\()[\s,;]+|__[A-Z]+__")


def read_dump(source: Source) -> Iterator[Item]:
    """The latest text of each article, streamed. The time of an edit is no publication date, so none is given."""
    from lxml import etree

    refuse_entities(source.opening)
    markup = ""
    for _, element in etree.iterparse(source.stream, tag=("{*}page", "{*}revision"), **SAFE_XML):
        if local_name(element) == "revision":
            markup = element.findtext("{*}text") or ""
        else:
            title = element.findtext("{*}title")
            redirects = element.find("{*}redirect") is not None or markup[:9].upper() == "#REDIRECT"
            if element.findtext("{*}ns", "0") == "0" and markup and not redirects:
                yield _article(markup, title, element.findtext("{*}id"))
            markup = ""
        element.getparent().remove(element)


def _article(markup: str, title: str | None, id_: str | None) -> Item:
    where = f"page {title}"
    if len(markup) > 4 * limits.ARTICLE_CHARS:
        return Fault(where, f"more than {4 * limits.ARTICLE_CHARS:,} characters of markup")
    if _unclosed(markup) > limits.WIKI_UNCLOSED:
        return Fault(where, f"more than {limits.WIKI_UNCLOSED} brackets or tags are not closed")
    return Draft(_wiki_text(markup), title, id=id_, where=where)


def _unclosed(markup: str) -> int:
    still_open: Counter[str] = Counter()
    for mark in _OPENS_OR_CLOSES.findall(markup):
        if opener := {"]": "[", "}": "{"}.get(mark) or (mark.startswith("</") and mark.replace("/", "")):
            still_open[opener] = max(0, still_open[opener] - 1)
        else:
            still_open[mark] += 1
    return still_open.total()


def _wiki_text(markup: str) -> str:
    """The prose of a page, without its boxes, tables, pictures and references."""
    import mwparserfromhell

    markup = re.sub(r"'{2,}", "", _BACK_MATTER.split(markup, maxsplit=1)[0])
    # References are most of the markup, and the parser is slow.
    markup = re.sub(r"<ref\b[^<>]*/>|<ref\b[^<>]*>[^<]*</ref>", "", markup)
    text = _LEFT_EMPTY.sub("", _prose(mwparserfromhell.parse(markup, skip_style_tags=True)))
    return re.sub(r"\n+", "\n\n", text)


def _prose(code: Any) -> str:
    return "".join(map(_node_text, code.nodes)) if code else ""


def _node_text(node: Any) -> str:
    match type(node).__name__:
        case "Text":
            return node.value
        case "HTMLEntity":
            return node.normalize()
        case "Heading" | "ExternalLink":
            return _prose(node.title)
        case "Wikilink" if not _UNREAD_LINK.match(str(node.title)):
            return _prose(node.text or node.title)
        case "Tag" if str(node.tag).lower() not in _UNREAD_TAGS:
            return " " if node.tag == "br" else _prose(node.contents)
        case "Template":
            return _template_text(str(node.name).strip().lower(), node.params)
    return ""


def _template_text(name: str, parameters: list[Any]) -> str:
    """What the few templates that stand inside sentences show."""
    if name in ("snd", "spaced ndash", "ndash", "mdash", "nbsp"):
        return " " if name == "nbsp" else " – "
    if not (_DATE_TEMPLATE.fullmatch(name) or _WRAPPING_TEMPLATE.fullmatch(name) or name in ("convert", "cvt")):
        return ""
    values = [_prose(parameter.value).strip() for parameter in parameters if not parameter.showkey]
    if _WRAPPING_TEMPLATE.fullmatch(name):
        return "".join(values[:1] if name.endswith("quote") else values[-1:])
    if name in ("convert", "cvt"):
        return " ".join(values[:2])
    if len(values) > 1 and values[1].isdecimal() and 1 <= int(values[1]) <= 12:
        values[1] = calendar.month_name[int(values[1])]
    return ("As of " if name == "as of" else "") + " ".join(reversed(values[:3]))
