"""Evaluations and ablations laid out as tables, JSON and an offline page."""

from eval.report.ablation import ablation_report
from eval.report.layout import Report, is_report
from eval.report.timelines import timelines_report

__all__ = ["Report", "ablation_report", "is_report", "timelines_report"]
