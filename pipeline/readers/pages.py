"""Saved web pages."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pipeline.readers import limits
from pipeline.readers.cleaning import clean_body
from pipeline.readers.databases import MAY_BE_EXPORT, split_export
from pipeline.readers.drafts import Draft, Item, Unreadable
from pipeline.readers.fields import plain_name
from pipeline.readers.markup import parse_html, text_of
from pipeline.readers.page_body import main_text
from pipeline.readers.page_dates import publication_date
from pipeline.readers.plain import date_in_name, draft_of_text
from pipeline.readers.source import Source

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_SITE_NAME = re.compile(r" [|–—•·-] [^|–—•·]{2,40}$")


def read_page(source: Source) -> Iterator[Item]:
    """The article on a page, or those of a database's export."""
    return _articles(source.text(limits.PAGE_BYTES), source)


def read_web_archive(source: Source) -> Iterator[Item]:
    """A page that a browser saved as a single file (.mhtml)."""
    import email

    parts = email.message_from_bytes(source.read(4 * limits.PAGE_BYTES)).walk()
    if (page := next((part for part in parts if part.get_content_type() == "text/html"), None)) is None:
        raise Unreadable("holds no web page")
    return _articles(source.decode(page.get_payload(decode=True)), source, page["Content-Location"])  # type: ignore[arg-type]


def _articles(html: str, source: Source, url: str | None = None) -> Iterator[Item]:
    if html.count("<") > 10 * limits.PAGE_ELEMENTS:
        raise Unreadable(f"a page with more than {limits.PAGE_ELEMENTS:,} elements")
    tree = parse_html(html)
    if MAY_BE_EXPORT.search(html):
        articles = tree.xpath("//div[starts-with(@class, 'article ')][not(.//div[starts-with(@class, 'article ')])]")
        if export := split_export("\n\n".join(map(text_of, articles or [tree]))):
            return export
    if tree.xpath("count(//*)") > limits.PAGE_ELEMENTS:
        raise Unreadable(f"a page with more than {limits.PAGE_ELEMENTS:,} elements")
    saved_from = _SAVED_FROM.search(html[:2_000])
    return iter([_article(tree, source, url or (saved_from and saved_from[1]))])


def _article(tree: Any, source: Source, url: str | None) -> Draft:
    described = _described(tree)
    url = tree.xpath("string(//link[@rel='canonical']/@href)").strip() or _meta(tree, "og:url") or url
    title, headline = _headline(tree, described)
    date = publication_date(tree, headline, described, url)
    outlet = _meta(tree, "og:site_name")
    bodies = [body for thing in described if isinstance(body := thing.get("articleBody"), str)]
    if not (text := main_text(tree, clean_body(bodies[0][: limits.ARTICLE_CHARS + 1]) if bodies else "")):
        raise Unreadable("no article on this page; it may have been saved before its text had loaded")
    draft = draft_of_text(text, source.name, title)
    return Draft(draft.text, draft.title, date or draft.date or date_in_name(source.name), None, outlet, url)


def _meta(tree: Any, name: str) -> str | None:
    return tree.xpath("string(//meta[@property=$name or @name=$name]/@content)", name=name).strip() or None


def _described(tree: Any) -> list[dict[str, Any]]:
    """The JSON-LD objects about the article, then those about its page. Comments and other stories lie deeper."""
    things: list[Any] = []
    for script in tree.xpath("//script[contains(@type, 'ld+json')]/text()"):
        with suppress(ValueError, RecursionError):
            unwrapped = re.sub(r"^[^\[{]*(?:\[CDATA\[[^\[{]*)?", "", script)
            things.append(json.JSONDecoder(strict=False).raw_decode(unwrapped)[0])
    for thing in things:  # the list grows as it is walked
        if isinstance(thing, dict):
            things += filter(None, (thing.get("@graph"), thing.get("mainEntity")))
        elif isinstance(thing, list):
            things += thing
    return [
        thing
        for kind in ("Article|Posting|Report", "Page")
        for thing in things
        if isinstance(thing, dict) and re.search(kind, str(thing.get("@type")), re.IGNORECASE)
    ]


def _headline(tree: Any, described: list[dict[str, Any]]) -> tuple[str | None, Any]:
    """The headline that readers see, and its element. A page's first <h1> may be the outlet's name."""
    from rapidfuzz.fuzz import token_set_ratio

    declared = [_meta(tree, "og:title"), *(thing.get("headline") for thing in described), tree.findtext(".//title")]
    titles = [_SITE_NAME.sub("", " ".join(title.split())) for title in declared if isinstance(title, str)]
    outlet = plain_name(_meta(tree, "og:site_name"))
    headings = [
        (" ".join(text_of(element).split()), element) for element in tree.xpath("(//h1 | //h2)[position() < 60]")
    ]
    headings = [(text, element) for text, element in headings if 0 < len(text) < 300 and plain_name(text) != outlet]

    def likeness(heading: tuple[str, Any]) -> float:
        text, element = heading
        fit = max((token_set_ratio(text.lower(), title.lower()) for title in titles), default=100)
        return fit * min(1, len(text.split()) / 3) - (0 if element.tag == "h1" else 45)

    best = max(headings, key=likeness, default=None)
    if best and likeness(best) >= (35 if best[1].tag == "h1" else 50):
        return best
    return next(filter(None, titles), None), next((element for _, element in headings if element.tag == "h1"), None)
