"""Weights at 8 bits, with one scale for each output unit or vocabulary entry."""

import copy

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from stages.extraction.network import Network

_LEAST_QUANTIZED = 128  # narrower layers give the logits, and are too small to matter
_PRODUCT = "com.microsoft::DynamicQuantizeMatMul"


def _to_int8(weight: Tensor) -> tuple[Tensor, Tensor]:
    scale = weight.detach().abs().amax(1).clamp(min=1e-12) / 127
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    """Stands for a Linear in an ONNX graph; torch itself does not compute it."""

    def __init__(self, linear: nn.Linear, by_token: bool) -> None:
        super().__init__()
        weight, scale = _to_int8(linear.weight)
        self.columns, self.scale = nn.Buffer(weight.T.contiguous()), nn.Buffer(scale)
        self.bias, self.by_token = nn.Buffer(linear.bias.detach()), by_token

    def forward(self, x: Tensor) -> Tensor:
        if not self.by_token:
            return self._product(x, None, self.bias)
        size = (x.amax(-1, keepdim=True) - x.amin(-1, keepdim=True)).clamp(min=1e-3)
        return self._product(x * size.reciprocal()) * size + self.bias

    def _product(self, x: Tensor, *zero_and_bias: Tensor | None) -> Tensor:
        inputs, shape = (x, self.columns, self.scale, *zero_and_bias), (*x.shape[:-1], len(self.scale))
        return torch.onnx.ops.symbolic(_PRODUCT, inputs, dtype=x.dtype, shape=shape, version=1)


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
            # In the encoder's feed-forward blocks a few tokens are huge, and one scale for all would blur the rest.
            by_token = name.startswith("tokens.encoder.") and module.in_features != module.out_features
            network.set_submodule(name, Int8Linear(module, by_token))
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
