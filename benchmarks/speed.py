"""The whole `run`, side by side with the bare encoder and with a names-only baseline, on the same articles.

python -m benchmarks.speed NEWS [--articles 2000] [--ray] [--device cuda]
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import loky

from benchmarks.ray_cluster import local_cluster
from benchmarks.timing import NEWSTRAIL, cost_of
from kb.records import Article
from pipeline.extraction.worker import load_extractor
from pipeline.readers import read_news
from stages.extraction.model import open_model
from stages.extraction.sentences import split_sentences
from stages.extraction.tokens import tokenize

BASELINE = "dslim/bert-base-NER"
BASELINE_ARTICLES = 40  # it is too slow for more, and is compared by tokens a second


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _all(pool: ThreadPoolExecutor, step: Callable[[int], object], count: int) -> None:
    list(pool.map(step, range(count)))


def baseline_seconds(texts: Sequence[str], device: str) -> float:
    """Without its loading, which favours it."""
    from transformers import pipeline

    finder = pipeline("token-classification", BASELINE, aggregation_strategy="simple", stride=0, device=device)
    finder(texts[0])
    return seconds_of(lambda: finder(list(texts)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("--articles", type=int, default=2000)
    parser.add_argument("--device", default="cpu", choices=("cpu", "cuda"))
    parser.add_argument("--ray", action="store_true", help="also time a Ray cluster on this machine")
    arguments = parser.parse_args()
    articles = [item for item in read_news([arguments.news]) if isinstance(item, Article)]
    articles = random.Random(0).sample(articles, min(arguments.articles, len(articles)))
    texts, model = [article.text for article in articles], open_model()
    extractor, sentences = load_extractor(model, "cpu"), [split_sentences(text) for text in texts]
    window = model.config.architecture.window
    tokens = [tokenize(text, spans, model.tokenizer, window) for text, spans in zip(texts, sentences, strict=True)]
    total, quarter = sum(map(len, tokens)), max(1, len(texts) // 4)
    print(f"{len(texts):,} articles, {total:,} tokens, {loky.cpu_count()} cores")

    rates = {}
    with ThreadPoolExecutor(loky.cpu_count()) as pool:
        some = sum(map(len, tokens[:quarter]))
        steps: dict[str, Callable[[int], object]] = {
            "bare int8 encoder": lambda n: len(extractor.runtime.read_tokens([tokens[n]])),
            "extractor": lambda n: extractor.extract([texts[n]], [sentences[n]]),
        }
        for name, step in steps.items():
            rates[name] = some / seconds_of(partial(_all, pool, step, quarter))
    with TemporaryDirectory() as folder:
        news = Path(folder, "news.jsonl")
        news.write_text("".join(json.dumps({"id": a.id, "date": a.date, "text": a.text}) + "\n" for a in articles))
        command = (*NEWSTRAIL, "run", news, "--device", arguments.device, "--out")
        cost = cost_of(*command, Path(folder, "out"))
        print(f"run: {cost}, {len(texts) / cost.seconds:.1f} articles a second")
        rates["run, from start to exit"] = total / cost.seconds
        if arguments.ray:
            with local_cluster(loky.cpu_count()) as address:
                rates["run --ray"] = total / cost_of(*command, Path(folder, "ray"), "--ray", address).seconds
    few = slice(BASELINE_ARTICLES)
    rates[BASELINE] = sum(map(len, tokens[few])) / baseline_seconds(texts[few], arguments.device)
    for name, rate in rates.items():
        print(f"{name:28} {rate:8,.0f} tokens a second; run is {total / cost.seconds / rate:.2f} times that")


if __name__ == "__main__":
    main()
