"""Speed of the readers, and their accuracy on saved pages.

python -m benchmarks.readers speed DATA/wikinews/articles.jsonl.gz
python -m benchmarks.readers pages DATA/news-files
"""

import csv
import json
import re
import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from html import escape
from itertools import islice
from pathlib import Path

import docx
import openpyxl
import pyarrow
import typer
from pyarrow import parquet

from kb.records import Article
from pipeline.readers import read_news

Rows = list[dict[str, str]]

app = typer.Typer(help=__doc__, add_completion=False)


def _tagged(text: str) -> str:
    return "".join(f"<p>{escape(paragraph)}</p>\n" for paragraph in text.split("\n\n"))


def _write_csv(rows: Rows, path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([list(rows[0]), *(row.values() for row in rows)])


def _write_workbook(rows: Rows, path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for cells in (rows[0], *(row.values() for row in rows)):
        sheet.append(list(cells))
    book.save(path)


def _write_nexis(rows: Rows, path: Path) -> None:
    document = docx.Document()
    end = document.add_paragraph()  # inserting before it is quick, and appending is not
    for row in rows:
        day = datetime.fromisoformat(row["date"]).strftime("%B %d, %Y")
        for line in (row["title"], "Wikinews", day, "Length: 1 words", "Body", *row["text"].split("\n\n")):
            end.insert_paragraph_before(line)
        end.insert_paragraph_before("End of Document")
    document.save(str(path))


def _joined(form: Callable[[dict[str, str]], str], root: str = "") -> Callable[[Rows, Path], object]:
    """A writer of one file for all the articles."""
    start, end = (f"<{root}>", f"</{root}>") if root else ("", "")
    return lambda rows, path: path.write_text(start + "\n".join(map(form, rows)) + end, "utf-8")


def _apart(form: Callable[[dict[str, str]], str]) -> Callable[[Rows, Path], object]:
    """A writer of one file for each article."""
    return lambda rows, path: [path.with_stem(str(n)).write_text(form(row), "utf-8") for n, row in enumerate(rows)]


def _xml(template: str) -> Callable[[dict[str, str]], str]:
    return lambda row: template.format(tagged=_tagged(row["text"]), **{name: escape(row[name]) for name in row})


WRITERS: dict[str, Callable[[Rows, Path], object]] = {
    "lines.jsonl": _joined(json.dumps),
    "array.json": lambda rows, path: path.write_text(json.dumps(rows)),
    "table.csv": _write_csv,
    "table.xlsx": _write_workbook,
    "table.parquet": lambda rows, path: parquet.write_table(pyarrow.Table.from_pylist(rows), path),
    "each.txt": _apart("{0[title]}\n{0[date]}\n\n{0[text]}".format),
    "each.md": _apart("# {0[title]}\n{0[date]}\n\n{0[text]}".format),
    "each.html": _apart(
        _xml("<html><body><article><h1>{title}</h1><time>{date}</time>{tagged}</article></body></html>")
    ),
    "feed.rss": _joined(
        _xml("<item><title>{title}</title><pubDate>{date}</pubDate><description>{text}</description></item>"), "rss"
    ),
    "corpus.sgm": _joined(_xml("<DOC>\n<DATE>{date}</DATE><HEADLINE>{title}</HEADLINE>\n<TEXT>{tagged}</TEXT></DOC>")),
    "wiki.xml": _joined(
        _xml("<page><title>{title}</title><revision><text>{text}</text></revision></page>"), "mediawiki"
    ),
    "nexis.docx": _write_nexis,
}


@app.command()
def speed(news: Path, small: int = 200, large: int = 2_000) -> None:
    """Write the same articles in each format, and time reading them. Times are CPU times, after the imports."""
    articles = (item for item in read_news([news]) if isinstance(item, Article) and item.title and item.date)
    rows = [
        {"title": str(article.title), "date": str(article.date), "text": article.text.partition("\n\n")[2]}
        for article in islice(articles, large)
    ]
    print(f"{'articles a second':<18}{small:>8,}{large:>8,}")
    for name, write in WRITERS.items():
        rates = []
        for count in (1, small, large):
            with tempfile.TemporaryDirectory() as folder:
                write(rows[:count], Path(folder, name))
                start = time.process_time()
                found = sum(isinstance(item, Article) for item in read_news([Path(folder)]))
                rates.append(found / (time.process_time() - start))
        print(f"{name:<18}{rates[1]:>8,.0f}{rates[2]:>8,.0f}")


def _trigrams(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return Counter(zip(words, words[1:], words[2:], strict=False))


@app.command()
def pages(folder: Path) -> None:
    """Score the pages of expected.jsonl, by runs of three words. Each is renamed, so its name gives no date."""
    recalls, precisions, right_days, seconds = [], [], 0, []
    for line in (folder / "expected.jsonl").read_text("utf-8").splitlines():
        expected = json.loads(line)
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copyfile(folder / expected["file"], Path(scratch, "page.html"))
            start = time.process_time()
            (found,) = read_news([Path(scratch)])
            seconds.append(time.process_time() - start)
        text, day = (found.text, found.date) if isinstance(found, Article) else ("", None)
        ours, body = _trigrams(text), _trigrams(expected["body"])
        whole = _trigrams(" ".join([expected["title"], *expected["summary"], expected["body"]]))
        recalls.append(100 * (ours & body).total() / body.total())
        precisions.append(100 * (ours & whole).total() / max(1, ours.total()))
        right_days += day == expected["date"][:10]
        print(f"{expected['file']:<40} {day} for {expected['date'][:10]}  {recalls[-1]:5.1f} {precisions[-1]:5.1f}")
    print(f"right day: {right_days} of {len(recalls)}")
    for name, scores in (("recall", recalls), ("precision", precisions)):
        print(f"{name}: mean {statistics.mean(scores):.1f}, lowest {min(scores):.1f}")
    print(f"median CPU time for a page: {1000 * statistics.median(seconds):.0f} ms")


if __name__ == "__main__":
    app()
