"""`newstrail read`: what the readers find in files, without any model."""

import io
import json
import sys
from typing import Annotated

import typer

from kb.records import Article, Skipped
from pipeline.cli import read_options as opt
from pipeline.cli.console import FAILED, SOME_SKIPPED, printable


def read(
    news: opt.News,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole articles, as JSON Lines.")] = False,
    text_field: opt.TextField = None,
    title_field: opt.TitleField = None,
    date_field: opt.DateField = None,
    id_field: opt.IdField = None,
    date_order: opt.DateOrderOption = None,
    timezone: opt.Timezone = None,
    encoding: opt.Encoding = None,
    any_language: opt.AnyLanguage = False,
) -> None:
    """List the articles in files, to check their dates and titles before a run."""
    from pipeline.readers import ReadOptions, read_news

    options = ReadOptions(text_field, title_field, date_field, id_field, date_order, timezone, encoding, any_language)
    articles = undated = skipped = 0
    path = None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack some of a headline's letters
    for item in read_news(news, options):
        if isinstance(item, Skipped):
            skipped += 1
            print(printable(f"skipped {item.line()}"), file=sys.stderr)
            continue
        articles += 1
        undated += item.date is None
        if not as_json and item.path != path:
            print(printable(path := item.path or ""))
        print(_as_json(item) if as_json else _as_row(item))
    print(f"{articles:,} read, of which {undated:,} without a date; {skipped:,} skipped", file=sys.stderr)
    if skipped or not articles:
        raise typer.Exit(SOME_SKIPPED if articles else FAILED)


def _as_row(article: Article) -> str:
    label = " ".join((article.title or f"({article.text[:60]}…)").split())
    id_ = f"  [{article.id}]" if article.id else ""
    return printable(f"  {article.date or 'no date':<10}  {len(article.text):>7,} characters  {label}{id_}")


def _as_json(article: Article) -> str:
    """A line that reads back as the same article. It is ASCII, so no terminal obeys or garbles any of it."""
    body = article.text[len(article.title) + 2 :] if article.title else article.text
    fields = {name: getattr(article, name) for name in ("id", "title", "date", "source", "url")}
    return json.dumps(fields | {"text": body})
