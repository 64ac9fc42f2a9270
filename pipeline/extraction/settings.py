"""Which model extracts, and where."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from kb.errors import NewstrailError

Device = Literal["auto", "cpu", "cuda"]


@dataclass(frozen=True)
class Compute:
    """`workers` defaults to what the machine has; `ray` is the address of a cluster to use in its place."""

    model: Path | None = None
    device: Device = "auto"
    workers: int | None = None
    ray: str | None = None


def choose_device(device: Device) -> str:
    """ "cuda" if it was asked for or is there to be had, else "cpu"."""
    if device == "cpu":
        return device
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if device == "cuda":
        raise NewstrailError(f"--device cuda: torch {torch.__version__} finds no GPU here; use --device cpu")
    return "cpu"
