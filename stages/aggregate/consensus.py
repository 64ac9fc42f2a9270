"""A group of accounts, and what most of them say, without any one's slips."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from stages.aggregate.outlines import NOTHING, UNDATED, Outline, Wording, wording

SAMPLE = 24  # accounts that speak for a group
SHARE = 4  # a filler needs one voice for every four that the commonest in its role has


class Group:
    """Accounts that are taken to be of one event."""

    __slots__ = ("members", "modality", "origins", "passages", "spoken_for", "whole")

    def __init__(self, members: list[Outline]) -> None:
        self.members = members
        self.passages = {member.passage() for member in members}
        self.origins = {member.account.origin for member in members}
        self.confer()

    def take_in(self, other: "Group") -> None:
        """The consensus is renewed whenever the group has grown by half."""
        self.members += other.members
        self.passages |= other.passages
        self.origins |= other.origins
        if 2 * len(self.members) >= 3 * self.spoken_for:
            self.confer()

    def standing(self) -> tuple[bool, bool, int, int, int, int]:
        """Facts come before plans, dated before undated, then the most reported, most exactly dated and fullest."""
        whole = self.whole
        is_fact, is_dated = self.modality == "actual", whole.vagueness != UNDATED
        return not is_fact, not is_dated, -len(self.origins), whole.vagueness, -whole.fullness(), whole.number

    def confer(self) -> None:
        """Renew the consensus."""
        self.members.sort(key=lambda member: member.number)
        self.whole = _consensus([one for one in self.members if one.account.modality == "actual"] or self.members)
        self.modality, self.spoken_for = self.whole.account.modality, len(self.members)


def _consensus(members: Sequence[Outline]) -> Outline:
    """One outline for them all, as if published with the first."""
    if len(members) == 1:
        return members[0]
    days = Counter(member.days for member in members)
    dated = min(members, key=lambda member: (member.vagueness == UNDATED, -days[member.days] / (1 + member.vagueness)))
    members = members[:: len(members) // SAMPLE + 1]
    actors = _agreed([member.actors for member in members])
    everyone = NOTHING.union(*actors.values())
    return replace(
        dated,
        number=members[0].number,
        account=members[0].account,
        published=members[0].published,
        actors=actors,
        places=_agreed([member.places for member in members]),
        words=_agreed([member.words for member in members]),
        everyone=everyone,
        people={person for member in members for person in member.people if person in everyone},
        company=_common([member.company for member in members]),
        wording=Wording(*map(_common, zip(*map(wording, members), strict=True))),
    )


def _agreed(tables: Sequence[dict[str, frozenset[str]]]) -> dict[str, frozenset[str]]:
    roles = dict.fromkeys(role for table in tables for role in table)
    return {role: _common([table[role] for table in tables if role in table]) for role in roles}


def _common(voices: Sequence[frozenset[str]]) -> frozenset[str]:
    counts = Counter(key for voice in voices for key in voice)
    most = max(counts.values(), default=0)
    return frozenset([key for key, count in counts.items() if SHARE * count > most])
