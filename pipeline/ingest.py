"""Bringing a workspace up to date: store the articles that are new, and extract what the model has not read."""

import time
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field

from kb.records import Article, Skipped
from kb.workspace import Workspace
from pipeline.extraction.dispatch import extract_texts
from pipeline.extraction.settings import Compute
from pipeline.extraction.worker import Text
from pipeline.observer import Observer
from stages.extraction.model import Model

# Reading runs ahead of extraction, so that the total is soon known, but stops often enough to keep the workers fed.
_READ_AT_ONCE, _READ_SECONDS, _FED_AT_ONCE = 2000, 0.5, 32


@dataclass
class Intake:
    """What came of the input."""

    read: int = 0
    extracted: int = 0
    revised: int = 0
    skipped: list[Skipped] = field(default_factory=list)


def ingest(
    items: Iterable[Article | Skipped], workspace: Workspace, model: Model, compute: Compute, observer: Observer
) -> Intake:
    """Each batch is stored as soon as it is done, so a run that is cut off resumes where it was."""
    feed = _Feed(workspace, model.digest)
    observer.progress("Reading")
    with closing(extract_texts(feed.texts(items), model, compute)) as batches:
        for outcomes in batches:
            done = [(outcome.key, outcome.json) for outcome in outcomes if not outcome.failure]
            workspace.store_extractions(model.digest, done)
            feed.intake.extracted += len(done)
            for outcome in outcomes:
                if outcome.failure and (article := workspace.article_with_text(outcome.key)):
                    where = f"article {article.id or article.title or repr(article.text[:40])}"
                    feed.intake.skipped.append(Skipped(article.path or "", where, outcome.failure))
            observer.progress("Extracting", feed.intake.extracted, len(feed.queued) if feed.all_read else None)
    return feed.intake


class _Feed:
    """Stores what is read, and hands out the texts that await extraction."""

    def __init__(self, workspace: Workspace, model: str) -> None:
        self.workspace, self.model = workspace, model
        self.intake, self.all_read = Intake(), False
        self.queued: set[bytes] = set()
        self.waiting: deque[bytes] = deque()
        self.mark = 0

    def texts(self, items: Iterable[Article | Skipped]) -> Iterator[Text]:
        held: dict[str, set[bytes]] = defaultdict(set)
        for articles in self._chunks(items):
            for article, key in zip(articles, self.workspace.add(articles), strict=True):
                if article.path:
                    held[article.path].add(key)
            self._queue()
            yield from self._take(_FED_AT_ONCE)
        self.intake.revised = self.workspace.drop_revised(held)
        self.all_read = True
        yield from self._take(len(self.waiting))

    def _chunks(self, items: Iterable[Article | Skipped]) -> Iterator[list[Article]]:
        chunk, since = [], time.monotonic()
        for item in items:
            if isinstance(item, Skipped):
                self.intake.skipped.append(item)
                continue
            self.intake.read += 1
            chunk.append(item)
            if len(chunk) >= _READ_AT_ONCE or time.monotonic() - since > _READ_SECONDS:
                yield chunk
                chunk, since = [], time.monotonic()
        yield chunk

    def _queue(self) -> None:
        keys, self.mark = self.workspace.unextracted(self.model, self.mark)
        self.waiting.extend(key for key in dict.fromkeys(keys) if key not in self.queued)
        self.queued.update(keys)

    def _take(self, count: int) -> Iterator[Text]:
        for _ in range(min(count, len(self.waiting))):
            if article := self.workspace.article_with_text(key := self.waiting.popleft()):
                yield key, article.text
