"""Extraction on this machine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, as_completed, wait
from functools import cache, partial
from itertools import islice
from pathlib import Path

import loky

from pipeline.extraction.worker import Outcome, Text, extract_batch, load_extractor
from stages.extraction.extractor import Extractor
from stages.extraction.model import Model, open_model
from stages.extraction.sentences import load_language

_CPU_BATCH, _GPU_BATCH = 4, 256
_MOST_GPU_FEEDERS = 8
_MEMORY_OF_A_FEEDER = 2 << 30


def on_cpu(texts: Iterable[Text], model: Model, workers: int | None) -> Iterator[list[Outcome]]:
    """A thread for each core. They share one model, and ONNX Runtime computes outside Python's lock."""
    workers = workers or loky.cpu_count()
    load_language()  # threads that import at once can deadlock
    pool = ThreadPoolExecutor(workers)
    try:
        yield from _spread(pool, partial(extract_batch, load_extractor(model, "cpu")), texts, _CPU_BATCH, workers)
    finally:
        pool.shutdown(cancel_futures=True)


def on_gpu(texts: Iterable[Text], model: Model, workers: int | None, device: str = "cuda") -> Iterator[list[Outcome]]:
    """Several processes feed the card, since tokenising and decoding in one could not keep it busy."""
    if not workers:
        import torch

        workers = max(1, min(loky.cpu_count(), _MOST_GPU_FEEDERS, torch.cuda.mem_get_info()[0] // _MEMORY_OF_A_FEEDER))
    pool = loky.ProcessPoolExecutor(workers, env={"OMP_NUM_THREADS": "1"})
    try:
        yield from _spread(pool, partial(_extract_in_process, model.folder, device), texts, _GPU_BATCH, workers)
    finally:
        pool.shutdown(kill_workers=True)


@cache
def _extractor_of_process(folder: Path, device: str) -> Extractor:
    return load_extractor(open_model(folder), device)


def _extract_in_process(folder: Path, device: str, batch: Sequence[Text]) -> list[Outcome]:
    return extract_batch(_extractor_of_process(folder, device), sorted(batch, key=lambda text: len(text[1])))


def _spread(
    pool: Executor, work: Callable[[list[Text]], list[Outcome]], texts: Iterable[Text], size: int, workers: int
) -> Iterator[list[Outcome]]:
    """Outcomes as they come, with only a few batches in flight."""
    texts = iter(texts)
    running: set[Future[list[Outcome]]] = set()
    while batch := list(islice(texts, size)):
        running.add(pool.submit(work, batch))
        done, running = wait(running, None if len(running) >= 3 * workers else 0, FIRST_COMPLETED)
        yield from (future.result() for future in done)
    yield from (future.result() for future in as_completed(running))
