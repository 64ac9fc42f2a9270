"""Extraction from texts: the steps between the network's three parts, whichever runtime computes those."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from tokenizers import Tokenizer

from kb.records import Extraction, Span
from stages.extraction.config import NAME_TAGS, PHRASE_TAGS, Architecture, Inventory
from stages.extraction.decoding import ArticleDecoder, PassageScores
from stages.extraction.layout import Array, DocumentLayout, EventLayout, lay_out_documents, lay_out_events, pad
from stages.extraction.proposals import (
    anchored_queries,
    gather_candidates,
    learned_queries,
    likely_types,
    tagged_spans,
)
from stages.extraction.tokens import Floats, Ints, Tokens, cut_passages, tokenize

TAGS = NAME_TAGS + PHRASE_TAGS
_IMPOSSIBLE = -1e4


class Runtime(Protocol):
    """Computes the network. States stay in the runtime's own form; logits come back as numpy arrays."""

    passages_at_once: int

    def read_tokens(self, articles: Sequence[Tokens]) -> tuple[Array, Floats]:
        """States and logits of all the articles' tokens, one after another."""

    def read_documents(self, states: Array, tokens: Ints, layout: DocumentLayout) -> tuple[Array, Floats, Floats]:
        """For passages made of `tokens` [B, N]: the decoders' memory, type logits and link logits."""

    def read_events(self, memory: Array, layout: EventLayout) -> Sequence[Floats]:
        """Pointer, attribute and coreference logits."""


class Extractor:
    """Finds the names and events of texts of any length."""

    def __init__(
        self, runtime: Runtime, tokenizer: Tokenizer, architecture: Architecture, inventory: Inventory
    ) -> None:
        self.runtime, self.tokenizer, self.architecture, self.inventory = runtime, tokenizer, architecture, inventory

    def extract(self, texts: Sequence[str], sentences: Sequence[list[Span]]) -> list[Extraction]:
        """One extraction for each text, given its sentences."""
        architecture = self.architecture
        articles, decoders = [], []
        for text, spans in zip(texts, sentences, strict=True):
            articles.append(tokenize(text, spans, self.tokenizer, architecture.window))
            decoders.append(ArticleDecoder(text, spans, self.inventory, architecture.anchored))
        offsets = np.cumsum([0, *map(len, articles)])
        passages = [
            (decoder, passage, at + offset)
            for decoder, article, offset in zip(decoders, articles, offsets[:-1], strict=True)
            for passage, at in cut_passages(article, architecture)
        ]
        if passages:
            states, logits = self.runtime.read_tokens(articles)
            for start in range(0, len(passages), self.runtime.passages_at_once):
                owners, batch, positions = zip(*passages[start : start + self.runtime.passages_at_once], strict=True)
                for decoder, scores in zip(owners, self._score(batch, positions, states, logits), strict=True):
                    decoder.add(scores)
        return [decoder.finish() for decoder in decoders]

    def _score(
        self, passages: Sequence[Tokens], positions: Sequence[Ints], states: Array, logits: Floats
    ) -> list[PassageScores]:
        own = [logits[at] for at in positions]
        candidates = [gather_candidates(tagged_spans(x[:, :TAGS], p), p) for x, p in zip(own, passages, strict=True)]
        documents = lay_out_documents(passages, candidates)
        memory, type_logits, link_logits = self.runtime.read_documents(states, pad(positions), documents)
        batch, widest = documents.first.shape
        links = np.full((batch * widest, widest, 2), _IMPOSSIBLE, dtype=np.float32)
        links[documents.pairs[:, 0], documents.pairs[:, 1] % widest] = link_logits

        if self.architecture.anchored:
            queries = [anchored_queries(x[:, TAGS:], p) for x, p in zip(own, passages, strict=True)]
            proposed = [x[q.at, TAGS + q.type] for x, q in zip(own, queries, strict=True)]
        else:
            queries = [learned_queries(likely_types(x), self.architecture.learned_queries) for x in type_logits]
            proposed = [x[q.type] for x, q in zip(type_logits, queries, strict=True)]
        edges = np.cumsum([0, *map(len, queries)])
        total, most = edges[-1], max(map(len, queries))
        pointers = np.full((total, self.inventory.slot_roles.shape[1], widest), _IMPOSSIBLE, dtype=np.float32)
        event_links = np.full((total, most), _IMPOSSIBLE, dtype=np.float32)
        attributes = np.zeros((0, 0), dtype=np.float32)
        if total:
            events = lay_out_events(documents, queries, self.inventory, self.architecture.anchored)
            pointer_logits, attributes, event_link_logits = self.runtime.read_events(memory, events)
            pointers[events.slots[:, 0], events.slots[:, 1]] = pointer_logits
            event_links[events.pairs[:, 0], events.place[events.pairs[:, 1]] % most] = event_link_logits
        scores = []
        for number, (passage, found, asked) in enumerate(zip(passages, candidates, queries, strict=True)):
            mine, count = slice(edges[number], edges[number + 1]), len(found)
            scores.append(
                PassageScores(
                    passage,
                    found,
                    links[number * widest : number * widest + count, :count],
                    asked,
                    proposed[number],
                    pointers[mine, :, :count],
                    attributes[mine],
                    event_links[mine, : len(asked)],
                )
            )
        return scores
