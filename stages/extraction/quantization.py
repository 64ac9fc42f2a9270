"""Weights at 8 bits, with one scale for each output unit or vocabulary entry."""

import copy

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from stages.extraction.network import Network

_LEAST_QUANTIZED = 128  # narrower layers give the logits, and are too small to matter


def _to_int8(weight: Tensor) -> tuple[Tensor, Tensor]:
    scale = weight.detach().abs().amax(1).clamp(min=1e-12) / 127
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    """Stands for a Linear in an ONNX graph; torch itself does not compute it."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scale = _to_int8(linear.weight)
        self.columns, self.scale = nn.Buffer(weight.T.contiguous()), nn.Buffer(scale)
        self.bias = nn.Buffer(linear.bias.detach())

    def forward(self, x: Tensor) -> Tensor:
        inputs = (x, self.columns, self.scale, None, self.bias)
        shape = (*x.shape[:-1], len(self.scale))
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul", inputs, dtype=x.dtype, shape=shape, version=1
        )


class Int8Embedding(nn.Module):
    """An embedding table at 8 bits."""

    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        weight, scale = _to_int8(embedding.weight)
        self.rows, self.scale = nn.Buffer(weight), nn.Buffer(scale)

    def forward(self, ids: Tensor) -> Tensor:
        return F.embedding(ids, self.rows).float() * F.embedding(ids, self.scale[:, None])


def quantized(network: Network) -> Network:
    """A copy on the CPU whose large matrices are at 8 bits."""
    network = copy.deepcopy(network).cpu().eval()
    for name, module in list(network.named_modules()):
        if isinstance(module, nn.Linear) and module.bias is not None and module.out_features >= _LEAST_QUANTIZED:
            network.set_submodule(name, Int8Linear(module))
        elif isinstance(module, nn.Embedding) and name.endswith("word_embeddings"):
            network.set_submodule(name, Int8Embedding(module))
    return network


def dequantized(stored: dict[str, Tensor]) -> dict[str, Tensor]:
    """A quantized network's tensors, as those of the plain network."""
    weights = {}
    for name, tensor in stored.items():
        module, _, leaf = name.rpartition(".")
        if tensor.dtype == torch.int8:
            weights[f"{module}.weight"] = (tensor.T if leaf == "columns" else tensor) * stored[f"{module}.scale"][
                :, None
            ]
        elif leaf != "scale":
            weights[name] = tensor
    return weights
