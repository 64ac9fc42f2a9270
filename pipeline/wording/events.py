"""The plain sentence for an event, built from its roles and the schema's phrasing."""

import re
from typing import NamedTuple

from kb.schema import ROLE_SLOT, EventType, Schema, news_schema
from kb.timelines import Event, Participant
from pipeline.wording.fillers import PLACE_ROLE, Fillers, choose_fillers

Piece = str | Participant

# What did not plainly happen is named with a noun after one of these, and never told with a verb.
STATUS = {"plan": "Planned", "maybe": "Possible", "alleged": "Alleged", "not": "Denied or did not happen"}

DOUBTED = "; few of the reports also name "
_OTHER_GROUP = "Other"
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
_OF_AN_OFFICE = re.compile(r"(?:presidential|congressional|gubernatorial|senatorial|mayoral)$", re.IGNORECASE)
_PLURAL = re.compile(
    r"(\w[^\Wsui]s|^\d\d+|^[2-9]|people|men|children|police|both|several|many|two|three|four|five)$", re.IGNORECASE
)


class _Slot(NamedTuple):
    role: str
    least: int


class _Clause(NamedTuple):
    """A stretch of a template. It can be said when each of its slots has enough fillers."""

    parts: tuple[str | _Slot, ...]
    slots: tuple[_Slot, ...]
    optional: bool


class _Phrasing(NamedTuple):
    label: str
    group: str
    noun: list[_Clause]
    says: list[list[_Clause]]
    says_if: list[tuple[re.Pattern[str], list[_Clause]]]


class Wording:
    """Words events by one schema. A type without phrasing is told as its name and a list of its roles."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._phrasings: dict[str, _Phrasing] = {}

    def label(self, event_type: str) -> str:
        """The name of a type for a reader."""
        return self._phrasing(event_type).label

    def group(self, event_type: str) -> str:
        """The family of a type, such as Justice."""
        return self._phrasing(event_type).group

    def sentence(self, event: Event) -> str:
        """The event as one line of text."""
        return "".join(piece if isinstance(piece, str) else piece.name for piece in self.pieces(event))

    def pieces(self, event: Event) -> list[Piece]:
        """The sentence with its named participants kept apart, so that they can become links."""
        phrasing = self._phrasing(event.type)
        fillers, doubted = choose_fillers(event)
        verbal = [] if event.modality in STATUS else _cued(phrasing, event) + phrasing.says
        template = next((t for t in verbal if all(c.optional or _filled(c, fillers) for c in t)), phrasing.noun)
        pieces, said = _say(template, fillers)
        if PLACE_ROLE in fillers and PLACE_ROLE not in said:
            pieces += [" in ", *_listed(fillers[PLACE_ROLE])]
        unsaid = [role for role in fillers if role not in said and role != PLACE_ROLE]
        for index, role in enumerate(unsaid):
            pieces += ["; " if index else " (", f"{_spaced(role).lower()}: ", *_listed(fillers[role])]
        if unsaid:
            pieces.append(")")
        if event.modality in STATUS:
            pieces.insert(0, f"{STATUS[event.modality]}: ")
        return [*_joined(pieces), DOUBTED, *_listed(doubted)] if doubted else _joined(pieces)

    def _phrasing(self, event_type: str) -> _Phrasing:
        if event_type not in self._phrasings:
            kind = _worded(event_type, self._schema)
            label = kind.label or _spaced(event_type)
            self._phrasings[event_type] = _Phrasing(
                label,
                kind.group or _OTHER_GROUP,
                _parse(kind.noun) if kind.noun else [_Clause((label,), (), optional=False)],
                [_parse(template) for template in kind.says],
                [(_cue(stems), _parse(template)) for stems, template in kind.says_if.items()],
            )
        return self._phrasings[event_type]


def _worded(event_type: str, schema: Schema) -> EventType:
    """A model keeps the schema that it was trained with, so a news type takes today's phrasing if it has none."""
    kind = schema.types.get(event_type, EventType(roles=()))
    news = news_schema().types.get(event_type)
    phrased = kind.label or kind.group or kind.noun or kind.says or kind.says_if
    return news if news and news.roles == kind.roles and not phrased else kind


def _spaced(name: str) -> str:
    """EquityPledge and equity_pledge as words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]+", " ", name)


def _parse(template: str) -> list[_Clause]:
    clauses = []
    for index, stretch in enumerate(_OPTIONAL.split(template)):
        parts = [
            _Slot(part, 2 if f"{{{part}+}}" in stretch else 1) if place % 2 else part
            for place, part in enumerate(ROLE_SLOT.split(stretch))
            if part
        ]
        if parts:
            clauses.append(_Clause(tuple(parts), tuple(p for p in parts if isinstance(p, _Slot)), index % 2 == 1))
    return clauses


def _cue(stems: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, stems.split()))})", re.IGNORECASE)


def _cued(phrasing: _Phrasing, event: Event) -> list[list[_Clause]]:
    """The templates whose cue most reports use, as their trigger or as the word before it ("pleaded guilty")."""
    if not phrasing.says_if:
        return []
    words = [
        " ".join(report.sentence[: report.trigger[1] - report.span[0]].rsplit(None, 2)[-2:])
        for report in event.reports
        if report.trigger and report.modality == "actual"
    ]
    return [template for cue, template in phrasing.says_if if 2 * sum(bool(cue.search(w)) for w in words) > len(words)]


def _filled(clause: _Clause, fillers: Fillers) -> bool:
    for role, least in clause.slots:  # noqa: SIM110 - twice as fast as all(), and the page calls it most
        if len(fillers.get(role, ())) < least:
            return False
    return True


def _say(template: list[_Clause], fillers: Fillers) -> tuple[list[Piece], set[str]]:
    pieces: list[Piece] = []
    said = set()
    subject: list[Participant] = []
    for clause in template:
        for part in clause.parts if _filled(clause, fillers) else ():
            if isinstance(part, _Slot):
                subject = fillers[part.role]
                said.add(part.role)
                pieces += _listed(subject)
            elif part.startswith(" was ") and _is_plural(subject):
                pieces.append(part.replace("was", "were", 1))
            else:
                pieces.append(part)
    return pieces, said


def _is_plural(subject: list[Participant]) -> bool:
    return len(subject) > 1 or any(not one.entity and _PLURAL.search(one.name.split(" of ")[0]) for one in subject)


def _listed(fillers: list[Participant]) -> list[Piece]:
    pieces: list[Piece] = []
    for index, filler in enumerate(fillers):
        if index:
            pieces.append(" and " if index == len(fillers) - 1 else ", ")
        pieces.append(filler if filler.entity else _OF_AN_OFFICE.sub(r"\g<0> office", " ".join(filler.name.split())))
    return pieces


def _joined(pieces: list[Piece]) -> list[Piece]:
    """Run neighbouring texts together, and start with a capital unless a name comes first."""
    joined: list[Piece] = []
    for piece in pieces:
        if not isinstance(piece, str):
            joined.append(piece)
        elif not joined:
            joined.append(piece[:1].upper() + piece[1:])
        elif isinstance(joined[-1], str):
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined
