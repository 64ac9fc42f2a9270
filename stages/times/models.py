"""The fitted classifiers that ship with the package."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from kb.logistic import Logistic

STATED = Path(__file__).with_name("stated.json")
SHARED = tuple(Path(__file__).with_name(f"shared_{unit}.json") for unit in ("year", "month", "day"))
BACKGROUND = Path(__file__).with_name("background.json")


class Models(Struct, frozen=True):
    """Each answers one question."""

    stated: Logistic  # does this reading date this mention?
    shared: tuple[Logistic, ...]  # is the event in this date's year, month, day?
    background: Logistic  # does this fact have the event's date?


@cache
def shipped_models() -> Models:
    """The models beside this file."""
    return Models(Logistic.read(STATED), tuple(Logistic.read(path) for path in SHARED), Logistic.read(BACKGROUND))
