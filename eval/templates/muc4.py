"""MUC-4 in the JSON of Du, Rush and Cardie (2021), and its CEAF-REE measure."""

import string
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from eval.matching import best_total, paired
from eval.score import Score
from kb.records import Argument, Document, Kind, Mention, Name, Span

# A filler that is neither person nor organisation is filed as a place, the one kind that gets no timeline.
_KINDS: dict[str, Kind] = {"PerpInd": "person", "Victim": "person", "PerpOrg": "organization"}
_TYPE_FIELD = "incident_type"
_OR = " / "  # a few templates accept either of two types; the second is kept in the mention's id
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


class _Report(Struct):
    docid: str
    doctext: str
    templates: list[dict[str, str | list[list[tuple[str, int]]]]]


def is_muc4(item: Any) -> bool:
    """Whether a decoded JSON line is a MUC-4 report."""
    return isinstance(item, dict) and "doctext" in item


def muc4_document(item: Any) -> Document:
    """One report: a mention for each template, and a name for each filler."""
    report = msgspec.convert(item, _Report)
    names: dict[tuple[Span, ...], Name] = {}
    events = []
    for number, template in enumerate(report.templates, start=1):
        incident = template.get(_TYPE_FIELD)
        if not isinstance(incident, str):
            raise ValueError(f"template {number} has no {_TYPE_FIELD}")
        arguments = []
        for role, fillers in template.items():
            for mentions in filter(None, [] if isinstance(fillers, str) else fillers):
                spans = tuple(sorted({(start, start + len(words)) for words, start in mentions}))
                words, start = min(mentions, key=lambda mention: mention[1])
                name = Name(f"N{len(names) + 1}", _KINDS.get(role, "place"), words, list(spans))
                arguments.append(Argument(role, (start, start + len(words)), words, names.setdefault(spans, name).id))
        event_type, *others = incident.split(_OR)
        events.append(Mention(_OR.join([f"t{number}", *others]), event_type, None, arguments))
    return Document(report.docid, report.doctext, [], list(names.values()), events)


class _Template(NamedTuple):
    types: set[str]
    fillers: list[tuple[str, set[str]]]  # a role, and an entity as its set of spellings


def _normalise(words: str) -> str:
    return " ".join(w for w in words.lower().translate(_NO_PUNCTUATION).split() if w not in ("a", "an", "the"))


def _templates(document: Document, is_label: bool) -> list[_Template]:
    """A labelled filler has all its entity's spellings; a predicted one has those that its record gives."""
    spellings = {name.id: [document.text[start:end] for start, end in name.mentions] for name in document.entities}
    fillers: dict[tuple[str, str], dict[tuple[str, str], set[str]]] = defaultdict(lambda: defaultdict(set))
    for event in document.events:
        record = fillers[event.id, event.type]
        for argument in event.arguments:
            others = spellings.get(argument.entity or "", []) if is_label else []
            record[argument.role, argument.entity or argument.text].update(map(_normalise, [argument.text, *others]))
    return [
        _Template({event_type, *key.split(_OR)[1:]}, [(role, words) for (role, _), words in record.items()])
        for (key, event_type), record in fillers.items()
    ]


def _right_slots(wanted: _Template, said: _Template) -> int:
    if not wanted.types & said.types:
        return 0
    return 1 + best_total(wanted.fillers, said.fillers, lambda one, other: one[0] == other[0] and other[1] <= one[1])


def score_ceaf_ree(gold: Sequence[Document], predicted: Sequence[Document]) -> Score:
    """Slots filled rightly once templates, and entities within a role, are paired one to one. The type is a slot."""
    total = Score()
    for labelled, prediction in paired(gold, predicted):
        wanted, said = _templates(labelled, is_label=True), _templates(prediction, is_label=False)
        slots = [sum(1 + len(template.fillers) for template in side) for side in (said, wanted)]
        total += Score(best_total(wanted, said, _right_slots), *slots)
    return total
