"""The command line. Each command's module imports heavy libraries only when the command runs."""

import typer

from kb.errors import NewstrailError
from pipeline.cli.background import background
from pipeline.cli.console import FAILED, complain
from pipeline.cli.correct import correct
from pipeline.cli.evaluate import ablate, evaluate
from pipeline.cli.export import export
from pipeline.cli.extract import extract
from pipeline.cli.read import read
from pipeline.cli.refit import refit
from pipeline.cli.run import remove, run
from pipeline.cli.score import score
from pipeline.cli.show import show
from pipeline.cli.train import train

app = typer.Typer(
    help="Dated, sourced timelines of the people and organisations in a folder of English news.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(run)
app.command()(remove)
app.command()(extract)
app.command()(train)
app.command()(read)
app.command()(background)
app.command()(show)
app.command()(export)
app.command("eval")(evaluate)
app.command()(ablate)
app.command()(score)
app.command()(refit)
app.add_typer(correct, name="correct")


def main() -> None:
    """Run the command line, turning a fault that the user can mend into one line."""
    try:
        app(prog_name="newstrail")
    except NewstrailError as error:
        complain(str(error))
        raise SystemExit(FAILED) from None
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        raise SystemExit(FAILED) from None
