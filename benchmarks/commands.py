"""Time each command and the Python API on the examples, and on a copy of a large workspace.

python -m benchmarks.commands [DIR]      DIR is a folder that `run` wrote with the shipped model
"""

import argparse
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import NEWSTRAIL, cost_of
from pipeline.files import WORKSPACE

EXAMPLES = Path(__file__).parents[1] / "examples"


def time_workspace(out: Path, scratch: Path, model: tuple[object, ...]) -> None:
    """What a user does with a workspace that exists."""
    more = scratch / "more.jsonl"
    texts = [path.read_text().split("\n\n", 1)[1] + " More." for path in sorted((EXAMPLES / "news").iterdir())[:10]]
    more.write_text("".join(json.dumps({"date": "2025-07-01", "text": text}) + "\n" for text in texts))
    load = f"import newstrail; result = newstrail.load({str(out)!r})"
    commands = {
        "run, 10 articles added": (*NEWSTRAIL, "run", more, "--out", out, *model),
        "run, nothing new": (*NEWSTRAIL, "run", more, "--out", out, *model),
        "remove": (*NEWSTRAIL, "remove", out, more),
        "show": (*NEWSTRAIL, "show", out),
        "export": (*NEWSTRAIL, "export", out),
        "newstrail.load": (sys.executable, "-c", load),
        "newstrail.load, to_pandas": (sys.executable, "-c", f"{load}; result.to_pandas()"),
    }
    for name, command in commands.items():
        print(f"  {name:28}{cost_of(*command)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("large", type=Path, nargs="?")
    parser.add_argument("--model", help="the model of the large workspace, if not the shipped one")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch, news = Path(folder), EXAMPLES / "news"
        commands = {
            "--help": (*NEWSTRAIL, "--help"),
            "run": (*NEWSTRAIL, "run", news, "--out", scratch / "small"),
            "newstrail.run": (sys.executable, "-c", f"import newstrail; newstrail.run({str(news)!r})"),
            "extract": (*NEWSTRAIL, "extract", news, "--out", scratch / "found.jsonl"),
            "score": (*NEWSTRAIL, "score", EXAMPLES / "labelled.jsonl", scratch / "found.jsonl"),
            "eval": (*NEWSTRAIL, "eval", scratch / "small", "--key", EXAMPLES / "key.json"),
        }
        print("The examples")
        for name, command in commands.items():
            print(f"  {name:28}{cost_of(*command)}", flush=True)
        time_workspace(scratch / "small", scratch, ())
        if arguments.large:
            print(arguments.large)
            large = scratch / "large"
            large.mkdir()
            shutil.copy(arguments.large / WORKSPACE, large)
            print(f"  {'rebuild, no cached dates':28}{cost_of(*NEWSTRAIL, 'run', '--out', large)}", flush=True)
            time_workspace(large, scratch, ("--model", arguments.model) if arguments.model else ())


if __name__ == "__main__":
    main()
