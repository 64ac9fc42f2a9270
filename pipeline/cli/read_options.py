"""The options of every command that reads news. Each has the name of its field in ReadOptions."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pipeline.readers.options import DateOrder


def _option(name: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel="Reading", show_default=False)


News = Annotated[list[Path], typer.Argument(metavar="NEWS", help="Files or folders of news.", show_default=False)]
TextField = Annotated[str | None, _option("--text-field", "The column or field that holds the text.", "NAME")]
TitleField = Annotated[str | None, _option("--title-field", "The column or field that holds the headline.", "NAME")]
DateField = Annotated[str | None, _option("--date-field", "The column or field with the publication date.", "NAME")]
IdField = Annotated[str | None, _option("--id-field", "The column or field that holds the article's id.", "NAME")]
DateOrderOption = Annotated[DateOrder | None, _option("--date-order", "Read 03/04/2020 day first or month first.")]
Timezone = Annotated[
    str | None, _option("--timezone", "The outlet's zone, such as America/New_York, for times stored in UTC.", "ZONE")
]
Encoding = Annotated[
    str | None, _option("--encoding", "The encoding of text files that are neither Unicode nor Windows-1252.", "NAME")
]
AnyLanguage = Annotated[bool, _option("--any-language", "Keep articles that are not English, for your own model.")]
