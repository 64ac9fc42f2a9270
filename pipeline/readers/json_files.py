"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pipeline.readers import limits
from pipeline.readers.drafts import Fault, Item, Unreadable
from pipeline.readers.fields import Record, drafts_of, has_text
from pipeline.readers.options import ReadOptions
from pipeline.readers.source import Source

_DECODER = json.JSONDecoder(strict=False)  # a raw tab or line break inside a string does no harm
_BETWEEN_VALUES = re.compile(r"[\s,\x1a\x1e]*")


def read_json(source: Source) -> Iterator[Item]:
    """Either kind, told apart by its content, since each is often given the other's name."""
    first, _, rest = source.opening.lstrip().partition("\n")
    first = first.partition("\r")[0].rstrip()
    spread_out = first in ("{", "[", "[{") or first.startswith("[{") or first.endswith((",", "["))
    if source.suffix in (".jsonl", ".ndjson"):
        by_line = not spread_out or (first.startswith('{"') and rest.startswith("{"))
    else:
        by_line = first.startswith("{") and first.endswith("}") and rest.lstrip().startswith("{")
    verbatim = by_line or source.suffix in (".jsonl", ".ndjson")
    return drafts_of(_lines(source) if by_line else _values(source), source.options, verbatim)


def _lines(source: Source) -> Iterator[Record | Fault]:
    for number, line in enumerate(source.lines(), 1):
        where = f"line {number}"
        if line is None:
            yield Fault(where, f"longer than {limits.LINE_CHARS // limits.MB} MB")
        elif (line := line.strip().strip(",\x1a\x1e")) and not line.startswith(("#", "//")):
            try:
                value = _DECODER.decode(line)
            except (ValueError, RecursionError) as error:
                yield Fault(where, _complaint(error))
            else:
                # A line may also be a whole answer of an API, with many articles.
                is_plain = isinstance(value, dict) and isinstance(value.get("text"), str)
                for article in [value] if is_plain else _articles_in(value, source.options) or [value]:
                    yield (where, article) if isinstance(article, dict) else Fault(where, "not a JSON object")


def _values(source: Source) -> Iterator[Record | Fault]:
    """The articles of one JSON value, or of several written one after another."""
    text, position, count = source.text(), 0, 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        try:
            value, position = _DECODER.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            line = f"line {error.lineno}: " if isinstance(error, json.JSONDecodeError) else ""
            raise Unreadable(line + _complaint(error)) from None
        for article in _articles_in(value, source.options) or (value if isinstance(value, list) else [value]):
            count += 1
            where = f"item {count}"
            yield (where, article) if isinstance(article, dict) else Fault(where, "not a JSON object")


def _articles_in(value: Any, options: ReadOptions, depth: int = 0) -> list[Any]:
    """The list of articles, which an API's answer wraps in objects."""
    if isinstance(value, list):
        return value if any(isinstance(item, dict) and has_text(item, options) for item in value) else []
    if not isinstance(value, dict) or depth > 3:
        return []
    if len(value) > 1 and all(isinstance(inner, dict) for inner in value.values()):
        columns = list(value.values())
        if has_text(dict.fromkeys(value, "column"), options) and all(c.keys() == columns[0].keys() for c in columns):
            return [{name: column[row] for name, column in value.items()} for row in columns[0]]  # pandas' default
        if all(has_text(inner, options) for inner in columns):
            return [{"id": key} | inner for key, inner in value.items()]
    is_article = has_text(value, options)
    for name, inner in value.items():
        # A feed has a description beside its items, and an article may have comments beside its text.
        if (not is_article or name in ("articles", "items", "entries", "results")) and (
            articles := _articles_in(inner, options, depth + 1)
        ):
            return articles
    return [value] if is_article else []


def _complaint(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    return "JSON that is nested too deeply" if isinstance(error, RecursionError) else f"not valid JSON: {error}"
