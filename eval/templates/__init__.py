"""Template data, where an event is a table row with no trigger: MUC-4 and ChFinAnn, and their measures."""

from eval.templates.muc4 import score_ceaf_ree
from eval.templates.records import RecordScores, score_records

__all__ = ["RecordScores", "score_ceaf_ree", "score_records"]
