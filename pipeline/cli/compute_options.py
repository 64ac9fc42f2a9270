"""The options of every command that extracts. Each has the name of its field in Compute."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.extraction.settings import Device

_PANEL = "Extraction"

ModelOption = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", help="A model folder that `train` wrote.", rich_help_panel=_PANEL),
]
DeviceOption = Annotated[
    Device, typer.Option("--device", help="`auto` takes a GPU if there is one.", rich_help_panel=_PANEL)
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", min=1, metavar="N", help="By default, one for each core.", rich_help_panel=_PANEL),
]
RayAddress = Annotated[
    str | None,
    typer.Option("--ray", metavar="ADDRESS", help="Extract on this Ray cluster.", rich_help_panel=_PANEL),
]
