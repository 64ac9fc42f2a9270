"""The small learned models of aggregation and refinement."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kb.logistic import Logistic
from stages.aggregate import COREFERENCE_MODEL, SPLITTING_MODEL
from stages.refine import CONFIDENCE_MODEL


@dataclass(frozen=True)
class Models:
    """Are two mentions in an article one event? Are two accounts? Is this participant right?"""

    splitting: Logistic
    coreference: Logistic
    confidence: Logistic

    def by_path(self) -> dict[Path, Logistic]:
        """Where each is shipped."""
        return {SPLITTING_MODEL: self.splitting, COREFERENCE_MODEL: self.coreference, CONFIDENCE_MODEL: self.confidence}


@cache
def shipped_models() -> Models:
    """Those that `newstrail refit` last wrote."""
    return Models(*map(Logistic.read, (SPLITTING_MODEL, COREFERENCE_MODEL, CONFIDENCE_MODEL)))
