"""When two articles are one: copies, revisions, and the ids that results use."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

import msgspec

from kb.records import Article

_SIMILAR = 85  # percent of characters that a revision keeps
_COMPARED = 2000


def digest(*parts: str | None) -> bytes:
    """A key for content."""
    return hashlib.sha256(msgspec.json.encode(parts)).digest()[:16]


def article_key(article: Article) -> bytes:
    """The same for two articles only if all but their files agree."""
    return digest(article.text, article.id, article.title, article.date, article.source, article.url)


def content_id(article: Article) -> str:
    """The id of an article that came without one."""
    return "a-" + digest(article.text, article.date).hex()[:12]


def identify(articles: Sequence[Article]) -> dict[int, str]:
    """A unique id for each article, by position, leaving out copies. The order of `articles` makes no difference.

    Different articles that share an id all get a suffix: if one kept it, a correction could reach the wrong one.
    """
    by_text = defaultdict(list)
    for position, article in enumerate(articles):
        by_text[article.text].append(position)
    ids = {}
    for positions in by_text.values():
        if len(positions) > 1:
            positions.sort(key=lambda n: (not articles[n].id, not articles[n].date, article_key(articles[n])))
        kept: set[tuple[str | None, str | None]] = set()
        for position in positions:
            article = articles[position]
            if (article.id, article.date) not in kept:
                ids[position] = article.id or content_id(article)
                kept.update((id_, day) for id_ in (article.id, None) for day in (article.date, None))
    uses = Counter(ids.values())
    return {n: id_ if uses[id_] == 1 else f"{id_}~{content_id(articles[n])[2:]}" for n, id_ in ids.items()}


def revised(gone: Sequence[Article], come: Sequence[Article], alone: bool) -> list[Article]:
    """Of the articles that have left a file, those that a newcomer to it revises. `alone`: the file holds just one.

    The others are kept, as a feed or a daily export drops old news without taking it back.
    """
    by_clue = defaultdict(list)
    for article in come:
        for clue in _clues(article):
            by_clue[clue].append(article)
    sole = alone and len(gone) == 1
    return [
        old
        for old in gone
        if any(_revises(new, old, sole) for clue in _clues(old) for new in (come if sole else by_clue[clue]))
    ]


def _clues(article: Article) -> list[tuple[str, str]]:
    clues = {"id": article.id, "url": article.url, "title": article.title}
    clues |= {"start": article.text[:40], "end": article.text[-40:]}
    if not (article.id or article.url):
        clues["date"] = article.date
    return [(name, value) for name, value in clues.items() if value]


def _revises(new: Article, old: Article, sole: bool) -> bool:
    from rapidfuzz import fuzz

    if new.text == old.text:
        return True
    labels = next(((a, b) for a, b in ((old.id, new.id), (old.url, new.url)) if a and b), None)
    if labels and labels[0] != labels[1]:
        return False
    same_day, same_title = old.date == new.date, bool(old.title) and old.title == new.title
    similar = bool(fuzz.ratio(old.text[:_COMPARED], new.text[:_COMPARED], score_cutoff=_SIMILAR))
    if labels or sole:
        return same_day or similar or bool(labels) and same_title
    return same_day and (same_title or similar)
