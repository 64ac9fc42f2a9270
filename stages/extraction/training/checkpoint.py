"""The state of a training run on disk, in safetensors, since loading a pickle could run code."""

from pathlib import Path

import msgspec
import torch
from msgspec import Struct
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from kb.errors import NewstrailError


class Standing(Struct):
    """How far a run has come."""

    run: str  # a digest of its recipe and data
    step: int = 0
    best_score: float = -1.0


def save_checkpoint(
    path: Path, standing: Standing, network: nn.Module, optimizer: torch.optim.Optimizer, best: dict[str, Tensor]
) -> None:
    """Replace the checkpoint in one step."""
    tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
    tensors |= {f"best/{name}": tensor for name, tensor in best.items()}
    for number, state in optimizer.state_dict()["state"].items():
        tensors |= {f"{number}/{name}": tensor for name, tensor in state.items()}
    draft = path.with_suffix(".draft")
    save_file(tensors, draft, {"standing": msgspec.json.encode(standing).decode()})
    draft.replace(path)


def load_checkpoint(
    path: Path, run: str, network: nn.Module, optimizer: torch.optim.Optimizer
) -> tuple[Standing, dict[str, Tensor]]:
    """Restore the network and the optimizer; return the standing and the best weights so far."""
    groups: dict[str, dict[str, Tensor]] = {}
    try:
        with safe_open(path, "pt") as file:
            standing = msgspec.json.decode(file.metadata()["standing"], type=Standing)
            for key in list(file.keys()):
                group, name = key.split("/")
                groups.setdefault(group, {})[name] = file.get_tensor(key)
    except SafetensorError as error:
        raise NewstrailError(f"{path}: damaged checkpoint ({error}); delete it to start again") from error
    if standing.run != run:
        raise NewstrailError(f"{path}: this checkpoint is of another recipe or other data; delete it to start again")
    network.load_state_dict(groups.pop("network"))
    best = groups.pop("best", {})
    optimizer.load_state_dict({**optimizer.state_dict(), "state": {int(n): state for n, state in groups.items()}})
    return standing, best
