"""Aggregation: which accounts report one event, and what they say together."""

from stages.aggregate.clustering import cluster, coreference_model
from stages.aggregate.merging import merge_accounts
from stages.aggregate.writing import date_claims, write_event

__all__ = ["cluster", "coreference_model", "date_claims", "merge_accounts", "write_event"]
