"""Aggregation: which accounts report one event."""

from collections.abc import Sequence

from kb.accounts import Account, Cast, has_timeline
from kb.schema import Schema


def group_accounts(accounts: Sequence[Account], cast: Cast, schema: Schema) -> list[list[Account]]:
    """The accounts of each event, in the order given."""
    groups: dict[object, list[Account]] = {}
    for account in accounts:
        fillers = [filler for reading in account.readings for filler in reading.fillers]
        actors = frozenset((f.role, f.entity.id) for f in fillers if f.entity and has_timeline(f.entity))
        groups.setdefault((account.type, actors), []).append(account)
    return list(groups.values())
