"""The joint loss: candidates, event types, events, and links."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from stages.extraction.config import MODALITIES, NAME_TAGS, TENSES, Architecture, Inventory
from stages.extraction.extractor import TAGS
from stages.extraction.layers import rows
from stages.extraction.layout import DocumentLayout, lay_out_documents, lay_out_events, pad, possible_links
from stages.extraction.proposals import Candidates, gather_candidates, tagged_spans
from stages.extraction.torch_runtime import TorchRuntime
from stages.extraction.training import targets
from stages.extraction.training.matcher import match
from stages.extraction.training.recipe import Recipe
from stages.extraction.training.targets import WANTED, Example

_IMPOSSIBLE = -1e4
_TRIGGER_WEIGHT = 1.5
_PART_OF_WEIGHT = 0.3


def antecedent_loss(logits: Tensor, allowed: Tensor, right: Tensor, counted: Tensor) -> Tensor:
    """logits, allowed, right [X, Y]; counted [X]. Any right choice will do; with none, "no link" is right."""
    logits, right = F.pad(logits.masked_fill(~allowed, _IMPOSSIBLE), (1, 0)), right & allowed
    right = torch.cat([~right.any(-1, keepdim=True), right], -1)
    losses = logits.logsumexp(-1) - logits.masked_fill(~right, _IMPOSSIBLE).logsumexp(-1)
    return (losses * counted).sum() / counted.sum().clamp(min=1)


def pointer_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """[Q, R, C] twice -> [Q]. Every filler must beat the null candidate, and that must beat all the others."""
    others = F.pad(logits.masked_fill(wanted != 0, _IMPOSSIBLE), (1, 0)).logsumexp(-1)
    fillers = F.pad((-logits).masked_fill(wanted != WANTED, _IMPOSSIBLE), (1, 0)).logsumexp(-1)
    return (others + fillers).sum(-1)


class JointLoss:
    """Runs the network on a batch of examples, with the true queries, and scores it."""

    def __init__(self, runtime: TorchRuntime, architecture: Architecture, inventory: Inventory, recipe: Recipe) -> None:
        self.runtime, self.architecture, self.inventory = runtime, architecture, inventory
        self.weights, self.matching = recipe.loss, recipe.matching

    def __call__(self, examples: Sequence[Example], own_candidates: bool) -> Tensor:
        """With `own_candidates`, the tagger's spans join the true ones, so that the pointer learns to refuse them."""
        runtime, passages = self.runtime, [example.passage for example in examples]
        states, logits = runtime.encode(passages)
        logits = logits.float()
        tags = runtime.tensor(np.concatenate([targets.tag_targets(example) for example in examples]))
        tagging = self._choice(logits[:, :NAME_TAGS], tags[:, 0]) + self._choice(logits[:, NAME_TAGS:TAGS], tags[:, 1])

        positions = np.split(np.arange(len(states)), np.cumsum([len(passage) for passage in passages])[:-1])
        tag_logits = logits[:, :TAGS].detach().cpu().numpy()
        candidates = [
            gather_candidates((tagged_spans(tag_logits[at], e.passage) if own_candidates else {}) | e.kinds, e.passage)
            for e, at in zip(examples, positions, strict=True)
        ]
        documents = lay_out_documents(passages, candidates)
        states = rows(states, runtime.tensor(pad(positions)))
        *memory, type_logits, link_logits = runtime.network.document(states, runtime.place(documents))
        return (
            self.weights.candidates * tagging
            + self.weights.types * self._types(examples, logits[:, TAGS:], type_logits.float())
            + self.weights.links * self._links(examples, candidates, documents, link_logits.float())
            + self.weights.events * self._events(examples, candidates, documents, (states, *memory))
        )

    def _choice(self, logits: Tensor, wanted: Tensor) -> Tensor:
        """logits [X, K], wanted [X]. Class 0 is "nothing here"."""
        weight = logits.new_full(logits.shape[1:], self.weights.positives)
        weight[0] = 1
        return F.cross_entropy(logits, wanted, weight)

    def _types(self, examples: Sequence[Example], trigger_logits: Tensor, type_logits: Tensor) -> Tensor:
        triggers = [targets.type_targets(example, len(self.inventory.types)) for example in examples]
        if not self.architecture.anchored:
            present = self.runtime.tensor(np.stack([found.max(0) for found in triggers]))
            weight = present.new_tensor(self.weights.positives)
            return F.binary_cross_entropy_with_logits(type_logits, present, pos_weight=weight)
        wanted, weight = self.runtime.tensor(np.concatenate(triggers)), trigger_logits.new_tensor(_TRIGGER_WEIGHT)
        total = F.binary_cross_entropy_with_logits(trigger_logits, wanted, reduction="sum", pos_weight=weight)
        return total / len(wanted)

    def _links(
        self, examples: Sequence[Example], candidates: Sequence[Candidates], documents: DocumentLayout, logits: Tensor
    ) -> Tensor:
        batch, widest = documents.first.shape
        squares, known = np.zeros((4, batch, widest, widest), dtype=bool), np.zeros((batch, widest, 2), dtype=bool)
        for number, (example, found) in enumerate(zip(examples, candidates, strict=True)):
            same, part_of, known[number, : len(found)] = targets.link_targets(example, found)
            squares[:, number, : len(found), : len(found)] = (*possible_links(found), same, part_of)
        may_corefer, may_be_part, corefers, is_part = self.runtime.tensor(squares).flatten(1, 2)
        counted, pairs = self.runtime.tensor(known).flatten(0, 1), self.runtime.tensor(documents.pairs)
        dense = logits.new_zeros(batch * widest, widest, 2).index_put((pairs[:, 0], pairs[:, 1] % widest), logits)
        coreference = antecedent_loss(dense[..., 0], may_corefer, corefers, counted[:, 0])
        return coreference + _PART_OF_WEIGHT * antecedent_loss(dense[..., 1], may_be_part, is_part, counted[:, 1])

    def _events(
        self,
        examples: Sequence[Example],
        candidates: Sequence[Candidates],
        documents: DocumentLayout,
        memory: Sequence[Tensor],
    ) -> Tensor:
        runtime, anchored = self.runtime, self.architecture.anchored
        queries, records = zip(*(targets.queries_for(example, self.architecture) for example in examples), strict=True)
        if not any(records):
            return memory[0].new_zeros(())
        layout = runtime.place(lay_out_events(documents, queries, self.inventory, anchored))
        slot_logits, attributes, link_logits = (x.float() for x in runtime.network.events(*memory, layout))
        shape = (layout.roles.shape[1], documents.first.shape[1])
        pointers = slot_logits.new_full((len(attributes), *shape), _IMPOSSIBLE)
        pointers = pointers.index_put(tuple(layout.slots.T), slot_logits)
        pointers = pointers.masked_fill(~layout.candidate_mask[layout.passage, None], _IMPOSSIBLE)
        modality, tense, real = attributes.split([len(MODALITIES), len(TENSES), 2], 1)

        parts = zip(examples, candidates, records, strict=True)
        wanted = runtime.tensor(np.concatenate([targets.pointer_targets(*part, shape) for part in parts]))
        events: dict[tuple[str, int], int] = {}
        described = [
            (r.modality, r.tense, 1, events.setdefault(r.event, len(events))) if r else (0, 0, 0, -1)
            for found in records
            for r in found
        ]
        labels = runtime.tensor(np.array(described, dtype=np.int64))
        if not anchored and self.matching:
            each = self.architecture.learned_queries
            order = runtime.tensor(match(pointers, real, wanted != 0, labels[:, 2] == 1, each))
            wanted, labels = wanted[order], labels[order]
        is_record = labels[:, 2] == 1
        losses = pointer_loss(pointers, wanted) + F.cross_entropy(modality, labels[:, 0], reduction="none")
        losses = losses + F.cross_entropy(tense, labels[:, 1], reduction="none")
        loss = (losses * is_record).sum() / is_record.sum()
        if not anchored:
            return loss + 2 * self._choice(real, labels[:, 2])
        later, earlier = layout.pairs[:, 0], layout.pairs[:, 1]
        dense = link_logits.new_zeros(len(labels), len(labels)).index_put((later, earlier), link_logits)
        allowed = torch.zeros_like(dense, dtype=torch.bool).index_put((later, earlier), later != earlier)
        return loss + antecedent_loss(dense, allowed, labels[:, 3, None] == labels[:, 3], is_record)
