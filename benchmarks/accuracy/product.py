"""Running newstrail by its command line, as a user would."""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from eval.labelled import read_documents
from kb.records import Article, Document
from kb.timelines import Timelines
from pipeline.cli.console import SOME_SKIPPED
from pipeline.results import load_timelines


def parse_arguments(description: str | None) -> argparse.Namespace:
    """The options that every accuracy benchmark takes."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="a folder for the articles and the product's output")
    parser.add_argument("--limit", type=int, help="read only this many articles, as a trial")
    parser.add_argument("--model", help="a model folder, in place of the shipped one")
    parser.add_argument("--workers", help="passed on to newstrail")
    return parser.parse_args()


def extract(articles: Sequence[Article], options: argparse.Namespace) -> list[Document]:
    """What `newstrail extract` finds."""
    _newstrail("extract", articles, options.out / "extracted.jsonl", options)
    return read_documents(options.out / "extracted.jsonl")


def run(articles: Sequence[Article], name: str, options: argparse.Namespace) -> Timelines:
    """The timelines of `newstrail run`."""
    _newstrail("run", articles, options.out / name, options)
    return load_timelines(options.out / name)


def _newstrail(command: str, articles: Sequence[Article], out: Path, options: argparse.Namespace) -> None:
    news = out.with_name(f"{out.stem}-articles.jsonl")
    news.parent.mkdir(parents=True, exist_ok=True)
    news.write_bytes(
        msgspec.json.Encoder().encode_lines({"id": a.id, "date": a.date, "text": a.text} for a in articles)
    )
    passed = [f"--{name}={value}" for name in ("model", "workers") if (value := getattr(options, name))]
    script = Path(__file__).parents[2] / "run_pipeline.py"
    status = subprocess.run(
        [sys.executable, script, command, news, "--out", out, *passed], stdout=sys.stderr
    ).returncode
    if status not in (0, SOME_SKIPPED):
        raise SystemExit(status)
