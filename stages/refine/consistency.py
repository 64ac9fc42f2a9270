"""Letting the confident readings of a story correct, or drop, the weak ones that stand against them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kb.accounts import Account, Cast, Filler, Reading, has_timeline
from kb.schema import Schema

WEAK, CONFIDENT = 0.6, 0.8
WITNESSES = 2  # independent texts that it takes to overrule a weak reading


class _Story:
    """The texts that confidently give each reading."""

    def __init__(self, accounts: Sequence[Account], cast: Cast) -> None:
        self.roles: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.types: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.filled: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.naming: dict[str, set[str]] = defaultdict(set)
        for account in {account.document.id: account for account in accounts}.values():
            for entity in cast.named[account.document.id].values():
                self.naming[entity.id].add(account.origin)
        for account in accounts:
            for reading in account.readings:
                for filler in reading.fillers:
                    if filler.entity and has_timeline(filler.entity) and _confidence(reading, filler) >= CONFIDENT:
                        self.roles[filler.entity.id, account.type][filler.role].add(account.origin)
                        self.types[filler.entity.id, _trigger(account, reading)][account.type].add(account.origin)
                        self.filled[account.type, filler.role].add(account.origin)

    def correct_type(self, account: Account, schema: Schema) -> None:
        """Take the type that others give to the same word about the same person, with the role that they give."""
        if len(account.readings) > 1 or (reading := account.readings[0]).mention.confidence >= WEAK:
            return
        for filler in reading.fillers:
            key = filler.entity.id if filler.entity else "", _trigger(account, reading)
            if key[1] and (better := _consensus(self.types.get(key, {}), account.type)) and better in schema.types:
                account.type, roles = better, self.roles[key[0], better]
                filler.role = max(roles, key=lambda role: len(roles[role]))
                reading.fillers = [other for other in reading.fillers if other.role in schema.roles(better)]
                return

    def correct_fillers(self, account: Account) -> None:
        """Move a weak filler to the role that others give it. Drop one whom others name, but never in this event."""
        for reading in account.readings:
            kept = []
            for filler in reading.fillers:
                if filler.entity and has_timeline(filler.entity) and _confidence(reading, filler) < WEAK:
                    if roles := self.roles.get((filler.entity.id, account.type)):
                        filler.role = _consensus(roles, filler.role) or filler.role
                    elif self._is_passed_over(filler.entity.id, filler.role, account):
                        continue
                kept.append(filler)
            reading.fillers = kept

    def _is_passed_over(self, entity: str, role: str, account: Account) -> bool:
        witnesses = self.filled.get((account.type, role), set()) & self.naming[entity]
        return len(witnesses - {account.origin}) >= WITNESSES


def make_consistent(accounts: Sequence[Account], stories: Mapping[str, str], cast: Cast, schema: Schema) -> None:
    """Correct the accounts in place, story by story."""
    told: dict[str, list[Account]] = defaultdict(list)
    for account in accounts:
        told[stories[account.document.id]].append(account)
    for group in told.values():
        if len({account.origin for account in group}) > WITNESSES:
            story = _Story(group, cast)
            for account in group:
                story.correct_type(account, schema)
                story.correct_fillers(account)


def _consensus(votes: Mapping[str, set[str]], own: str) -> str | None:
    """The one other reading that enough texts agree on, if none gives `own`."""
    if len(votes) != 1 or own in votes:
        return None
    return next((reading for reading, origins in votes.items() if len(origins) >= WITNESSES), None)


def _confidence(reading: Reading, filler: Filler) -> float:
    return reading.mention.confidence * filler.argument.confidence


def _trigger(account: Account, reading: Reading) -> str:
    span = reading.mention.trigger
    return account.document.text[span[0] : span[1]].lower() if span else ""
