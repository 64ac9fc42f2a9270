"""`newstrail correct`: add a decision to a run's corrections file."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from kb.corrections import Corrections, EventDecision, NameDecision
from kb.errors import NewstrailError
from pipeline.cli.choices import Folder, checked_date
from pipeline.cli.console import printable
from pipeline.corrections import add_corrections, decision_on, read_corrections
from pipeline.files import CORRECTIONS
from pipeline.lookup import find_timelines
from pipeline.results import Results, load_schema
from pipeline.wording.events import Wording

correct = typer.Typer(
    help=f"Record a correction in DIR/{CORRECTIONS}. Every later run applies it.", no_args_is_help=True
)

Names = Annotated[list[str], typer.Argument(help="Two or more names, each in quotes, as the articles spell them.")]
EventId = Annotated[str, typer.Argument(help="The event's id, as `show` prints it.")]


@correct.command()
def same(folder: Folder, names: Names) -> None:
    """These names are one person or organisation."""
    _record(folder, Corrections(same=(_about_names(folder, names),)), f"{' and '.join(names)} are the same")


@correct.command()
def different(folder: Folder, names: Names) -> None:
    """These names are different people or organisations."""
    _record(folder, Corrections(different=(_about_names(folder, names),)), f"{' and '.join(names)} are different")


@correct.command()
def wrong(folder: Folder, event: EventId) -> None:
    """This event is wrong: take it out of every timeline."""
    decision = _about_event(folder, event)
    _record(folder, Corrections(wrong=(decision,)), f'"{decision.note}" is wrong')


@correct.command()
def date(
    folder: Folder,
    event: EventId,
    when: Annotated[str, typer.Argument(help="YYYY, YYYY-MM or YYYY-MM-DD.", callback=checked_date)],
) -> None:
    """This is the event's date."""
    decision = _about_event(folder, event, when)
    _record(folder, Corrections(dated=(decision,)), f'"{decision.note}" is dated {when}')


@correct.command()
def merge(
    folder: Folder,
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The page's download, or a colleague's.")],
) -> None:
    """Add the decisions of another corrections file."""
    Results(folder)  # refuses a folder that holds no run
    _record(folder, read_corrections(file), f"the decisions of {file}")


def _record(folder: Path, corrections: Corrections, what: str) -> None:
    add_corrections(folder / CORRECTIONS, corrections)
    print(printable(f"Recorded in {folder / CORRECTIONS}: {what}."))
    print(printable(f"To apply it, run: newstrail run --out {shlex.quote(str(folder))}"))


def _about_names(folder: Path, names: list[str]) -> NameDecision:
    """Names must be exact: a forgiven misspelling could join the wrong people for good."""
    if len(set(names)) < 2:
        raise typer.BadParameter("give two or more names")
    timelines = Results(folder).timelines
    known = {name.casefold(): name for t in timelines for name in (*t.entity.aliases, t.entity.name)}
    for name in names:
        if name.casefold() not in known:
            near = [f'"{timeline.entity.name}"' for timeline in find_timelines(timelines, name)[:3]]
            hint = f"; did you mean {' or '.join(near)}?" if near else "; put each whole name in quotes"
            raise NewstrailError(f'{folder}: no timeline has the name "{name}"{hint}')
    return NameDecision(tuple(known[name.casefold()] for name in names))


def _about_event(folder: Path, event_id: str, when: str | None = None) -> EventDecision:
    events = Results(folder).events({event_id})
    if not events:
        raise NewstrailError(f'{folder}: no event has the id "{event_id}"; `newstrail show DIR NAME` prints the ids')
    return decision_on(events[0], when, note=Wording(load_schema(folder)).sentence(events[0]))
