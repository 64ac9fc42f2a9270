"""Choosing the measures that fit a labelled file, and laying them out."""

from collections.abc import Sequence
from typing import Any

from eval.extraction import MEASURES, score_by_type, score_extractions
from eval.tables import Table, figure, score_table
from eval.templates import RecordScores, score_ceaf_ree, score_records
from kb.records import Document


def summarise(
    gold: Sequence[Document], predicted: Sequence[Document], by_type: bool
) -> tuple[dict[str, Any], list[Table]]:
    """The figures, for JSON and as tables. Labels with triggers get the news measures, others the template ones."""
    if any(event.trigger for document in gold for event in document.events):
        return _news_summary(gold, predicted, by_type)
    return _template_summary(gold, predicted)


def _news_summary(
    gold: Sequence[Document], predicted: Sequence[Document], by_type: bool
) -> tuple[dict[str, Any], list[Table]]:
    scores = score_extractions(gold, predicted)
    figures: dict[str, Any] = {measure: score.figures() for measure, score in scores.items()}
    tables = [score_table("Extraction", scores)]
    if by_type:
        types = score_by_type(gold, predicted)
        figures["by_type"] = {name: {m: s.figures() for m, s in of_type.items()} for name, of_type in types.items()}
        shown = [measure for measure in MEASURES if measure not in ("names", "unreal", "records")]
        rows = [
            [
                name,
                *(figure(of_type[m].f1 if of_type[m].wanted else None) for m in shown),
                str(of_type["triggers"].wanted),
            ]
            for name, of_type in types.items()
        ]
        tables.append(Table("F1 by event type", ["", *shown, "labelled"], rows))
    return figures, tables


def _template_summary(gold: Sequence[Document], predicted: Sequence[Document]) -> tuple[dict[str, Any], list[Table]]:
    ceaf, groups = score_ceaf_ree(gold, predicted), score_records(gold, predicted)
    figures = {
        "ceaf_ree": ceaf.figures(),
        "records": {
            name: {
                **group.micro.figures(),
                "average_f1": round(group.average_f1, 1),
                "by_type": {event_type: score.figures() for event_type, score in group.by_type.items()},
            }
            for name, group in groups.items()
        },
    }
    overall = {"CEAF-REE": ceaf, **{f"records, {name}": group.micro for name, group in groups.items()}}
    rows = [[name, *(_type_f1(group, name) for group in groups.values())] for name in sorted(groups["all"].by_type)]
    rows.append(["average", *(figure(group.average_f1 if group.by_type else None) for group in groups.values())])
    return figures, [score_table("Templates", overall), Table("Record F1 by event type", ["", *groups], rows)]


def _type_f1(group: RecordScores, event_type: str) -> str:
    score = group.by_type.get(event_type)
    return figure(score.f1 if score and score.wanted else None)
