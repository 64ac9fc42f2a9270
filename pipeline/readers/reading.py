"""From a file to its articles: the file through its reader, each draft through the same checks."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from kb.errors import NewstrailError
from kb.records import Article, Skipped, stored_text
from pipeline.readers import limits
from pipeline.readers.archives import decompressed
from pipeline.readers.cleaning import clean_body, clean_line
from pipeline.readers.clutter import OwnOutput
from pipeline.readers.dating import with_days
from pipeline.readers.drafts import Draft, Fault, Item, Unreadable
from pipeline.readers.fields import drafts_of
from pipeline.readers.formats import read_source
from pipeline.readers.language import foreign_language
from pipeline.readers.options import ReadOptions
from pipeline.readers.source import HEAD_BYTES, Bomb, Budget, Source

_SURROGATE = re.compile("[\ud800-\udfff]")


def read_file(path: Path, options: ReadOptions) -> Iterator[Article | Skipped]:
    """All that one file on disk holds."""
    shown = _storable(str(path))
    try:
        with io.BufferedReader(io.FileIO(path), HEAD_BYTES) as stream:
            for item in _items(Source(stream, path, options, Budget(stream, path.stat().st_size))):
                done = _finished(item, shown, options) if isinstance(item, Draft) else item
                yield Skipped(shown, _storable(done.where), _storable(done.reason)) if isinstance(done, Fault) else done
    except (OSError, Bomb) as error:
        yield Skipped(shown, "", _cause(error))


def read_records(records: Iterable[Mapping[str, Any]], options: ReadOptions) -> Iterator[Article | Skipped]:
    """Articles that a program holds in memory, read as the lines of a JSON Lines file would be."""
    numbered = ((f"item {number}", record) for number, record in enumerate(records, 1))
    try:
        for item in with_days(drafts_of(numbered, options, verbatim=True), options):
            done = _finished(item, None, options) if isinstance(item, Draft) else item
            yield Skipped("", done.where, done.reason) if isinstance(done, Fault) else done
    except Unreadable as error:
        raise NewstrailError(f"the articles given: {error}") from error


def _items(source: Source) -> Iterator[Item]:
    """The dated drafts and the faults of one file, and of all that it holds."""
    try:
        source = decompressed(source)
        for item in with_days(_unnested(source), source.options):
            item.where = ", ".join(filter(None, (source.member, item.where)))
            yield item
    except OwnOutput:
        return
    except Bomb:
        raise
    except Exception as error:  # each format's library has errors of its own, and none may end the run
        yield Fault(source.member, _cause(error))


def _unnested(source: Source) -> Iterator[Item]:
    item, faults = None, 0
    for item in read_source(source):
        yield from _items(item) if isinstance(item, Source) else [item]
        faults = faults + 1 if isinstance(item, Fault) else 0
        if faults >= limits.FAULTS_IN_A_ROW:
            raise Unreadable(f"the rest was not read, after {faults:,} unusable items in a row")
    if item is None:
        raise Unreadable("holds no article")


def _cause(error: Exception) -> str:
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return f"damaged or cut short: {' '.join(str(error).split())[:200] or type(error).__name__}"


def _finished(draft: Draft, path: str | None, options: ReadOptions) -> Article | Fault:
    title, body = draft.title, draft.text
    if (length := len(body) + len(title or "")) > limits.ARTICLE_CHARS:
        return Fault(draft.where, f"{length:,} characters; an article may have {limits.ARTICLE_CHARS:,}")
    title, body = title and _storable(title), _storable(body)
    if not draft.verbatim:
        title, body = title and clean_line(title), clean_body(body)
    if not body.strip():
        return Fault(draft.where, "no text")
    text = stored_text(title, body)
    if not options.any_language and (language := foreign_language(text)):
        return Fault(draft.where, f"not English; it looks like {language}")
    id_, source, url = (label and _storable(label).strip() for label in (draft.id, draft.source, draft.url))
    return Article(text, id_ or None, title or None, str(draft.date) if draft.date else None, source, url, path)


def _storable(text: str) -> str:
    """Half a surrogate pair cannot be written as UTF-8. Its replacement keeps every offset."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
