"""Writing a model folder. The ONNX graphs are traced from the torch network, and read the same weights file."""

import json
import logging
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnx
import torch
from safetensors.torch import save
from torch import Tensor, nn

from kb.schema import news_schema
from stages.extraction.config import PHRASE, Inventory
from stages.extraction.layout import lay_out_documents, lay_out_events, lay_out_windows
from stages.extraction.model import CONFIG, GRAPHS, SCHEMA, TOKENIZER, WEIGHTS, file_digest
from stages.extraction.proposals import Queries, gather_candidates
from stages.extraction.quantization import quantized
from stages.extraction.tokens import Tokens
from stages.extraction.torch_model import TorchModel
from stages.extraction.torch_runtime import on_device

_CPU = torch.device("cpu")


def save_model(model: TorchModel, folder: Path) -> None:
    """Write a model folder. The config comes last and holds the other files' checksums."""
    folder.mkdir(parents=True, exist_ok=True)
    network = quantized(model.network)
    network.tokens.encoder.set_attn_implementation("eager")  # traces to fewer steps
    (folder / WEIGHTS).write_bytes(save(network.state_dict()))
    model.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    if model.schema == news_schema():
        (folder / SCHEMA).unlink(missing_ok=True)
    else:
        (folder / SCHEMA).write_bytes(msgspec.toml.encode(model.schema))
    for file, (part, inputs) in zip(GRAPHS, _sample_inputs(model), strict=True):
        graph = _trace(network.get_submodule(part), inputs)
        _point_at_weights(graph, f"{part}.", folder / WEIGHTS)
        (folder / file).write_bytes(graph.SerializeToString())
    files = {name: file_digest(folder / name) for name in (TOKENIZER, WEIGHTS, *GRAPHS)}
    config = msgspec.structs.replace(model.config, files=files, labels=Inventory(model.schema).digest)
    (folder / CONFIG).write_bytes(msgspec.json.format(msgspec.json.encode(config)) + b"\n")


def _sample_inputs(model: TorchModel) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """One window and one passage, since on a CPU each runs alone. Only their shapes matter, and no two agree."""
    architecture, length = model.config.architecture, 23
    at, zeros = np.arange(length), np.zeros(length, dtype=np.int64)
    passage = Tokens("abcdefghijklmnopqrstuvwxyz", zeros, at, at + 1, at // 8, zeros, at >= 0, [(0, length)])
    candidates = gather_candidates({(n, n): n % (PHRASE + 1) for n in range(11)}, passage)
    documents = lay_out_documents([passage], [candidates])
    queries = Queries(zeros[:13], zeros[:13])
    events = lay_out_events(documents, [queries], Inventory(model.schema), architecture.anchored)
    windows = lay_out_windows([(zeros, zeros)], (0, 0, 0), 1)
    windows, documents, events = (on_device(windows, _CPU), on_device(documents, _CPU), on_device(events, _CPU))
    states = torch.zeros(1, length, model.network.tokens.width)
    yield "tokens", (windows._replace(mask=None),)
    yield "document", (states, documents)
    yield "events", (states, torch.zeros(1, 11, architecture.width), torch.zeros(1, 3, architecture.width), events)


def _trace(part: nn.Module, inputs: Sequence[Any]) -> onnx.ModelProto:
    def axes(given: Any) -> Any:
        if isinstance(given, Tensor):
            return {axis: torch.export.Dim.AUTO for axis, size in enumerate(given.shape) if size > 1}
        return given and type(given)(*map(axes, given))

    layout = inputs[-1]
    names = ["states", "candidates", "sentences"][: len(inputs) - 1]
    names += [name for name, value in layout._asdict().items() if value is not None]
    for talkative in ("torch.onnx", "onnxscript"):
        logging.getLogger(talkative).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        program = torch.onnx.export(
            part, tuple(inputs), input_names=names, dynamic_shapes=tuple(map(axes, inputs)), verbose=False
        )
    assert program is not None
    graph = program.model_proto
    for described in (graph.graph, *graph.graph.node, *graph.graph.input, *graph.graph.output, *graph.graph.value_info):
        described.ClearField("metadata_props")  # stack traces, with the paths of the machine that trained it
    return graph


def _point_at_weights(graph: onnx.ModelProto, prefix: str, weights: Path) -> None:
    with weights.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(size))
    for tensor in graph.graph.initializer:
        if (entry := header.get(prefix + tensor.name)) and entry["shape"] == list(tensor.dims):
            start, end = entry["data_offsets"]
            onnx.external_data_helper.set_external_data(tensor, weights.name, 8 + size + start, end - start)
            tensor.ClearField("raw_data")
