"""Finding when a web page was first published. A page also carries the dates of edits, comments and other stories."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from pipeline.readers.dates import Stamp, could_be_local, day_in_path, find_date, parse_date
from pipeline.readers.fields import plain_name
from pipeline.readers.plain import NOT_FIRST, published_in

# Names of <meta> tags and attributes, by their letters and digits.
_SAYS_FIRST = re.compile(r"(?:first|orig(?:inal)?)(?:ly)?(?:date)?pub|dateoriginal")
_SAYS_PUBLISHED = re.compile(
    r"publish(?:ed|ing)?(?:time|date|at|on)|datepublish|publication(?:date|time)|pubdate|published$"
)
_SAYS_DATE = re.compile(r"(?:dc|dcterms|sailthru|article|og)?(?:date)?(?:date|issued|created)|(?:display|post)date")
_SAYS_EDIT = re.compile(r"updat|modif|edited|revis|last|expir", re.IGNORECASE)
_ELSEWHERE = re.compile(
    r"(?:^|[\s_-])(?:comments?|repl(?:y|ies)|related|recommended|teaser|trending|popular|masthead|today|current-date)"
    r"(?:$|[\s_-])",
    re.IGNORECASE,
)
_IN_SCRIPT = re.compile(
    r"""(?i)\b(?:date_?published|(?:first_?)?publi(?:sh|shed|cation)_?(?:date|at|time)|pub_?date)\\?["']?\s*[:=]\s*"""
    r"""\\?["']([^"'\\]{8,40})"""
)
_OFFSET = re.compile(r":\d\d(?:\.\d+)? ?[+-]\d\d")
_BELOW_HEADLINE = 250  # elements, among which the byline is looked for
_ABOVE_HEADLINE = 12


def publication_date(tree: Any, headline: Any, described: list[dict[str, Any]], url: str | None) -> Stamp | None:
    """The date by the page's metadata, else by its byline, else by its address.

    `described` holds the page's JSON-LD objects about itself, and `headline` is the headline's element or None.
    """
    values = list(_declared(tree, described))
    declared = _stamps(values)
    shown = _stamps(_shown(tree, headline))
    in_address = _stamps([day_in_path(url or "")])
    stamps = declared + shown + in_address or _stamps(_in_scripts(tree))
    if not stamps:
        return None
    best = stamps[0]
    if not best.day:
        return next((stamp for stamp in stamps if stamp.day in best[:2]), best)
    if best.utc is not None:
        moment = datetime.combine(best.day, best.utc, UTC)
        # A time with the outlet's own offset, the address and the byline all tell the local day.
        with_offset = _stamps(value for value in values if _OFFSET.search(str(value)))
        for stamp in with_offset + in_address + shown + declared:
            if stamp.utc is None and stamp.day and could_be_local(stamp.day, moment):
                return stamp
    return best


def _stamps(values: Iterable[object]) -> list[Stamp]:
    stamps = []
    for value in islice(values, 50):
        with suppress(ValueError, OverflowError):
            stamp = parse_date(value)
            if stamp:
                stamps.append(stamp)
    return stamps


def _declared(tree: Any, described: list[dict[str, Any]]) -> Iterator[object]:
    """What the page tells search engines, the most trustworthy first."""
    metas = [
        (plain_name(name), meta.get("content"))
        for meta in tree.iter("meta")
        if (name := meta.get("property") or meta.get("name")) and not _SAYS_EDIT.search(name)
    ]
    yield from (value for name, value in metas if _SAYS_FIRST.search(name))
    yield from (thing.get("datePublished") for thing in described)
    yield from (value for name, value in metas if _SAYS_PUBLISHED.search(name))
    for element in tree.xpath("//*[contains(@itemprop, 'datePublished') or @pubdate]")[:20]:
        if not _is_elsewhere(element):
            yield element.get("content") or element.get("datetime") or element.text_content()
            break
    yield from (thing.get("dateCreated") for thing in described)
    yield from (value for name, value in metas if _SAYS_DATE.fullmatch(name))


def _shown(tree: Any, headline: Any) -> Iterator[object]:
    """The first date that a reader sees by the headline, unless it is called an update."""
    elements = list(tree.body.iter()) if tree.find("body") is not None else []
    at = next((number for number, element in enumerate(elements) if element is headline), 0)
    above = elements[max(0, at - _ABOVE_HEADLINE) : at][::-1]
    if headline is not None:  # a date further out, above the headline, is the masthead's: the day of saving
        above = [element for element in above if headline.getparent() in element.iterancestors()]
        above = [element for element in above if not any(a.tag == "header" for a in _outside(element, headline))]
    for element in elements[at : at + _BELOW_HEADLINE] + above:
        if element.tag in ("script", "style") or element is headline or len(element) > 8:
            continue
        text = _short_text(element)
        if text is None or not (element.tag in ("time", "abbr") or find_date(text)) or _is_elsewhere(element):
            continue
        if _is_update(element, text):
            continue
        if stamps := _stamps([published_in(text), element.get("title" if element.tag == "abbr" else "datetime")]):
            inner = [time.get("datetime") for time in islice(element.iter("time"), 1) if not _is_update(time, "")]
            yield from stamps + _stamps(inner)
            return


def _outside(element: Any, headline: Any) -> list[Any]:
    """The element and those of its ancestors that do not hold the headline."""
    shared = set(headline.iterancestors())
    return [node for node in (element, *element.iterancestors()) if node not in shared]


def _short_text(element: Any) -> str | None:
    pieces = list(islice(element.itertext(), 30))
    text = " ".join(" ".join(pieces).split())
    return text if len(pieces) < 30 and len(text) <= 160 else None


def _is_update(element: Any, text: str) -> bool:
    """Whether the markup, or the words just before, call a date an edit."""
    marks = " ".join(element.get(name, "") for name in ("class", "itemprop", "id", "data-testid"))
    if _SAYS_EDIT.search(marks) and "publish" not in marks.lower():
        return True
    if "publish" in text.lower():
        return False
    for node in (element, *islice(element.iterancestors(), 2)):
        previous = node.getprevious()
        if previous is not None:
            before = (previous.tail or "").strip() or previous.text_content()
        else:
            before = node.getparent().text or "" if node.getparent() is not None else ""
        if before.strip():
            return bool(NOT_FIRST.search(re.split(r"\d", before[-25:])[-1]))
    return False


def _is_elsewhere(element: Any) -> bool:
    """Whether an element lies in the comments, or in a list of other stories."""
    for node in (element, *element.iterancestors()):
        if node.tag in ("body", "html") or node.find(".//h1") is not None:
            return False
        marks = f"{node.get('class', '')} {node.get('id', '')}"
        if node.tag in ("nav", "footer", "figure") or _ELSEWHERE.search(marks) or "Comment" in node.get("itemtype", ""):
            return True
    return False


def _in_scripts(tree: Any) -> Iterator[object]:
    """A date in the page's scripts, if they name only one."""
    stamps = _stamps(value for script in tree.iter("script") for value in _IN_SCRIPT.findall(script.text or ""))
    if len({stamp.day for stamp in stamps}) == 1:
        yield stamps[0]
