"""Scoring a model in training on dev articles, and choosing its cut-offs."""

from collections.abc import Sequence
from itertools import product
from statistics import fmean

from msgspec.structs import replace

from eval.extraction import score_extractions
from eval.templates import score_ceaf_ree
from kb.records import Document
from stages.extraction.config import Cutoffs
from stages.extraction.decoding import confident
from stages.extraction.torch_model import TorchModel

_CUTOFFS = [Cutoffs(*pair) for pair in product((0.3, 0.5, 0.6, 0.7, 0.8, 0.9), (0.3, 0.5, 0.7))]
_AT_ONCE = 64


def judge(model: TorchModel, dev: Sequence[Document]) -> tuple[float, Cutoffs]:
    """The best F1 over the cut-offs: CEAF-REE for templates, else the mean of triggers, arguments, people and times."""
    extractor, predicted = model.extractor(), []
    for start in range(0, len(dev), _AT_ONCE):
        batch = dev[start : start + _AT_ONCE]
        found = extractor.extract([d.text for d in batch], [d.sentences for d in batch])
        predicted += [replace(d, entities=one.entities, events=one.events) for d, one in zip(batch, found, strict=True)]
    has_triggers = model.config.architecture.anchored

    def f1(cutoffs: Cutoffs) -> float:
        kept = [replace(document, events=confident(document.events, cutoffs)) for document in predicted]
        if not has_triggers:
            return score_ceaf_ree(dev, kept).f1
        scores = score_extractions(dev, kept)
        measured = [scores[name] for name in ("triggers", "arguments", "people", "times")]
        return fmean([score.f1 for score in measured if score.wanted] or [0.0])

    return max(((f1(cutoffs), cutoffs) for cutoffs in _CUTOFFS), key=lambda scored: scored[0])
