"""`newstrail show`: the ranked people and organisations, or one timeline, in the terminal."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterator
from typing import Annotated

import msgspec
import typer

from kb.timelines import Event, Source, Timeline, Timelines
from pipeline.cli import choices
from pipeline.cli.console import printable
from pipeline.memory import no_garbage_collection
from pipeline.results import Results, load_schema
from pipeline.selection import narrow, with_evidence
from pipeline.wording.dates import date_in_words
from pipeline.wording.events import STATUS, Wording
from pipeline.wording.fillers import choose_fillers
from pipeline.wording.sources import best_first, citation, counted, quotation, standing

_RANKED = 25
_LONG = 30  # events
_DATE_COLUMN = 20


@no_garbage_collection()
def show(
    folder: choices.Folder,
    name: Annotated[list[str] | None, typer.Argument(metavar="NAME", help="Whose timeline to print.")] = None,
    types: choices.Types = None,
    since: choices.Since = None,
    until: choices.Until = None,
    min_confidence: choices.MinConfidence = 0.0,
    unreal: choices.Unreal = False,
    kind: choices.Kind = None,
    top: Annotated[
        int | None, typer.Option(min=1, help=f"How many names to rank ({_RANKED}), or a timeline's key events (all).")
    ] = None,
    evidence: Annotated[bool, typer.Option("--evidence", help="Quote every report, not just the clearest.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, in the form of timelines.json.")] = False,
) -> None:
    """Rank the people and organisations of a run, or print one's timeline with its sources."""
    results, schema = Results(folder), load_schema(folder)
    wanted = choices.event_filter(schema, types, since, until, min_confidence, unreal)
    chosen = choices.chosen_timelines(results.timelines, [" ".join(name)] if name else [], kind)
    narrowed = narrow(chosen, results.heads, wanted)
    if not (name or as_json):
        _print(_ranking(narrowed, top or _RANKED))
        return
    selection = with_evidence(results, narrowed if name else narrowed[: top or _RANKED])
    if name and top and narrowed:
        selection = with_evidence(results, [_key_events(selection, top)])
    if as_json:
        print(json.dumps(msgspec.to_builtins(selection), indent=2))  # ASCII, so no character can steer a terminal
        return
    _print(_timeline(chosen[0], selection, Wording(schema), evidence))
    if left_out := len(chosen[0].events) - len(selection.events):
        real = {head.id for head in results.heads if unreal or head.modality == "actual"}
        marked = sum(event not in real for event in chosen[0].events)
        hint = f", {marked} of them planned, possible, alleged or denied (see --unreal)" if marked else ""
        print(f"\n{counted(left_out, 'event')} not shown{hint}.")
    if len(selection.events) > _LONG and not top:
        print(f"\nFor the key events alone, add --top {_LONG // 2}.")


def _print(lines: Iterator[str]) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        typer.echo(line.encode(encoding, "replace").decode(encoding))


def _key_events(selection: Timelines, keep: int) -> Timeline:
    from stages.chains import compress

    timeline, events = selection.timelines[0], {event.id: event for event in selection.events}
    for event in events.values():
        if any(doubted.entity == timeline.entity.id for doubted in choose_fillers(event)[1]):
            event.importance = 0.0  # it may be someone else's event
    chain = compress([events[event] for event in timeline.events], keep)
    return Timeline(timeline.entity, timeline.salience, [event.id for event in chain])


def _ranking(timelines: list[Timeline], top: int) -> Iterator[str]:
    if not timelines:
        yield "Nobody has an event that fits."
        return
    yield typer.style(f"{'':>4}  {'Events':>6}  {'Kind':<12}  Name", bold=True)
    for rank, timeline in enumerate(timelines[:top], 1):
        yield f"{rank:>4}  {len(timeline.events):>6}  {timeline.entity.kind:<12}  {printable(timeline.entity.name)}"
    more = f"{len(timelines) - top:,} more (see --top). " if len(timelines) > top else ""
    yield f"\n{more}Add a name to see its timeline."


def _timeline(timeline: Timeline, selection: Timelines, wording: Wording, evidence: bool) -> Iterator[str]:
    entity = timeline.entity
    events = {event.id: event for event in selection.events}
    sources = {source.id: source for source in selection.documents}
    yield typer.style(printable(entity.name), bold=True) + f" ({entity.kind}), {counted(len(events), 'event')}"
    if aliases := [alias for alias in entity.aliases if alias != entity.name]:
        yield printable(f"Also named {', '.join(aliases[:8])}")
    for event in (events[event] for shown in selection.timelines for event in shown.events):
        yield ""
        headline = _wrapped(wording.sentence(event), f"{date_in_words(event.date)}  ")
        yield typer.style(headline, bold=True, fg="yellow" if event.modality in STATUS else None)
        yield from _support(event, sources, evidence)


def _support(event: Event, sources: dict[str, Source], evidence: bool) -> Iterator[str]:
    reports = best_first(event)
    for report in reports[: None if evidence else 1]:
        status = f"[{STATUS[report.modality].lower()}] " if report.modality in STATUS else ""
        source = sources.get(report.document) or Source(report.document)
        yield _wrapped(f'{status}"{quotation(report)}" ({citation(source)})')
    yield typer.style(_wrapped(f"{standing(event, reports, sources)}; {event.id}"), dim=True)


def _wrapped(text: str, date: str = "") -> str:
    """Text beside the column of dates. Lines stay whole in a pipe, for grep."""
    margin = date.ljust(_DATE_COLUMN)
    if not sys.stdout.isatty():
        return margin + printable(text)
    width = max(60, min(120, shutil.get_terminal_size().columns))
    return textwrap.fill(
        printable(text), width, initial_indent=margin, subsequent_indent=" " * _DATE_COLUMN, break_on_hyphens=False
    )
