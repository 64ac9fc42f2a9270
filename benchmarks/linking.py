"""Write timelines.json from stored extractions or labels, to score the stages after extraction alone.

python -m benchmarks.linking DOCUMENTS.jsonl timelines.json
"""

import argparse
import gzip
from pathlib import Path

import msgspec

from kb.dates import reduce_when
from kb.records import Document
from kb.schema import news_schema
from pipeline.linking import Steps, build_timelines


def read_without_dates(path: Path) -> list[Document]:
    """The documents of a file, with any labelled dates hidden."""
    content = path.read_bytes()
    documents = msgspec.json.Decoder(Document).decode_lines(
        gzip.decompress(content) if path.suffix == ".gz" else content
    )
    for document in documents:
        for mention in document.events:
            mention.when = reduce_when(mention.when, document.date)
    return documents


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
