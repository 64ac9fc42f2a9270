"""`newstrail export`: timelines as CSV, xlsx, Markdown, TimelineJS or FollowTheMoney."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kb.errors import NewstrailError
from pipeline.cli import choices
from pipeline.cli.console import printable
from pipeline.exports import SUFFIXES, WRITERS, Format
from pipeline.exports.saving import check_target, save_export
from pipeline.exports.timelinejs import position
from pipeline.memory import no_garbage_collection
from pipeline.results import Results, load_schema
from pipeline.selection import narrow, with_evidence, with_participants
from pipeline.wording.sources import counted


@no_garbage_collection()
def export(
    folder: choices.Folder,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", help="Whose timelines, each name in quotes. Default: all."),
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="The file to write. Default: print.")] = None,
    form: Annotated[Format | None, typer.Option("--format", help="Default: by the file's suffix, or csv.")] = None,
    types: choices.Types = None,
    since: choices.Since = None,
    until: choices.Until = None,
    min_confidence: choices.MinConfidence = 0.0,
    unreal: choices.Unreal = False,
    kind: choices.Kind = None,
    top: Annotated[int | None, typer.Option(min=1, help="Only this many of the most salient timelines.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that is not an unchanged export.")] = False,
) -> None:
    """Write timelines as CSV, xlsx, Markdown, TimelineJS JSON or FollowTheMoney JSON Lines."""
    form = form or (SUFFIXES.get(out.suffix.lower()) if out else Format.CSV)
    if form is None:
        raise NewstrailError(f"{out}: give --format, or end the name with one of {', '.join(SUFFIXES)}")
    if out:
        check_target(out, folder, force)
    elif form is Format.XLSX:
        raise NewstrailError("xlsx cannot be printed; give --out FILE.xlsx")
    results, schema = Results(folder), load_schema(folder)
    wanted = choices.event_filter(schema, types, since, until, min_confidence, unreal)
    chosen = choices.chosen_timelines(results.timelines, names or [], kind)
    selection = with_evidence(results, narrow(chosen, results.heads, wanted)[:top])
    content = WRITERS[form](with_participants(selection, results) if form is Format.FTM else selection, schema)
    undated = sum(position(event) is None for event in selection.events) if form is Format.TIMELINEJS else 0
    if out:
        save_export(out, content, folder)
        written = counted(len(selection.events) - undated, "event")
        print(printable(f"Wrote {written} of {counted(len(selection.timelines), 'timeline')} to {out} as {form}."))
    elif sys.stdout.isatty():
        print(*map(printable, content.decode("utf-8-sig").splitlines()), sep="\n")
    else:
        sys.stdout.buffer.write(content)
    if undated:
        print(f"Left out {counted(undated, 'undated event')}: TimelineJS needs a date for each.", file=sys.stderr)
