"""Link keyed collections with and without each stage, from their labels and from their extractions.

python -m benchmarks.linking_accuracy OUT --collections DIR DIR --extracted FILE FILE

Writes OUT/<collection>-<labelled|extracted>-<variant>.json for a scorer of timelines, and prints the calibration curve.
"""

import argparse
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

import msgspec

from eval.labelled import read_documents
from kb.accounts import has_timeline
from kb.corrections import Corrections
from kb.schema import news_schema
from pipeline.linking import Steps, build_timelines, read_accounts
from pipeline.linking_models import Models, shipped_models
from pipeline.refitting import Collection, is_right, read_collection
from stages import aggregate, refine

VARIANTS = {
    "full": Steps(),
    "sum": Steps(pagerank=False),
    "unrefined": Steps(refine=False),
    "unmerged": Steps(aggregate=False),
}
BANDS = (0.0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


def rated_facts(collection: Collection, models: Models) -> Iterator[tuple[float, bool]]:
    """The confidence in each person or organisation of each event, shown or not, and whether the labels agree."""
    schema, labels = news_schema(), {document.id: document for document in collection.labelled}
    accounts, cast, _ = read_accounts(collection.extracted, schema, Corrections(), Steps())
    accounts = aggregate.split_accounts(accounts, cast, schema, models.splitting)
    for group in aggregate.cluster(accounts, cast, schema, models.coreference, models.recalling):
        happening = aggregate.merge_accounts(group, cast)
        refine.calibrate(happening, cast, models.confidence)
        yield from ((p.confidence, is_right(p, happening, labels)) for p in happening.parts if has_timeline(p.entity))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--collections", type=Path, nargs="+", required=True)
    parser.add_argument("--extracted", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    schema = news_schema()
    extracted = [document for path in arguments.extracted for document in read_documents(path)]
    collections = {folder.name: read_collection(folder, extracted) for folder in arguments.collections}
    bands: dict[float, list[tuple[float, bool]]] = {band: [] for band in BANDS}
    for name, collection in collections.items():
        for source, documents in (("labelled", collection.labelled), ("extracted", collection.extracted)):
            for variant, steps in VARIANTS.items():
                timelines = build_timelines(documents, schema, steps=steps).timelines
                (arguments.out / f"{name}-{source}-{variant}.json").write_bytes(msgspec.json.encode(timelines))
        for fact in rated_facts(collection, shipped_models()):
            bands[BANDS[bisect_right(BANDS, fact[0]) - 1]].append(fact)
    print("from  facts  mean confidence  right")
    for band, facts in bands.items():
        if facts:
            confidence, right = (sum(column) / len(facts) for column in zip(*facts, strict=True))
            print(f"{band:4.2f}  {len(facts):5}  {confidence:15.2f}  {right:5.2f}")


if __name__ == "__main__":
    main()
