"""The ablation of Ji et al. (2009): the same extractions, with the later stages switched on one by one."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from eval.report import Report, ablation_report
from eval.timelines.centroids import ReportOrder
from eval.timelines.key import Key
from eval.timelines.measures import Evaluation, evaluate
from eval.timelines.reading import Matching
from kb.background import Background
from kb.records import Document
from kb.schema import Schema
from kb.timelines import Timelines
from pipeline.linking import Steps, build_timelines

_SINGLE_DOCUMENT = Steps(aggregate=False, refine=False, discover_times=False)
_ADDED = {
    "+ aggregation": Steps(refine=False, discover_times=False),
    "+ refinement": Steps(discover_times=False),
    "+ time discovery": Steps(),
}


def run_ablation(
    documents: Sequence[Document],
    schema: Schema,
    key: Key,
    top: int,
    matching: Matching = "evidence",
    background: Sequence[Background] = (),
) -> Report:
    """Score each method, and each way of ranking. A user's corrections play no part."""

    def link(steps: Steps, background: Sequence[Background] = ()) -> Timelines:
        return build_timelines(documents, schema, background=background, steps=steps).timelines

    def score(timelines: Timelines) -> Evaluation:
        return evaluate(timelines, key, top, matching)

    single = link(_SINGLE_DOCUMENT)
    methods = {"report order": score(in_report_order(single)), "single document": score(single)}
    methods |= {name: score(link(steps)) for name, steps in _ADDED.items()}
    if background:
        methods["+ background"] = score(link(Steps(), background))
    plain_sum = score(link(replace(Steps(), pagerank=False), background))
    return ablation_report(methods, plain_sum, {"top": top, "matching": matching})


def in_report_order(timelines: Timelines) -> Timelines:
    """The paper's baseline: each timeline's events in the order in which they were first reported."""
    order = ReportOrder(timelines)
    places = {event.id: order.of(event) for event in timelines.events}
    chains = [structs.replace(one, events=sorted(one.events, key=places.__getitem__)) for one in timelines.timelines]
    return structs.replace(timelines, timelines=chains)
