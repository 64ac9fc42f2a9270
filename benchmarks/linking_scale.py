"""Time the stages after extraction on stored extractions, and on several shifted copies of them at once.

python -m benchmarks.linking_scale DOCUMENTS.jsonl [--copies 10] [--same-names]
"""

import argparse
import resource
import string
import time
from datetime import date, timedelta
from pathlib import Path

from msgspec.structs import replace

from benchmarks.linking import read_without_dates
from kb.records import Document
from kb.schema import news_schema
from pipeline.linking import build_timelines


def shifted(document: Document, copy: int, same_names: bool) -> Document:
    """Another article: later, and with other first letters in the names of its people and organisations."""
    capitals = string.ascii_uppercase
    rotation = str.maketrans(capitals, capitals[copy % 26 :] + capitals[: copy % 26])
    letters, names = list(document.text), []
    for name in document.entities:
        is_kept = same_names or name.kind == "place"
        names.append(name if is_kept else replace(name, name=name.name.translate(rotation)))
        for start, end in () if is_kept else name.mentions:
            letters[start:end] = document.text[start:end].translate(rotation)
    for start, end in document.sentences:  # so that no copy is a reprint
        letters[start], letters[max(end - 2, start)] = (string.ascii_lowercase[copy % 26],) * 2
    day = document.date and (date.fromisoformat(document.date) + timedelta(days=364 * copy)).isoformat()
    return replace(document, id=f"{document.id}+{copy}", text="".join(letters), entities=names, date=day)


def measure(documents: list[Document]) -> float:
    """Print and give the CPU seconds of one run."""
    start = time.process_time()
    timelines = build_timelines(documents, news_schema()).timelines
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    mentions = sum(len(document.events) for document in documents)
    print(
        f"{len(documents):,} articles, {mentions:,} mentions: {len(timelines.events):,} events on "
        f"{len(timelines.timelines):,} timelines in {seconds:.1f} s; peak {peak:.2f} GB with the input"
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    parser.add_argument("--copies", type=int, default=10)
    parser.add_argument("--same-names", action="store_true", help="shift dates alone, so that each person's news grows")
    arguments = parser.parse_args()
    documents = read_without_dates(arguments.documents)
    once = measure(documents)
    if arguments.copies > 1:
        copies = [shifted(d, copy, arguments.same_names) for copy in range(1, arguments.copies) for d in documents]
        print(f"{arguments.copies} times the articles take {measure(documents + copies) / once:.1f} times as long")


if __name__ == "__main__":
    main()
