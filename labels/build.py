"""Turn the label sheets into labelled articles, with the texts and tools of the data sets that they label.

python -m labels.build DATA OUT
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).parent
RESERVED = (("2006-09-15", "2007-04-15"), ("2008-08-15", "2009-03-15"))  # Wikinews kept for testing
BIOGRAPHIES_SAVED = "2020-02-01"
_HEADER = re.compile(r"^# (\S+) ?(\d*)$", re.MULTILINE)  # an id, and the length of the text that was labelled
_FOOTNOTE = re.compile(r"\[\d+\]")

Article = dict[str, str]


def usable_wikinews(data: Path) -> dict[str, Article]:
    """The articles that may be labelled and trained on."""
    tested = set(json.loads((data / "news-events/semeval-ids.json").read_bytes()))
    with gzip.open(data / "wikinews/articles.jsonl.gz") as lines:
        articles = [{key: item[key] for key in ("id", "date", "title", "text")} for item in map(json.loads, lines)]
    return {
        article["id"]: article
        for article in articles
        if article["id"] not in tested and not any(first <= article["date"] <= last for first, last in RESERVED)
    }


def biography_passages(data: Path) -> dict[str, Article]:
    """Each line of each biography, under its page's title."""
    passages = {}
    with tarfile.open(data / "wikipedia/biographies.tar.gz") as archive:
        for member in archive:
            if file := archive.extractfile(member):
                page = Path(member.name).stem
                for number, line in enumerate(file.read().decode().replace("\xa0", " ").split("\n")):
                    key, title, text = f"wp-{page}-{number}", page.replace("_", " "), _FOOTNOTE.sub("", line).strip()
                    passages[key] = {"id": key, "date": BIOGRAPHIES_SAVED, "title": title, "text": text}
    return passages


def articles_of(folder: Path, public: dict[str, Article]) -> list[Article]:
    """A folder's own fictional articles, or else the public ones that its sheets name, cut as they were labelled."""
    if (own := folder / "articles.jsonl").exists():
        return [json.loads(line) for line in own.read_bytes().splitlines()]
    headers = (h for sheet in sorted(folder.glob("*.sheet")) for h in _HEADER.findall(sheet.read_text("utf-8")))
    return [public[key] | {"text": public[key]["text"][: int(length)]} for key, length in headers]


def write_lines(articles: Iterable[Article], path: Path) -> None:
    path.write_text("".join(json.dumps(article) + "\n" for article in articles))


def run_tool(tool: Path, *arguments: object, out: Path) -> None:
    with out.open("wb") as file:
        subprocess.run([sys.executable, "-B", "-X", "utf8", tool, *map(str, arguments)], stdout=file, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds news-events, wikinews and wikipedia")
    parser.add_argument("out", type=Path)
    data, out = vars(parser.parse_args()).values()
    wikinews, tools = usable_wikinews(data), data / "news-events"
    public = wikinews | biography_passages(data)
    for folder in sorted({sheet.parent for sheet in HERE.rglob("*.sheet")}):
        target, articles = out / folder.relative_to(HERE), articles_of(folder, public)
        target.mkdir(parents=True, exist_ok=True)
        write_lines(articles, target / "articles.jsonl")
        labelled, sheets = target / "labelled.jsonl", sorted(folder.glob("*.sheet"))
        run_tool(tools / "sheets.py", "json", target / "articles.jsonl", *sheets, out=labelled)
        if (folder / "key.txt").exists():
            run_tool(tools / "chains.py", "key", labelled, folder / "key.txt", out=target / "key.json")
        for article in articles:
            wikinews.pop(article["id"], None)
    write_lines(wikinews.values(), out / "unlabelled.jsonl")


if __name__ == "__main__":
    main()
