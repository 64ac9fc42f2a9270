"""Which model extracts, and where."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from kb.errors import NewstrailError

Device = Literal["auto", "cpu", "cuda"]


@dataclass(frozen=True)
class Compute:
    """`workers` defaults to what the machine has; `ray` is the address of a cluster to use in its place."""

    model: Path | None = None
    device: Device = "auto"
    workers: int | None = None
    ray: str | None = None

    def __post_init__(self) -> None:
        if self.device not in get_args(Device):
            raise NewstrailError(f"device: {self.device!r} is not one of {', '.join(get_args(Device))}")


def choose_device(device: Device) -> str:
    """The torch name of the device: a GPU if it was asked for or is there to be had."""
    if device == "cpu":
        return device
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if device == "cuda":
        raise NewstrailError(f"--device cuda: torch {torch.__version__} finds no GPU here; use --device cpu")
    return "cpu"
