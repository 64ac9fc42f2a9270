"""Sending texts to wherever the user asked for them to be extracted."""

from collections.abc import Generator, Iterator
from itertools import chain

from pipeline.extraction.settings import Compute, choose_device
from pipeline.extraction.worker import Outcome, Text
from stages.extraction.model import Model


def extract_texts(texts: Iterator[Text], model: Model, compute: Compute) -> Generator[list[Outcome], None, None]:
    """Batches of outcomes, in any order. With no text, nothing heavy is loaded."""
    if (first := next(texts, None)) is None:
        return
    texts = chain([first], texts)
    if compute.ray:
        from pipeline.extraction.cluster import on_ray

        yield from on_ray(texts, model, compute.ray, compute.device, compute.workers)
        return
    from pipeline.extraction.local import on_cpu, on_gpu

    yield from (on_gpu if choose_device(compute.device) == "cuda" else on_cpu)(texts, model, compute.workers)
