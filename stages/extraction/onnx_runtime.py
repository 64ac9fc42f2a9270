"""The network at 8 bits in ONNX Runtime: the CPU path.

Activations are scaled by their own range, so every window and passage runs alone. An article's result then
cannot depend on its batch. Each call uses one core, and callers run one thread a core.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnx.parser
import onnxruntime

from stages.extraction.layout import Array, DocumentLayout, EventLayout, lay_out_windows
from stages.extraction.model import GRAPHS
from stages.extraction.tokens import Floats, Ints, Tokens

_CPU = ["CPUExecutionProvider"]
_SLOWER_FUSED = ["SkipLayerNormFusion"]  # its kernel alone would take a quarter of the encoder's time
_PROBE = """<ir_version: 8, opset_import: ["": 17]>
probe (uint8[16, 16] a, int8[16, 16] b) => (int32[16, 16] c) { c = MatMulInteger(a, b) }"""


@cache
def _products_saturate() -> bool:
    """Whether this processor clips sums of 8-bit products, as x86 without VNNI does. The safe kernel is slower."""
    session = onnxruntime.InferenceSession(onnx.parser.parse_model(_PROBE).SerializeToString(), providers=_CPU)
    (product,) = session.run(None, {"a": np.full((16, 16), 255, np.uint8), "b": np.full((16, 16), 127, np.int8)})
    return bool((product != 16 * 255 * 127).any())


class _Graph:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # no two inputs have the same shape
        options.log_severity_level = 3
        options.add_session_config_entry("session.x64quantprecision", "1" if _products_saturate() else "0")
        self.session = onnxruntime.InferenceSession(path, options, _CPU, disabled_optimizers=_SLOWER_FUSED)
        self.names = [given.name for given in self.session.get_inputs()]

    def __call__(self, **inputs: Array) -> list[Floats]:
        return self.session.run(None, {name: inputs[name] for name in self.names})


class OnnxRuntime:
    """Runs a model folder's three graphs."""

    passages_at_once = 1

    def __init__(self, folder: Path, marks: tuple[int, int, int]) -> None:
        onnxruntime.disable_telemetry_events()
        self.marks = marks
        self.tokens, self.document, self.events = (_Graph(folder / name) for name in GRAPHS)

    def read_tokens(self, articles: Sequence[Tokens]) -> tuple[Floats, Floats]:
        outputs = [
            self.tokens(
                **lay_out_windows([(article.ids[start:end], article.capital[start:end])], self.marks, 1)._asdict()
            )
            for article in articles
            for start, end in article.windows
        ]
        states, logits = (np.concatenate([part[0, 1:-1] for part in parts]) for parts in zip(*outputs, strict=True))
        return states, logits

    def read_documents(self, states: Floats, tokens: Ints, layout: DocumentLayout) -> tuple[Array, Floats, Floats]:
        states = states[tokens]
        candidates, sentences, type_logits, link_logits = self.document(states=states, **layout._asdict())
        return {"states": states, "candidates": candidates, "sentences": sentences}, type_logits, link_logits

    def read_events(self, memory: Array, layout: EventLayout) -> Sequence[Floats]:
        return self.events(**memory, **layout._asdict())
