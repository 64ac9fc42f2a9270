"""Turning a corpus's tokens back into ordinary text, which is what the product reads."""

import re
from collections.abc import Iterable, Sequence

from kb.records import Span

_TREEBANK = {"``": "“", "''": "”", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_JOINS_LEFT = re.compile(r"[.,;:!?%)\]”’'-]+|['’](s|re|ve|ll|d|m|t)|n['’]t", re.IGNORECASE)
_JOINS_RIGHT = set("([“‘$£€-")
_CLITICS = {"s", "re", "ve", "ll", "d", "m", "t"}


class Detokenised:
    """A text with a paragraph for each sentence, and where each sentence and each of its tokens lies."""

    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        self.text = ""
        self.tokens: list[list[Span]] = []
        for sentence in sentences:
            self.tokens.append(self._append([_TREEBANK.get(token, token) for token in sentence]))
        self.sentences = [(spans[0][0], spans[-1][1]) for spans in self.tokens if spans]

    def _append(self, tokens: Sequence[str]) -> list[Span]:
        spans: list[Span] = []
        previous, in_quotation = "", False
        for token in tokens:
            if not spans:
                self.text += "\n\n" if self.text else ""
            elif _needs_space(previous, token, in_quotation):
                self.text += " "
            spans.append((len(self.text), len(self.text) + len(token)))
            self.text += token
            previous, in_quotation = token, in_quotation != (token == '"')
        return spans


def _needs_space(previous: str, token: str, in_quotation: bool) -> bool:
    if in_quotation and '"' in (previous, token):
        return False
    if previous in ("’", "'") and token in _CLITICS:
        return False
    return previous not in _JOINS_RIGHT and (token == "--" or not _JOINS_LEFT.fullmatch(token))
