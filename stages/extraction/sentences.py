"""Sentence boundaries, by spaCy."""

import re
import threading
from functools import cache, lru_cache
from typing import Any

from kb.records import Span

_MORE_ABBREVIATIONS = (
    "Lt Col Sgt Capt Cpl Pvt Maj Brig Cmdr Det Supt Insp Pres Sec Atty Amb Hon Fr Sr Sens Reps Ft No Nos Ave Blvd Tex"
)
_LINE = re.compile(r"\S(?:[^\n\r]*\S)?")
_POSSIBLE_END = re.compile(r"[.!?][\"'”’)\]]{0,3}(?:\[\d{1,3}\]){0,9}(\s+)(?=[\"'“‘(\[]?([^\W\d_]))|[。！？]()(?=(.))")
_LONGEST_WORD = 24
_one_at_a_time = threading.Lock()


@cache
def load_language() -> Any:
    """spaCy's blank English pipeline; its trained ones would cost as much time as our encoder."""
    import spacy

    language = spacy.blank("en")
    language.add_pipe("sentencizer")
    for word in _MORE_ABBREVIATIONS.split():
        language.tokenizer.add_special_case(f"{word}.", [{"ORTH": f"{word}."}])
    return language


@lru_cache(maxsize=1 << 17)
def _ends_sentence(word: str) -> bool:
    # Whether a stop ends a sentence depends on its word alone, so spaCy is asked once for each word.
    with _one_at_a_time:
        return bool(load_language()(f"{word} Then")[-1].is_sent_start) or word[-2:-1] in ')”’"%'


def split_sentences(text: str) -> list[Span]:
    """The spans of a text's sentences. None crosses a line end."""
    spans = []
    for line in _LINE.finditer(text):
        start = line.start()
        for end in _POSSIBLE_END.finditer(text, start, line.end()):
            stop = end.start() + 1
            if end[2] and (
                end[2].islower() or not _ends_sentence(text[max(start, stop - _LONGEST_WORD) : stop].split()[-1])
            ):
                continue
            spans.append((start, end.start(1) if end[2] else stop))
            start = end.end()
        spans.append((start, line.end()))
    return spans
