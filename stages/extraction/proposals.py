"""From the tagger's scores to candidate arguments, and from trigger or type scores to event queries."""

import re
from dataclasses import dataclass

import numpy as np

from kb.records import Span
from stages.extraction.config import NAME_TAGS, PERSON, PHRASE, STORED
from stages.extraction.tokens import Floats, Ints, Tokens

# Pair scores grow with the product of these. News stays far below both; a list of names may reach them.
MOST_CANDIDATES, MOST_QUERIES = 400, 200
_LEAST_LOGIT = np.log(STORED.event / (1 - STORED.event))
_PHRASE_BONUS = 1.0  # a missed candidate is lost for good, while a spare one is just not pointed at
_SCRAP = re.compile(r"\W*(?:[Tt]he\W*)?")  # what is left when the tagger breaks a name
_BROKEN_NAME = re.compile(r'(?:[A-Z][a-z]+ ){1,2}(?:[A-Z]\.|["“][A-Z]\w+(?: [A-Z]\w+)?["”]) [A-Z][\w-]+')


@dataclass(slots=True)
class Candidates:
    """A passage's candidate arguments in text order, by first and last token."""

    first: Ints
    last: Ints
    kind: Ints
    spans: list[Span]  # in characters
    spelling: Ints  # the first candidate that is spelt alike
    head: Ints  # the first candidate with the same last word

    def __len__(self) -> int:
        return len(self.first)


@dataclass(slots=True)
class Queries:
    """A passage's event queries. `at` is a trigger's token, or the number of a learned query."""

    at: Ints
    type: Ints

    def __len__(self) -> int:
        return len(self.at)


def tagged_spans(tag_logits: Floats, passage: Tokens) -> dict[Span, int]:
    """The kind of each tagged run of whole words. A name wins over a phrase with the same extent."""
    phrase_logits = tag_logits[:, NAME_TAGS:].copy()
    phrase_logits[:, 0] -= _PHRASE_BONUS
    same_sentence = np.diff(passage.sentence, prepend=-1) == 0
    found: dict[Span, int] = {}
    for tags, first_kind in ((phrase_logits.argmax(1), PHRASE), (tag_logits[:, :NAME_TAGS].argmax(1), 0)):
        inside = (tags > 0) & (tags % 2 == 0) & same_sentence
        words = np.flatnonzero(passage.begins_word)
        follows_tagged = np.concatenate([[False], tags[words[:-1]] > 0])[: len(words)]
        breaks = words[~(inside[words] & follows_tagged)]
        lasts = np.append(breaks[1:], len(tags))[: len(breaks)] - 1
        tagged = tags[breaks] > 0
        kinds = (tags[breaks[tagged]] - 1) // 2 + first_kind
        spans = zip(breaks[tagged].tolist(), lasts[tagged].tolist(), strict=True)
        found.update(zip(spans, kinds.tolist(), strict=True))
    text, starts, ends = passage.text, passage.starts, passage.ends
    found = {(a, b): kind for (a, b), kind in found.items() if not _SCRAP.fullmatch(text, starts[a], ends[b])}
    return _mend_people(found, passage)


def _mend_people(found: dict[Span, int], passage: Tokens) -> dict[Span, int]:
    """Join a name that the tagger broke at an initial or a nickname, and drop a "person" without a letter."""
    previous = None
    for span in sorted(span for span, kind in found.items() if kind == PERSON):
        start, end = passage.starts[span[0]], passage.ends[span[1]]
        if not any(map(str.isalpha, passage.text[start:end])):
            del found[span]
            continue
        if (
            previous
            and span[0] - previous[1] < 6
            and _BROKEN_NAME.fullmatch(passage.text, passage.starts[previous[0]], end)
        ):
            del found[previous], found[span]
            span = (previous[0], span[1])
            found[span] = PERSON
        previous = span
    return found


def gather_candidates(kinds: dict[Span, int], passage: Tokens) -> Candidates:
    """Order the spans and compare their spellings. With none, the first token stands in."""
    rows = [(*span, kind) for span, kind in sorted(kinds.items())[-MOST_CANDIDATES:]] or [(0, 0, PHRASE)]
    first, last, kind = np.array(rows, dtype=np.int64).T
    spans = list(zip(passage.starts[first].tolist(), passage.ends[last].tolist(), strict=True))
    strings = [passage.text[start:end].lower() for start, end in spans]
    heads = [string.rpartition(" ")[2] for string in strings]
    return Candidates(first, last, kind, spans, _first_alike(strings), _first_alike(heads))


def _first_alike(strings: list[str]) -> Ints:
    seen: dict[str, int] = {}
    return np.array([seen.setdefault(string, number) for number, string in enumerate(strings)], dtype=np.int64)


def anchored_queries(trigger_logits: Floats, passage: Tokens) -> Queries:
    """A query for each likely (word, type)."""
    likely = (trigger_logits > _LEAST_LOGIT) & passage.begins_word[:, None]
    likely[: passage.context] = False
    at, types = np.nonzero(likely)
    best = np.sort(np.argsort(-trigger_logits[at, types], kind="stable")[:MOST_QUERIES])
    return Queries(at[best], types[best])


def likely_types(type_logits: Floats) -> Ints:
    """The types that the document-level classifier finds."""
    return np.flatnonzero(type_logits > _LEAST_LOGIT)


def learned_queries(types: Ints, each: int) -> Queries:
    """All the learned queries for each of these types."""
    return Queries(np.tile(np.arange(each), len(types)), np.repeat(types, each))
