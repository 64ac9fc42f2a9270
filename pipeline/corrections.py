"""The corrections file: reading and checking it, and adding to it without losing the user's comments."""

import datetime
import re
import tomllib
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import Any

import msgspec

from kb.corrections import Corrections, EventDecision, NameDecision
from kb.dates import PartialDate
from kb.errors import NewstrailError
from kb.timelines import Event
from pipeline.files import write_atomically
from pipeline.wording.sources import best_first

SECTIONS = Corrections.__struct_fields__
_HEADING = "# Corrections, applied on every `newstrail run`. Edit freely: to undo one, delete its block.\n\n"
_OPPOSITE = {"same": "different", "different": "same"}


def read_corrections(path: Path) -> Corrections:
    """The decisions in a file. A missing file holds none."""
    return _parse(_text(path), path)


def add_corrections(path: Path, new: Corrections) -> None:
    """Add decisions to a file. One that reverses an earlier decision on the same names or event takes its place."""
    import tomlkit

    text = _text(path)
    known = _parse(text, path)
    document = tomlkit.parse(f"{text.rstrip()}\n" if text else _HEADING)
    for section in SECTIONS:
        for decision in getattr(new, section):
            if decision in getattr(known, section):
                continue
            rival = _OPPOSITE.get(section, section)
            for index, earlier in reversed(list(enumerate(getattr(known, rival)))):
                if _target(earlier) == _target(decision):
                    del document[rival][index]
            document.setdefault(section, tomlkit.aot()).append(msgspec.json.decode(msgspec.json.encode(decision)))
            known = _parse(tomlkit.dumps(document), path)
    spaced = re.sub(
        r"(?m)^([^#\n].*\n)(?=\[\[\w+\]\]$)", r"\1\n", tomlkit.dumps(document)
    )  # a blank line between blocks
    write_atomically(path.resolve(), spaced.encode())


def decision_on(event: Event, date: str | None = None, note: str | None = None) -> EventDecision:
    """A decision that points at an event through its clearest report."""
    report = best_first(event)[0]
    about = () if report.trigger else tuple(argument.name for argument in event.arguments)
    span = report.trigger or report.span
    return EventDecision(report.document, span, event.type, date, note, about)


def _target(decision: NameDecision | EventDecision) -> object:
    if isinstance(decision, NameDecision):
        return {name.casefold() for name in decision.names}
    return decision.document, decision.span, decision.type, decision.about


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError as error:
        raise NewstrailError(f"{path}: not UTF-8 text; save it as UTF-8") from error


def _parse(text: str, path: Path) -> Corrections:
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise NewstrailError(f"{path}: not valid TOML: {error}") from error
    sections: dict[str, Any] = {}
    for section, blocks in tables.items():
        if section not in SECTIONS or not isinstance(blocks, list):
            choices = ", ".join(f"[[{name}]]" for name in SECTIONS)
            raise NewstrailError(f'{path}: "{section}" is not a kind of correction; each starts with one of {choices}')
        decisions = []
        for number, block in enumerate(blocks, 1):
            try:
                decisions.append(_name_decision(block) if section in _OPPOSITE else _event_decision(block, section))
            except ValueError as error:
                raise NewstrailError(f"{path}: [[{section}]] number {number}: {error}") from error
        sections[section] = tuple(decisions)
    corrections = Corrections(**sections)
    if clash := _contradiction(corrections.same, corrections.different):
        raise NewstrailError(f'{path}: "{clash[0]}" and "{clash[1]}" would be both the same and different')
    return corrections


def _name_decision(block: object) -> NameDecision:
    decision = msgspec.convert(block, NameDecision)
    if len(set(decision.names)) < 2 or not all(name.strip() for name in decision.names):
        raise ValueError("`names` needs two or more names")
    return decision


def _event_decision(block: object, section: str) -> EventDecision:
    if isinstance(block, dict):  # TOML reads an unquoted 2009 as a number, and 2009-03-04 as a date
        unquoted = {key for key in ("date", "document") if isinstance(block.get(key), int | datetime.date)}
        block = block | {key: str(block[key]) for key in unquoted}
    decision = msgspec.convert(block, EventDecision)
    if not 0 <= decision.span[0] < decision.span[1]:
        raise ValueError("`span` is [start, end], with the start before the end")
    if (section == "dated") != (decision.date is not None):
        raise ValueError("`date` is missing" if section == "dated" else "`date` belongs in a [[dated]] block")
    if decision.date is not None:
        try:
            PartialDate.parse(decision.date)
        except ValueError:
            raise ValueError(f'"{decision.date}" is not a real date as YYYY, YYYY-MM or YYYY-MM-DD') from None
    return decision


def _contradiction(same: Iterable[NameDecision], different: Iterable[NameDecision]) -> tuple[str, str] | None:
    """Two names that are told apart, and also joined, directly or through other names."""
    groups: dict[str, set[str]] = {}
    for decision in same:
        group = set().union(*(groups.get(name.casefold(), {name.casefold()}) for name in decision.names))
        groups.update(dict.fromkeys(group, group))
    pairs = (pair for decision in different for pair in combinations(decision.names, 2))
    return next(((a, b) for a, b in pairs if b.casefold() in groups.get(a.casefold(), ())), None)
