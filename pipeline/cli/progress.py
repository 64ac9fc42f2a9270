"""A progress bar, and the report of what was skipped."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from kb.records import Skipped
from pipeline.cli.console import printable
from pipeline.observer import Observer

_SKIPPED_SHOWN = 10


@contextmanager
def progress_bar() -> Iterator[Observer]:
    """An observer that draws on standard error, if that is a terminal."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (progress.SpinnerColumn(), "{task.description}", progress.BarColumn(), "{task.fields[count]}")
    bar = progress.Progress(
        *columns, progress.TimeRemainingColumn(), console=console, transient=True, disable=not console.is_terminal
    )

    class Bar(Observer):
        def say(self, message: str) -> None:
            console.print(printable(message), markup=False, highlight=False, emoji=False, soft_wrap=True)

        def progress(self, task: str, done: int = 0, total: int | None = None) -> None:
            if [shown.description for shown in bar.tasks] != [task]:
                for shown in bar.task_ids:
                    bar.remove_task(shown)
                bar.add_task(task, total=None, count="")
            count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
            bar.update(bar.task_ids[0], completed=done, total=total, count=count)

    bar.start()
    try:
        yield Bar()
    finally:
        if not bar.disable:
            bar.stop()


def report_skipped(skipped: Sequence[Skipped], listed_in: str | None = None) -> None:
    """A line for each skipped item; only the first few, if a file lists them all."""
    shown = skipped[:_SKIPPED_SHOWN] if listed_in else skipped
    for item in shown:
        print(printable(f"skipped {item.line()}"), file=sys.stderr)
    if len(shown) < len(skipped):
        print(printable(f"and {len(skipped) - len(shown):,} more, listed in {listed_in}"), file=sys.stderr)
