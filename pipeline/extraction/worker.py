"""What every worker does, wherever it runs: texts in, stored extractions out."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from kb.teasers import blank_teasers
from stages.extraction.extractor import Extractor
from stages.extraction.model import Model, marks_of
from stages.extraction.sentences import split_sentences

Text = tuple[bytes, str]  # its key, and itself


class Outcome(NamedTuple):
    """One text's Extraction as JSON, or else why there is none."""

    key: bytes
    json: bytes = b""
    failure: str = ""


def load_extractor(model: Model, device: str) -> Extractor:
    """At 8 bits in ONNX Runtime on a CPU; at 16 in torch on a GPU."""
    if device == "cpu":
        from stages.extraction.onnx_runtime import OnnxRuntime

        runtime = OnnxRuntime(model.folder, marks_of(model.tokenizer, model.config))
        return Extractor(runtime, model.tokenizer, model.config.architecture, model.inventory)
    from stages.extraction.torch_model import TorchModel

    return TorchModel.load(model, device).extractor()


def extract_batch(extractor: Extractor, batch: Sequence[Text]) -> list[Outcome]:
    """A batch that fails, for lack of memory or by one bad text, is halved and tried again."""
    texts = [blank_teasers(text) for _, text in batch]
    sentences = list(map(split_sentences, texts))
    try:
        found = extractor.extract(texts, sentences)
    except Exception as error:
        if len(batch) == 1:
            return [Outcome(batch[0][0], failure=f"the extractor failed on it: {type(error).__name__}: {error}")]
    else:
        return [Outcome(key, msgspec.json.encode(one)) for (key, _), one in zip(batch, found, strict=True)]
    half = len(batch) // 2  # out here, the failed try's tensors are free
    return extract_batch(extractor, batch[:half]) + extract_batch(extractor, batch[half:])
