"""Time `show`, each export, rendering the page and opening it, on finished runs.

python -m benchmarks.outputs DIR...
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.chromium import chromium, find_chromium
from kb.corrections import Corrections
from kb.workspace import Workspace
from pipeline.exports import Format
from pipeline.files import WORKSPACE
from pipeline.page import render_page
from pipeline.results import load_schema, load_timelines

Row = tuple[str, float]
_PROGRAM = Path(__file__).parents[1] / "run_pipeline.py"

# Resolves once the browser has drawn a frame.
_DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"


def cpu_seconds(work: Callable[[], object], repeats: int) -> float:
    """The least CPU time that `work` takes, with that of the commands it runs."""

    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    times = []
    for _ in range(repeats):
        start = used()
        work()
        times.append(used() - start)
    return min(times)


def time_commands(folder: Path, name: str, repeats: int) -> Iterator[Row]:
    """Whole commands, Python's start included. `name` is the most salient timeline's."""

    def command(*arguments: str) -> float:
        line = [sys.executable, str(_PROGRAM), arguments[0], str(folder), *arguments[1:]]
        return cpu_seconds(lambda: subprocess.run(line, check=True, capture_output=True), repeats)

    yield "show", command("show")
    yield "show NAME", command("show", name)
    yield "show NAME, misspelt", command("show", name + name[-1])
    with tempfile.TemporaryDirectory() as scratch:
        for form in Format:
            options = ("--format", form, "--out", f"{scratch}/export", "--force")
            yield f"export NAME, {form}", command("export", name, *options)
            yield f"export all, {form}", command("export", *options)


def time_opening(page: bytes, repeats: int) -> Iterator[Row]:
    """Wall time in Chromium: to the first view, to the end of the file, and from a click to the first timeline."""
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        path = Path(scratch, "index.html")
        path.write_bytes(page)
        opening, loading, clicking = [], [], []
        for _ in range(repeats):
            with browser.new_page() as tab:
                tab.goto(path.as_uri())
                loading.append(tab.evaluate(_DRAWN))
                opening.append(tab.evaluate("performance.getEntriesByName('drawn')[0].startTime"))
                clicked = tab.evaluate("document.querySelector('#names a').click(), performance.now()")
                tab.wait_for_selector(".filters")
                clicking.append(tab.evaluate(_DRAWN) - clicked)
    yield "draw the first view (wall)", min(opening) / 1000
    yield "load the whole page (wall)", min(loading) / 1000
    yield "open the first timeline (wall)", min(clicking) / 1000


def measure(folder: Path, repeats: int) -> None:
    """Print every figure for one run."""
    timelines, schema = load_timelines(folder), load_schema(folder)
    with Workspace.open(folder / WORKSPACE) as workspace:
        documents = workspace.documents()
    page = render_page(timelines, documents, schema, Corrections())
    print(f"{folder}: {len(documents):,} articles, {len(timelines.events):,} events, page {len(page) / 1e6:.1f} MB")
    rows = [("render the page", cpu_seconds(lambda: render_page(timelines, documents, schema, Corrections()), repeats))]
    rows += time_commands(folder, timelines.timelines[0].entity.name, repeats)
    rows += time_opening(page, repeats) if find_chromium() else ()
    for what, seconds in rows:
        print(f"  {what:<34}{seconds:6.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="folders that `newstrail run` wrote")
    parser.add_argument("--repeats", type=int, default=3, help="the best of this many is printed")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        measure(folder, arguments.repeats)


if __name__ == "__main__":
    main()
