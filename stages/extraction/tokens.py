"""An article as tokens, cut into the windows that the encoder reads and the passages that the decoders read."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from kb.records import Span
from stages.extraction.config import Architecture

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Floats = NDArray[np.float32]

_SLACK = 40  # how far past an even share a window may run to reach a sentence end
_SHORTEST = 30


@dataclass(slots=True)
class Tokens:
    """Arrays with one entry for each token of an article, or of one passage of it."""

    text: str
    ids: Ints
    starts: Ints
    ends: Ints
    sentence: Ints
    capital: Ints  # the encoder may be uncased, so case is given as the token type
    begins_word: Bools
    windows: list[Span]
    context: int = 0  # leading tokens that are here only to be referred to

    def __len__(self) -> int:
        return len(self.ids)

    def locate(self, span: Span) -> Span | None:
        """The first and last token of a span of characters, if it is here."""
        first = int(np.searchsorted(self.ends, span[0], side="right"))
        last = int(np.searchsorted(self.starts, span[1])) - 1
        return (first, last) if first <= last else None


def tokenize(text: str, sentences: list[Span], tokenizer: Tokenizer, window: int) -> Tokens:
    """All of a text's tokens."""
    encoding = tokenizer.encode(text, add_special_tokens=False)
    starts, ends = np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2).T
    sentence = np.maximum(np.searchsorted([start for start, _ in sentences], starts, side="right") - 1, 0)
    capital = np.array([text[start : start + 1].isupper() for start in starts.tolist()], dtype=np.int64)
    begins_word = np.diff(np.array(encoding.word_ids, dtype=np.int64), prepend=-1) != 0
    ids = np.array(encoding.ids, dtype=np.int64)
    return Tokens(text, ids, starts, ends, sentence, capital, begins_word, _cut_windows(sentence, window - 2))


def _cut_windows(sentence: Ints, longest: int) -> list[Span]:
    windows, start, total = [], 0, len(sentence)
    while start < total:
        left = total - start
        even_share = left // -(-left // longest)
        end = min(total, start + min(longest, even_share + _SLACK))
        if end < total:
            sentence_start = int(np.searchsorted(sentence, sentence[end]))
            end = sentence_start if sentence_start > start + min(_SHORTEST, longest // 2) else end
        windows.append((start, end))
        start = end
    return windows


def cut_passages(tokens: Tokens, architecture: Architecture) -> list[tuple[Tokens, Ints]]:
    """Passages that cover an article, each with the positions of its tokens in the article.

    A later passage also holds the article's first window and the one before its own, where pronouns find their names.
    """
    count, size = len(tokens.windows), architecture.passage_windows
    if not count:
        return []
    parts = 1 if count <= size + 1 else -(-count // size)
    passages = []
    for first, end in pairwise(count * part // parts for part in range(parts + 1)):
        context = sorted({0, first - 1}) if first and architecture.anchored else []
        windows = [tokens.windows[number] for number in (*context, *range(first, end))]
        edges = [0, *accumulate(stop - start for start, stop in windows)]
        at = np.concatenate([np.arange(*window) for window in windows])
        sentence = np.unique(tokens.sentence[at], return_inverse=True)[1]
        passage = Tokens(
            tokens.text,
            tokens.ids[at],
            tokens.starts[at],
            tokens.ends[at],
            sentence,
            tokens.capital[at],
            tokens.begins_word[at],
            list(pairwise(edges)),
            edges[len(context)],
        )
        passages.append((passage, at))
    return passages
