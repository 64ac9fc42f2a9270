"""The options with which `show` and `export` choose timelines and events."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kb.dates import PartialDate, days_of
from kb.schema import Schema
from kb.timelines import Timeline
from pipeline.cli.console import printable
from pipeline.lookup import find_timeline, find_timelines
from pipeline.selection import EventFilter, types_named


class EntityKind(StrEnum):
    """The kinds of entity that have timelines."""

    PERSON = "person"
    ORGANIZATION = "organization"


def checked_date(value: str | None) -> str | None:
    """Refuse a date that is not a real year, month or day."""
    if value is not None:
        try:
            PartialDate.parse(value)
        except ValueError:
            raise typer.BadParameter(f"{value!r} is not a real date as YYYY, YYYY-MM or YYYY-MM-DD") from None
    return value


Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder that `run` wrote.")]
Types = Annotated[
    list[str] | None,
    typer.Option("--type", metavar="TYPE", help="Only this event type (Arrest) or group (Justice). Repeatable."),
]
Since = Annotated[
    str | None, typer.Option(metavar="DATE", help="From this YYYY, YYYY-MM or YYYY-MM-DD.", callback=checked_date)
]
Until = Annotated[
    str | None, typer.Option(metavar="DATE", help="Up to the end of this year, month or day.", callback=checked_date)
]
MinConfidence = Annotated[float, typer.Option(min=0, max=1, metavar="P", help="Only events at least this likely.")]
Unreal = Annotated[bool, typer.Option("--unreal", help="Also planned, possible, alleged and denied events, marked.")]
Kind = Annotated[EntityKind | None, typer.Option(help="Only people, or only organisations.")]


def event_filter(
    schema: Schema, types: list[str] | None, since: str | None, until: str | None, min_confidence: float, unreal: bool
) -> EventFilter:
    """The filter that the options describe."""
    if since and until and days_of(since)[0] > days_of(until)[1]:
        raise typer.BadParameter(f"--since {since} is after --until {until}")
    return EventFilter(types_named(types or (), schema), since, until, min_confidence, unreal)


def chosen_timelines(timelines: list[Timeline], names: list[str], kind: EntityKind | None) -> list[Timeline]:
    """The timelines of these names, or all. Says on standard error whom a short or misspelt name was taken for."""
    timelines = [timeline for timeline in timelines if kind in (None, timeline.entity.kind)]
    chosen = {}
    for name in names:
        first, *others = find_timelines(timelines, name) or [find_timeline(timelines, name)]
        chosen[first.entity.id] = first
        if name.casefold() not in (first.entity.name.casefold(), first.entity.id.casefold()):
            note = f'Taking "{name}" as {first.entity.name}.'
        else:
            note, others = "", [other for other in others if other.entity.name == first.entity.name]
        if others:
            note += f" It could also be {', '.join(_told_apart(other, first) for other in others[:5])}."
        if note:
            print(printable(note.strip()), file=sys.stderr)
    return list(chosen.values()) if names else timelines


def _told_apart(other: Timeline, first: Timeline) -> str:
    entity = other.entity
    return f"the {entity.kind} with the id {entity.id}" if entity.name == first.entity.name else entity.name
