"""Triggers and arguments on WikiEvents (Li, Ji and Han 2021), for the types that have a counterpart in our schema.

python -m benchmarks.accuracy.wikievents DATA/wikievents/dev.jsonl.gz --out build/wikievents
"""

import argparse
import gzip
import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from benchmarks.accuracy.spans import benchmark
from benchmarks.accuracy.tokens import Detokenised
from kb.records import Argument, Document, Mention, Span

_COURT = {"Defendant": "Defendant", "JudgeCourt": "Adjudicator"}
_PROSECUTION = {**_COURT, "Prosecutor": "Prosecutor"}
_WEAPON = {"Instrument": "Instrument", "ExplosiveDevice": "Instrument"}
_JOURNEY = {
    "Transporter": "Agent",
    "PassengerArtifact": "Mover",
    **{r: r for r in ("Origin", "Destination", "Vehicle")},
}

# The start of a KAIROS type's name: our type, and our name for each of its roles but Place.
_TYPES = {
    "Conflict.Attack": ("Attack", {"Attacker": "Attacker", "Target": "Target", **_WEAPON}),
    "Conflict.Demonstrate": ("Demonstrate", {"Demonstrator": "Entity"}),
    "Contact.Contact.Meet": ("Meet", {"Participant": "Entity"}),
    "Justice.Acquit": ("Acquit", _COURT),
    "Justice.ArrestJailDetain": ("Arrest", {"Detainee": "Person", "Jailer": "Agent"}),
    "Justice.ChargeIndict": ("Charge", _PROSECUTION),
    "Justice.Convict": ("Convict", _COURT),
    "Justice.InvestigateCrime": ("Investigate", {"Investigator": "Agent", "Defendant": "Subject"}),
    "Justice.ReleaseParole": ("Release", {"Defendant": "Person", "JudgeCourt": "Entity"}),
    "Justice.Sentence": ("Sentence", _COURT),
    "Justice.TrialHearing": ("Trial", _PROSECUTION),
    "Life.Die": ("Die", {"Victim": "Victim", "Killer": "Agent"}),
    "Life.Injure": ("Injure", {"Victim": "Victim", "Injurer": "Agent", **_WEAPON}),
    "Movement.Transportation": ("Transport", _JOURNEY),
    "Personnel.EndPosition": ("End-Position", {"Employee": "Person", "PlaceOfEmployment": "Entity"}),
    "Personnel.StartPosition": ("Start-Position", {"Employee": "Person", "PlaceOfEmployment": "Entity"}),
    "Transaction.ExchangeBuySell": (
        "Transfer-Ownership",
        {"Giver": "Seller", "Recipient": "Buyer", "AcquiredEntity": "Artifact", "PaymentBarter": "Price"},
    ),
}
ROLES = {name: {"Place", *roles.values()} for name, roles in _TYPES.values()}


def _events(record: dict[str, Any], tokens: list[Span]) -> Iterator[Mention]:
    def span(label: dict[str, Any]) -> Span:
        return tokens[label["start"]][0], tokens[label["end"] - 1][1]

    mentions = {mention["id"]: span(mention) for mention in record["entity_mentions"]}
    for event in record["event_mentions"]:
        for name, roles in (ours for start, ours in _TYPES.items() if event["event_type"].startswith(start)):
            renamed = {**roles, "Place": "Place"}
            if all(argument["role"] != "PassengerArtifact" for argument in event["arguments"]):
                renamed["Transporter"] = "Mover"  # one who carries nobody is the traveller
            arguments = [Argument(renamed.get(a["role"], ""), mentions[a["entity_id"]], "") for a in event["arguments"]]
            yield Mention("", name, span(event["trigger"]), arguments)


def _document(record: dict[str, Any]) -> Document:
    article = Detokenised([token for token, _, _ in tokens] for tokens, _ in record["sentences"])
    events = list(_events(record, list(chain.from_iterable(article.tokens))))
    return Document(record["doc_id"], article.text, article.sentences, [], events)


def read(options: argparse.Namespace) -> list[Document]:
    """The corpus, with its labels in our names."""
    with gzip.open(options.data) as file:
        return [_document(json.loads(line)) for line in file]


if __name__ == "__main__":
    benchmark(__doc__, read, ROLES)
