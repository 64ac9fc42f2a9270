"""The fitted classifiers that ship with the package."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from kb.logistic import Logistic

STATED = Path(__file__).with_name("stated.json")
SHARED = tuple(Path(__file__).with_name(f"shared_{unit}.json") for unit in ("year", "month", "day"))


class Models(Struct, frozen=True):
    """`stated`: does this reading date this mention? `shared`: is the event in this date's year, month, day?"""

    stated: Logistic
    shared: tuple[Logistic, ...]


@cache
def shipped_models() -> Models:
    """The models beside this file."""
    return Models(Logistic.read(STATED), tuple(Logistic.read(path) for path in SHARED))
