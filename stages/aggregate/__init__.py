"""Aggregation: which accounts report one event, and what they say together."""

from stages.aggregate.clustering import COREFERENCE_MODEL, cluster
from stages.aggregate.merging import merge_accounts
from stages.aggregate.recalling import RECALLING_MODEL
from stages.aggregate.splitting import SPLITTING_MODEL, split_accounts
from stages.aggregate.writing import date_claims, write_event

__all__ = [
    "COREFERENCE_MODEL",
    "RECALLING_MODEL",
    "SPLITTING_MODEL",
    "cluster",
    "date_claims",
    "merge_accounts",
    "split_accounts",
    "write_event",
]
