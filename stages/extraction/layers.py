"""Pre-norm transformer layers, built from plain Linear modules so that all of them can be stored at 8 bits."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


def rows(table: Tensor, index: Tensor) -> Tensor:
    """table [T, D] at index [...] -> [..., D]. On a CPU its backward pass is far quicker than that of indexing."""
    return table.index_select(0, index.flatten()).view(*index.shape, table.shape[1])


def add_features(x: Tensor, tables: nn.ModuleList, features: Tensor) -> Tensor:
    """x [..., D] plus an embedding of each of features [..., F], one table a feature, at the precision of x."""
    for table, feature in zip(tables.parameters(), features.unbind(-1), strict=True):
        x = x + rows(table.to(x.dtype), feature)
    return x


def small_embedding(count: int, width: int, scale: float) -> nn.Embedding:
    """A table that starts too small to drown what it is added to."""
    table = nn.Embedding(count, width)
    nn.init.normal_(table.weight, std=scale)
    return table


class Attention(nn.Module):
    """Multi-head attention to the input itself, or to a memory."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width)
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))

    def forward(self, x: Tensor, mask: Tensor | None, memory: Tensor | None = None) -> Tensor:
        """x [B, X, D], memory [B, M, D], mask [B, X or 1, M] -> [B, X, D]"""
        x = self.norm(x)
        source = x if memory is None else memory
        query, key, value = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for part in (self.query(x), self.key(source), self.value(source))
        )
        scores = query * query.shape[-1] ** -0.5 @ key.transpose(2, 3)
        if mask is not None:
            scores = scores + torch.where(mask, 0.0, -1e4)[:, None].to(scores.dtype)
        return self.out((scores.softmax(-1) @ value).transpose(1, 2).flatten(2))


class Layer(nn.Module):
    """Self-attention, attention to a memory if there is one, and a feed-forward block."""

    def __init__(self, width: int, heads: int, reads_memory: bool) -> None:
        super().__init__()
        self.to_self = Attention(width, heads)
        self.to_memory = Attention(width, heads) if reads_memory else None
        self.norm, self.up, self.down = nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.Linear(2 * width, width)
        self.dropout = nn.Dropout(0.0)

    def forward(self, x: Tensor, mask: Tensor | None, memory: Tensor | None, memory_mask: Tensor | None) -> Tensor:
        x = x + self.dropout(self.to_self(x, mask))
        if self.to_memory is not None:
            x = x + self.dropout(self.to_memory(x, memory_mask, memory))
        return x + self.dropout(self.down(F.gelu(self.up(self.norm(x)))))


class Transformer(nn.Module):
    """A stack of layers with a closing norm."""

    def __init__(self, layers: int, width: int, heads: int, reads_memory: bool = False) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(width, heads, reads_memory) for _ in range(layers))
        self.norm = nn.LayerNorm(width)

    def forward(
        self, x: Tensor, mask: Tensor | None, memory: Tensor | None = None, memory_mask: Tensor | None = None
    ) -> Tensor:
        """x [B, X, D], mask [B, X or 1, X], memory [B, M, D], memory_mask [B, 1, M] -> [B, X, D]"""
        for layer in self.layers:
            x = layer(x, mask, memory, memory_mask)
        return self.norm(x)
