"""Refinement: related articles correct one article's reading, and every fact gets its chance of being right."""

from stages.refine.accusations import spare_the_accused
from stages.refine.candidacies import check_candidates
from stages.refine.confidence import CONFIDENCE_MODEL, calibrate, drop_unlikely
from stages.refine.consistency import make_consistent
from stages.refine.cues import heed_cues
from stages.refine.echoes import measure_echoes
from stages.refine.hearsay import drop_hearsay
from stages.refine.kinds import correct_kinds
from stages.refine.lists import complete_lists
from stages.refine.related import find_origins, find_stories
from stages.refine.sentencing import drop_premature_sentences
from stages.refine.survivors import drop_refuted_deaths

__all__ = [
    "CONFIDENCE_MODEL",
    "calibrate",
    "check_candidates",
    "complete_lists",
    "correct_kinds",
    "drop_hearsay",
    "drop_premature_sentences",
    "drop_refuted_deaths",
    "drop_unlikely",
    "find_origins",
    "find_stories",
    "heed_cues",
    "make_consistent",
    "measure_echoes",
    "spare_the_accused",
]
