"""Triggers and arguments on the text of M2E2 (Li et al. 2020): Voice of America news, with eight ACE types.

python -m benchmarks.accuracy.m2e2 DATA/m2e2/text_events.jsonl.gz --out build/m2e2
"""

import argparse
import gzip
import json
import re
from typing import Any

from benchmarks.accuracy.spans import benchmark
from benchmarks.accuracy.tokens import Detokenised
from kb.records import Argument, Document, Mention, Span
from kb.schema import news_schema

# The roles that the corpus labels. Its few Police arguments have no counterpart here.
ROLES = {
    "Attack": ("Attacker", "Target", "Instrument", "Place"),
    "Demonstrate": ("Entity", "Place"),
    "Meet": ("Entity", "Place"),
    "Phone-Write": ("Entity", "Place"),
    "Arrest": ("Agent", "Person", "Place"),
    "Die": ("Agent", "Victim", "Instrument", "Place"),
    "Transport": ("Agent", "Mover", "Origin", "Destination", "Vehicle"),
    "Transfer-Money": ("Giver", "Recipient"),
}
_RENAMED = {"Artifact": "Mover"}


def _span(tokens: list[Span], label: dict[str, Any]) -> Span:
    return tokens[label["start"]][0], tokens[label["end"] - 1][1]


def _document(record: dict[str, Any]) -> Document:
    types = {event_type.ace: name for name, event_type in news_schema().types.items()}
    sentences = sorted(record["sentences"], key=lambda sentence: int(sentence["sentence_id"].rpartition("_")[2]))
    article = Detokenised(sentence["words"] for sentence in sentences)
    events = [
        Mention(
            "",
            types[event["event_type"]],
            _span(tokens, event["trigger"]),
            [Argument(_RENAMED.get(a["role"], a["role"]), _span(tokens, a), "") for a in event["arguments"]],
        )
        for sentence, tokens in zip(sentences, article.tokens, strict=True)
        for event in sentence["golden-event-mentions"]
    ]
    day = re.search(r"(\d{4})\.(\d\d)\.(\d\d)", record["doc_id"])
    return Document(
        record["doc_id"], article.text, article.sentences, [], events, "-".join(day.groups()) if day else None
    )


def read(options: argparse.Namespace) -> list[Document]:
    """The corpus, with its labels in our names."""
    with gzip.open(options.data) as file:
        return [_document(json.loads(line)) for line in file]


if __name__ == "__main__":
    benchmark(__doc__, read, ROLES)
