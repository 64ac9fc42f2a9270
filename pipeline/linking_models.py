"""The small learned models of aggregation and refinement."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kb.logistic import Logistic
from stages.aggregate import COREFERENCE_MODEL, RECALLING_MODEL, SPLITTING_MODEL
from stages.refine import CONFIDENCE_MODEL

_PATHS = (SPLITTING_MODEL, COREFERENCE_MODEL, RECALLING_MODEL, CONFIDENCE_MODEL)


@dataclass(frozen=True)
class Models:
    """Are two mentions in an article one event? Are two accounts? Which event is recalled? Is this part right?"""

    splitting: Logistic
    coreference: Logistic
    recalling: Logistic
    confidence: Logistic

    def by_path(self) -> dict[Path, Logistic]:
        """Where each is shipped."""
        return dict(zip(_PATHS, (self.splitting, self.coreference, self.recalling, self.confidence), strict=True))


@cache
def shipped_models() -> Models:
    """Those that `newstrail refit` last wrote."""
    return Models(*map(Logistic.read, _PATHS))
