"""Write timelines.json from stored extractions or labels, to score the stages after extraction alone.

python -m benchmarks.linking DOCUMENTS.jsonl timelines.json
"""

import argparse
from pathlib import Path

import msgspec

from eval.labelled import read_documents
from kb.records import Document
from kb.schema import news_schema
from pipeline.linking import Steps, build_timelines
from pipeline.refitting import hide_dates


def read_without_dates(path: Path) -> list[Document]:
    """The documents of a file, with any labelled dates hidden."""
    return hide_dates(read_documents(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    parser.add_argument("timelines", type=Path)
    parser.add_argument("--without", nargs="*", default=[], choices=list(Steps.__annotations__), help="steps to skip")
    arguments = parser.parse_args()
    steps = Steps(**dict.fromkeys(arguments.without, False))
    linked = build_timelines(read_without_dates(arguments.documents), news_schema(), steps=steps)
    arguments.timelines.write_bytes(msgspec.json.encode(linked.timelines))


if __name__ == "__main__":
    main()
