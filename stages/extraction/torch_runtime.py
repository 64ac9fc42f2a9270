"""The network in torch: batched, for CUDA and for training."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from stages.extraction.layers import rows
from stages.extraction.layout import Array, DocumentLayout, EventLayout, WindowLayout, lay_out_windows
from stages.extraction.network import Network
from stages.extraction.tokens import Floats, Ints, Tokens

Layout = TypeVar("Layout", WindowLayout, DocumentLayout, EventLayout)

_LENGTH_MULTIPLE = 8


def on_device(layout: Layout, device: torch.device) -> Layout:
    """A layout's arrays as tensors, each with memory of its own."""
    return type(layout)(*(torch.tensor(array).to(device, non_blocking=True) for array in layout))


class TorchRuntime:
    """Runs a network on the device that holds it."""

    def __init__(self, network: Network, marks: tuple[int, int, int]) -> None:
        self.network, self.marks = network, marks
        self.device = next(network.parameters()).device
        on_card = self.device.type == "cuda"
        self.passages_at_once = 64 if on_card else 4
        # A card gains from large groups; a CPU loses to their padding.
        self.tokens_at_once = 65536 if on_card else 1024

    def tensor(self, array: Array) -> Tensor:
        """An array, on the device."""
        return torch.from_numpy(np.ascontiguousarray(array)).to(self.device, non_blocking=True)

    def place(self, layout: Layout) -> Layout:
        """A layout, on the device."""
        return on_device(layout, self.device)

    def encode(self, articles: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
        """States and logits of all tokens in order. Windows go through the encoder in groups of like length."""
        windows = [(a.ids[start:end], a.capital[start:end]) for a in articles for start, end in a.windows]
        waiting = sorted(range(len(windows)), key=lambda number: -len(windows[number][0]))
        outputs, first_row, done = [], {}, 0
        while waiting:
            count = max(1, self.tokens_at_once // (len(windows[waiting[0]][0]) + 2))
            group, waiting = waiting[:count], waiting[count:]
            layout = lay_out_windows([windows[number] for number in group], self.marks, _LENGTH_MULTIPLE)
            outputs.append([part.flatten(0, 1) for part in self.network.tokens(self.place(layout))])
            first_row.update({number: done + row * layout.ids.shape[1] + 1 for row, number in enumerate(group)})
            done += layout.ids.size
        index = self.tensor(np.concatenate([first_row[n] + np.arange(len(ids)) for n, (ids, _) in enumerate(windows)]))
        states, logits = (rows(torch.cat(parts), index) for parts in zip(*outputs, strict=True))
        return states, logits

    def read_tokens(self, articles: Sequence[Tokens]) -> tuple[Tensor, Floats]:
        with self._inferring():
            states, logits = self.encode(articles)
        return states, _fetch(logits)[0]

    def read_documents(self, states: Tensor, tokens: Ints, layout: DocumentLayout) -> tuple[Array, Floats, Floats]:
        with self._inferring():
            states = rows(states, self.tensor(tokens))
            candidates, sentences, *logits = self.network.document(states, self.place(layout))
        type_logits, link_logits = _fetch(*logits)
        return (states, candidates, sentences), type_logits, link_logits

    def read_events(self, memory: Array, layout: EventLayout) -> Sequence[Floats]:
        with self._inferring():
            return _fetch(*self.network.events(*memory, self.place(layout)))

    @contextmanager
    def _inferring(self) -> Iterator[None]:
        with torch.inference_mode(), torch.autocast(self.device.type, torch.float16, self.device.type == "cuda"):
            try:
                yield
            except torch.OutOfMemoryError as error:
                raise MemoryError("the GPU is out of memory") from error


def _fetch(*tensors: Tensor) -> list[Floats]:
    """Several tensors as arrays, in one transfer."""
    joined = torch.cat([tensor.flatten().float() for tensor in tensors]).cpu()
    parts = joined.split([tensor.numel() for tensor in tensors])
    return [part.view(tensor.shape).numpy() for part, tensor in zip(parts, tensors, strict=True)]
