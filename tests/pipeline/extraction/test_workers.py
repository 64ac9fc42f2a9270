"""Every way of spreading the work gives the same extractions."""

from importlib.util import find_spec
from pathlib import Path

import pytest
from msgspec.structs import replace

from benchmarks.ray_cluster import local_cluster
from pipeline import runner
from pipeline.extraction.local import on_cpu, on_gpu
from pipeline.extraction.settings import Compute
from pipeline.observer import Observer
from pipeline.readers import read_news
from stages.extraction.model import open_model

ROOT = Path(__file__).parents[3]
ARTICLES = list(read_news([ROOT / "examples/news"]))


def test_the_processes_that_feed_a_gpu_give_what_threads_give():
    texts = [(bytes([number]), article.text) for number, article in enumerate(ARTICLES[:6])]
    by_threads = sorted(outcome for batch in on_cpu(texts, open_model(), 2) for outcome in batch)
    by_processes = sorted(outcome for batch in on_gpu(texts, open_model(), 1, device="cpu") for outcome in batch)
    assert by_processes == by_threads
    assert len(by_threads) == 6


@pytest.fixture
def cluster():
    if not find_spec("ray"):
        pytest.skip("the `ray` extra is not installed")
    with local_cluster(cpus=2) as address:
        yield address


def test_ray_gives_the_local_timelines_though_a_worker_is_killed(tmp_path, cluster):
    import psutil

    killed = []

    class Killer(Observer):
        def progress(self, task, done=0, total=None):
            if task == "Extracting" and not killed:
                workers = [p for p in psutil.Process().children(recursive=True) if "_Worker" in " ".join(p.cmdline())]
                workers[0].kill()
                killed.append(done)

    articles = [replace(a, id=f"{a.id}-{n}", text=f"{a.text}\n\nEdition {n}.") for n in range(8) for a in ARTICLES]
    local = runner.run(articles, tmp_path / "local", Compute(device="cpu"), (), Observer())
    spread = runner.run(articles, tmp_path / "ray", Compute(ray=cluster), (), Killer())
    assert killed[0] < len(articles)
    assert (spread.timelines, spread.intake.extracted) == (local.timelines, len(articles))
