"""The article's text, out of all else on a web page.

trafilatura finds most of it. The page's own markup then mends the result: a paragraph that is set like the article's
others belongs to it, and a teaser for another story does not, since it would put that story's events under this date.
"""

import re
import warnings
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pipeline.readers.cleaning import ends_sentence
from pipeline.readers.markup import text_of

_BLOCKS = ("p", "li", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "div", "section", "td", "dd")
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "font", "br", "abbr", "cite", "q", "small", "sup", "sub", "time"}
_BESIDE_TAGS = {"aside", "nav", "footer", "figure", "figcaption", "button", "noscript", "template", "dialog"}
_BESIDE_CLASS = re.compile(
    r"(?<![a-z])(?:related|recommended|newsletter|promo|sign-?up|comments?|caption|author-?bio|advert\w*|read-?more"
    r"|most-?(?:read|popular)|twitter-tweet|cookies?|consent)(?![a-z])",
    re.IGNORECASE,
)
_POINTER = re.compile(
    r"(?i:read (?:more|next|also)|also read|related(?: \w+)?|see also|more|watch) ?[:|]|Advertisement$"
)
_RUN = 4  # words in a row, by which two texts are compared


@dataclass(eq=False)
class _Block:
    element: Any
    text: str

    @property
    def setting(self) -> tuple[str, ...]:
        """Where and how the block is set. Generated class names are the same throughout one page."""
        parent = self.element.getparent()
        path = (ancestor.tag for ancestor in self.element.iterancestors())
        return self.element.tag, self.element.get("class", ""), parent.get("class", ""), *path


def main_text(tree: Any, declared_body: str) -> str:
    """The body. `declared_body` is what the page's metadata gives as its text, if anything."""
    with warnings.catch_warnings(action="ignore"):  # about its downloader, which is never used
        import trafilatura

    found = trafilatura.extract(deepcopy(tree), include_comments=False) or ""
    if len(declared_body) > 2 * len(found):
        found = declared_body
    blocks = _blocks(tree)
    runs, lines = _runs(f"{found} {declared_body}"), {line.lstrip("- ") for line in found.splitlines()}
    chosen = [block for block in blocks if block.text in lines or _is_within(block.text, runs)]
    size = sum(len(block.text) for block in chosen)
    if size <= 0.7 * len(found):  # the text is not set in paragraphs
        return re.sub(r"(?m)^[|-]+ ?| ?\|$", "", found).replace("\n", "\n\n")

    held: Counter[Any] = Counter()  # how much of the text each element holds
    settings: Counter[tuple[str, ...]] = Counter()
    for block in chosen:
        held.update(dict.fromkeys((block.element, *block.element.iterancestors()), len(block.text)))
        settings[block.setting] += len(block.text)
    usual = {setting for setting, share in settings.items() if share > 0.2 * size}
    story = next((node for node, share in held.items() if node.tag == "article" and share > 0.6 * size), None)
    is_chosen = set(chosen)

    def belongs(block: _Block) -> bool:
        small = [node for node in (block.element, *block.element.iterancestors()) if held[node] < 0.4 * size]
        if _is_pointer(block) or any(_is_beside(node) for node in small):
            return False
        if block.setting in usual:
            return block in is_chosen or story is None or story in block.element.iterancestors()
        return block in is_chosen and not _is_teaser(block, small) and block.element.tag != "td"

    return "\n\n".join(dict.fromkeys(block.text for block in blocks if belongs(block))) or found


def _blocks(tree: Any) -> list[_Block]:
    """The innermost blocks that hold text."""
    for node in [node for node in tree.iter("article", "main", *_BLOCKS) if len(node)]:
        _wrap_loose_text(node)
    leaves = (node for node in tree.iter(*_BLOCKS) if next(node.iterdescendants(*_BLOCKS, "h1"), None) is None)
    texts = ((node, re.sub(r" *\n *", "\n", re.sub(r"[^\S\n]+", " ", text_of(node))).strip()) for node in leaves)
    return [_Block(node, text) for node, text in texts if text]


def _wrap_loose_text(node: Any) -> None:
    """Make paragraphs of the text that stands between an element's blocks."""
    children = list(node)
    inline = [child.tag in _INLINE and next(child.iterdescendants(*_BLOCKS), None) is None for child in children]
    if all(inline) or not any(child.tag in _BLOCKS or child.tag in ("ul", "ol", "h1") for child in children):
        return
    if not any(text and text.strip() for text in (node.text, *(child.tail for child in children))):
        return
    paragraph = node.makeelement("p")
    paragraph.text, node.text = node.text, None
    node.insert(0, paragraph)
    for child, is_inline in zip(children, inline, strict=True):
        if is_inline:
            paragraph.append(child)
        else:
            paragraph = node.makeelement("p")
            paragraph.text, child.tail = child.tail, None
            child.addnext(paragraph)


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return set(zip(*(words[start:] for start in range(_RUN)), strict=False))


def _is_within(text: str, runs: set[tuple[str, ...]]) -> bool:
    own = _runs(text)
    return len(own) > 2 and len(own & runs) > 0.7 * len(own)


def _is_beside(node: Any) -> bool:
    return node.tag in _BESIDE_TAGS or bool(_BESIDE_CLASS.search(f"{node.get('class', '')} {node.get('id', '')}"))


def _linked(node: Any) -> int:
    """How many characters of an element lead to another page."""
    links = (link for link in node.iter("a") if not link.get("href", "#").startswith("#"))
    return sum(len(" ".join(link.text_content().split())) for link in links)


def _is_pointer(block: _Block) -> bool:
    """Whether a block only leads elsewhere, as "Read more: …" does."""
    if next(block.element.iterancestors("a"), None) is not None and len(block.text) < 300:
        return True
    if _POINTER.match(block.text) and len(block.text) < 200:
        return True
    return _linked(block.element) > 0.85 * len(block.text) and not block.text.endswith((".", '."', ".”"))


def _is_teaser(block: _Block, around: list[Any]) -> bool:
    """Whether a block is the summary under a linked headline, or an unfinished line that is mostly a link."""
    if not ends_sentence(block.text) and _linked(block.element) > 0.5 * len(block.text):
        return True
    headings = (heading for node in around[1:4] for heading in islice(node.iter("h2", "h3", "h4", "h5"), 3))
    return len(block.text) < 300 and any(
        _linked(heading) > 20 or heading.getparent().tag == "a" for heading in headings
    )
