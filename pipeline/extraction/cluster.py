"""Extraction on Ray Data. Workers only compute; the outcomes come back to the one process that writes."""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from kb.errors import NewstrailError
from pipeline.extraction.settings import Device
from pipeline.extraction.worker import Outcome, Text, extract_batch, load_extractor
from stages.extraction.model import CONFIG, SCHEMA, Model, open_model

_TEXTS_IN_A_DATASET = 100_000  # bounds this process's memory
_CPU_BATCH, _GPU_BATCH = 16, 256
_WORKERS_ON_A_GPU = 4


class _Worker:
    """One Ray actor. The model comes through the object store, so the machines need share no disk."""

    def __init__(self, model: dict[str, Any], device: str) -> None:
        import ray

        self.folder = tempfile.TemporaryDirectory(prefix="newstrail-model-")
        for name, content in ray.get(model["files"]).items():
            Path(self.folder.name, name).write_bytes(content)
        self.extractor = load_extractor(open_model(Path(self.folder.name)), device)

    def __call__(self, table: Any) -> Any:
        batch = list(zip(table["key"].to_pylist(), table["text"].to_pylist(), strict=True))
        return table.from_pylist([outcome._asdict() for outcome in extract_batch(self.extractor, batch)])


def on_ray(
    texts: Iterable[Text], model: Model, address: str, device: Device, workers: int | None
) -> Iterator[list[Outcome]]:
    """Outcomes from a running cluster. Ray gives a dead worker's batches to another."""
    if address == "local":  # Ray would start a cluster, which makes outside requests
        raise NewstrailError("--ray local: give a running cluster's address; without --ray, all cores here are used")
    try:
        import pyarrow
        import ray.data
    except ImportError as error:
        raise NewstrailError("--ray needs the `ray` extra: install newstrail[ray] here and on the cluster") from error
    try:
        connection = ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, RuntimeError, ValueError) as error:
        raise NewstrailError(f"--ray {address}: no Ray cluster answers there: {error}") from error
    with connection:
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        ray.data.DataContext.get_current().enable_progress_bars = False
        cpus, gpus = (ray.cluster_resources().get(resource, 0) for resource in ("CPU", "GPU"))
        if device == "cuda" and not gpus:
            raise NewstrailError(f"--device cuda: the cluster at {address} has no GPU")
        on_cards = bool(gpus) and device != "cpu"
        size = _GPU_BATCH if on_cards else _CPU_BATCH
        most = workers or max(1, int(min(cpus, gpus * _WORKERS_ON_A_GPU) if on_cards else cpus))
        paths = (model.folder / name for name in (CONFIG, SCHEMA, *model.config.files))
        files = ray.put({path.name: path.read_bytes() for path in paths if path.exists()})
        texts = iter(texts)
        while chunk := list(islice(texts, _TEXTS_IN_A_DATASET)):
            rows = [{"key": key, "text": text} for key, text in chunk]
            batches = [pyarrow.Table.from_pylist(rows[first : first + size]) for first in range(0, len(rows), size)]
            outcomes = ray.data.from_arrow(batches).map_batches(
                _Worker,
                fn_constructor_args=({"files": files}, "cuda" if on_cards else "cpu"),
                compute=ray.data.ActorPoolStrategy(min_size=1, initial_size=min(most, len(batches)), max_size=most),
                batch_size=None,
                batch_format="pyarrow",
                num_cpus=1,
                num_gpus=1 / _WORKERS_ON_A_GPU if on_cards else 0,
            )
            for done in outcomes.iter_batches(batch_size=None, batch_format="pyarrow"):
                yield [Outcome(**row) for row in done.to_pylist()]
