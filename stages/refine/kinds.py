"""Correcting the kind of a name that nearly all other articles read differently."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from kb.records import Document, Kind

MAJORITY = 2  # times as many articles as the kind that is overruled
FAMOUS = 25  # the same for a single word, since many a firm bears a surname


def correct_kinds(documents: Sequence[Document]) -> list[Document]:
    """The articles, with people no longer taken for bodies or places, nor those for people.

    Bodies and places are not judged against each other: the White House is both.
    """
    people = Counter(name.name for d in documents for name in d.entities if name.kind == "person" and " " in name.name)
    others: dict[str, Counter[Kind]] = defaultdict(Counter)
    for name in (name for d in documents for name in d.entities if name.kind != "person" and name.name in people):
        others[name.name][name.kind] += 1
    surnames = Counter(name.rpartition(" ")[2] for name in people.elements())
    bodies = Counter(n.name for d in documents for n in d.entities if n.kind == "organization" and n.name in surnames)
    kinds: dict[str, Kind] = {name: "person" for name, count in bodies.items() if surnames[name] >= FAMOUS * count}
    kinds |= dict.fromkeys(("US", "U.S.", "UK", "U.K."), "place")
    for spelling, counts in others.items():
        if people[spelling] >= MAJORITY * counts.total():
            kinds[spelling] = "person"
        elif counts.total() >= MAJORITY * people[spelling]:
            kinds[spelling] = counts.most_common(1)[0][0]
    return [
        _with_kinds(d, kinds) if any(kinds.get(name.name, name.kind) != name.kind for name in d.entities) else d
        for d in documents
    ]


def _with_kinds(document: Document, kinds: dict[str, Kind]) -> Document:
    names = [
        replace(name, kind=kinds[name.name])
        if name.name in kinds and "person" in (name.kind, kinds[name.name])
        else name
        for name in document.entities
    ]
    return replace(document, entities=names)
