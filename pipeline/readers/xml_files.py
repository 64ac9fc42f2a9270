"""Other XML in which an article is an element with named children, as in Factiva's and in database exports."""

import re
from collections.abc import Iterator
from typing import Any

from pipeline.readers.drafts import Item, Unreadable
from pipeline.readers.fields import Record, drafts_of, roles_of
from pipeline.readers.markup import SAFE_XML, local_name, refuse_entities, text_of
from pipeline.readers.options import ReadOptions
from pipeline.readers.source import Source


def read_xml(source: Source) -> Iterator[Item]:
    """Each element that has a child for the text and another for the title or the date."""
    from lxml import etree

    text = source.text()
    refuse_entities(text)
    root = etree.fromstring(re.sub(r"\A\s*(<\?xml[^>]*>)?", "", text), etree.XMLParser(**SAFE_XML))
    if not (articles := list(_articles(root, source.options))):
        raise Unreadable(f"XML of an unknown kind (<{local_name(root)[:30]}>); name its text with --text-field")
    return drafts_of((_record(element, number) for number, element in enumerate(articles, 1)), source.options)


def _articles(element: Any, options: ReadOptions) -> Iterator[Any]:
    if not len(element):
        return
    roles = roles_of(tuple(dict.fromkeys((*element.keys(), *map(local_name, element)))), options)
    inner = [article for child in element for article in _articles(child, options)]
    is_article = roles["text"] and (roles["title"] or roles["date"] or options.text_field)
    # Articles inside an article are its comments, unless it is only a list that has a title.
    holds_them = any(local_name(article) in roles["text"] for article in inner)
    yield from [element] if is_article and not holds_them else inner


def _record(element: Any, number: int) -> Record:
    fields = dict(element.attrib) | {local_name(child): text_of(child, keep_lines=True) for child in element}
    if "accessionNo" in fields:  # Factiva keeps the text in two parts
        parts = (fields.get(name, "") for name in ("leadParagraph", "tailParagraphs"))
        fields |= {"id": fields["accessionNo"], "text": "\n\n".join(parts)}
    return f"item {number}", fields
