"""The DE-PPN network, in three parts between which candidates and queries are chosen. It never sees labels.

Sizes are those of `layout`; H is the encoder's width, D that of the rest, and T the number of event types.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import AutoConfig, AutoModel

from stages.extraction.config import (
    DISTANCES,
    LAST_POSITION,
    MODALITIES,
    NAME_TAGS,
    PHRASE_TAGS,
    REACH,
    TENSES,
    TIME,
    Architecture,
    Inventory,
    ModelConfig,
)
from stages.extraction.layers import Transformer, add_features, rows, small_embedding
from stages.extraction.layout import DocumentLayout, EventLayout, WindowLayout


class TokenReader(nn.Module):
    """The encoder, with the taggers for candidate arguments and for triggers."""

    def __init__(self, config: ModelConfig, types: int) -> None:
        super().__init__()
        self.encoder = AutoModel.from_config(AutoConfig.for_model(**config.encoder), dtype=torch.float32)
        self.encoder.pooler = None
        self.reads_case = getattr(self.encoder.config, "type_vocab_size", 0) > 1
        self.width: int = self.encoder.config.hidden_size
        self.tags = nn.Linear(self.width, NAME_TAGS + PHRASE_TAGS)
        self.triggers = nn.Linear(self.width, types)
        nn.init.constant_(self.triggers.bias, -7.0)

    def forward(self, layout: WindowLayout) -> tuple[Tensor, Tensor]:
        """-> states [W, L, H], and tag logits followed by trigger logits [W, L, tags + T]"""
        case = {"token_type_ids": layout.capital} if self.reads_case else {}
        states = self.encoder(input_ids=layout.ids, attention_mask=layout.mask, **case).last_hidden_state
        return states, torch.cat([self.tags(states), self.triggers(states)], -1)


class DocumentEncoder(nn.Module):
    """Lets candidates and sentences see one another, then scores event types and links between candidates."""

    def __init__(self, architecture: Architecture, encoder_width: int, types: int) -> None:
        super().__init__()
        width = architecture.width
        self.candidate, self.sentence = nn.Linear(3 * encoder_width, width), nn.Linear(encoder_width, width)
        self.kind = small_embedding(TIME + 1, width, 0.05)
        self.position = small_embedding(LAST_POSITION + 1, width, 0.05)
        self.transformer = Transformer(architecture.document_layers, width, architecture.heads)
        self.types = nn.Linear(width, types)
        self.link_sides = nn.Linear(width, 4 * width)
        self.link_features = nn.ModuleList(small_embedding(count, width, 0.05) for count in (DISTANCES, DISTANCES, 3))
        self.link = nn.Linear(width, 2)

    def forward(self, states: Tensor, layout: DocumentLayout) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """states [B, N, H] -> candidates [B, C, D], sentences [B, S, D], type logits [B, T], link logits [P, 2]

        A pair's two link logits are for coreference and for part-of, each against a "no link" of zero.
        """
        batch, length, _ = states.shape
        widest = layout.first.shape[1]
        token = torch.arange(length, device=states.device)
        in_candidate = (token >= layout.first[..., None]) & (token <= layout.last[..., None])
        in_sentence = layout.token_sentence[:, None] == layout.sentence_numbers[:, None]
        members = torch.cat([in_candidate, in_sentence], 1).to(states.dtype)
        means = members @ states / members.sum(-1, keepdim=True).clamp(min=1)
        offset = torch.arange(batch, device=states.device)[:, None] * length
        ends = [rows(states.flatten(0, 1), end + offset) for end in (layout.first, layout.last)]
        candidates = self.candidate(torch.cat([*ends, means[:, :widest]], -1)) + self.kind(layout.kind)
        position = torch.cat([layout.position, layout.sentence_numbers.expand(batch, -1)], 1).clamp(max=LAST_POSITION)
        memory = torch.cat([candidates, self.sentence(means[:, widest:])], 1) + self.position(position)
        memory = self.transformer(memory, layout.memory_mask[:, None])
        candidates, sentences = memory[:, :widest], memory[:, widest:]
        strongest = sentences.masked_fill(~layout.memory_mask[:, widest:, None], -1e4).amax(1)
        return candidates, sentences, self.types(strongest), self._score_links(candidates.flatten(0, 1), layout)

    def _score_links(self, candidates: Tensor, layout: DocumentLayout) -> Tensor:
        source, target, source_factor, target_factor = self.link_sides(candidates).chunk(4, -1)
        a, b = layout.pairs.unbind(1)
        pair = rows(source, a) + rows(target, b) + rows(source_factor, a) * rows(target_factor, b)
        return self.link(F.gelu(add_features(pair, self.link_features, layout.pair_features)))


class AnchoredQueries(nn.Module):
    """Queries that start from triggers, with a second reading of the tokens round each."""

    def __init__(self, architecture: Architecture, encoder_width: int) -> None:
        super().__init__()
        width = architecture.width
        self.trigger, self.token = nn.Linear(encoder_width, width), nn.Linear(encoder_width, width)
        self.position = small_embedding(LAST_POSITION + 1, width, 0.05)
        self.offset = nn.Parameter(torch.randn(2 * REACH, width) * 0.1)
        self.side = small_embedding(3, width, 0.1)
        self.hint = nn.Linear(width, width)
        self.transformer = Transformer(architecture.trigger_layers, width, architecture.heads)
        self.ends = nn.Linear(2 * width, width)
        self.distances = nn.ModuleList(small_embedding(DISTANCES, width, 0.05) for _ in range(2))

    def forward(self, states: Tensor, types: Tensor, layout: EventLayout) -> tuple[Tensor, Tensor]:
        """states [B * N, H], types [Q, D] -> queries [Q, D], how each candidate stands to each trigger [Q, C, D]"""
        queries = self.trigger(rows(states, layout.at)) + types + self.position(layout.position)
        near = rows(self.token(states), layout.near_tokens) + self.offset + self.side(layout.near_side)
        near = self.transformer(near + 0.3 * self.hint(queries)[:, None], layout.near_mask[:, None])
        ends = rows(near.flatten(0, 1), layout.end_rows) * layout.end_mask[..., None]
        return queries + near[:, REACH], add_features(self.ends(ends.flatten(2)), self.distances, layout.distances)


class EventDecoder(nn.Module):
    """The event, role and event-to-role decoders, and the pointer from each role to the candidates."""

    def __init__(self, architecture: Architecture, encoder_width: int, inventory: Inventory) -> None:
        super().__init__()
        width, heads = architecture.width, architecture.heads
        self.anchored = architecture.anchored
        self.types = small_embedding(len(inventory.types), width, 0.5)
        self.role = small_embedding(len(inventory.roles), width, 0.5)
        if self.anchored:
            self.anchors = AnchoredQueries(architecture, encoder_width)
        else:
            self.learned = small_embedding(architecture.learned_queries, width, 0.5)
            self.null_candidate = nn.Parameter(torch.zeros(width))
        self.events = Transformer(architecture.event_layers, width, heads, reads_memory=True)
        self.roles = Transformer(architecture.role_layers, width, heads, reads_memory=True)
        self.event_to_role = Transformer(architecture.event_to_role_layers, width, heads)
        self.slot_side, self.candidate_side = nn.Linear(width, width), nn.Linear(width, width)
        self.event_factor, self.candidate_factor = nn.Linear(width, width), nn.Linear(width, width)
        self.pointer = nn.Linear(width, 1)
        nn.init.constant_(self.pointer.bias, -4.0)
        self.attributes = nn.Linear(width, len(MODALITIES) + len(TENSES) + 2)
        self.link_sides = nn.Linear(width, 3 * width)
        self.link_distance = small_embedding(DISTANCES, width, 0.05)
        self.link = nn.Linear(width, 1)

    def forward(
        self, states: Tensor, candidates: Tensor, sentences: Tensor, layout: EventLayout
    ) -> tuple[Tensor, Tensor, Tensor]:
        """states [B, N, H], candidates [B, C, D], sentences [B, S, D] ->

        pointer logits [P, C], each against the null candidate; logits of modality, tense and null or real event
        [Q, 10]; coreference logits [P2], each against a "new event" of zero.
        """
        queries = self.types(layout.type)
        if self.anchored:
            queries, standing = self.anchors(states.flatten(0, 1), queries, layout)
        else:
            queries = queries + self.learned(layout.at)
        memory = torch.cat([candidates, sentences], 1)
        memory_mask = torch.cat([layout.candidate_mask, layout.sentence_mask], 1)[:, None]
        events = self.events(rows(queries, layout.grid), layout.peers, memory, memory_mask)
        events = rows(events.flatten(0, 1), layout.place)
        roles = self.role.weight.expand(candidates.shape[0], -1, -1)
        roles = self.roles(roles, None, candidates, layout.candidate_mask[:, None])
        slots = events[:, None] + rows(roles.flatten(0, 1), layout.roles)
        slots = self.event_to_role(slots, layout.role_mask[:, None])

        query, slot = layout.slots.unbind(1)
        asking = self.slot_side(rows(slots.flatten(0, 1), query * slots.shape[1] + slot))
        offered = self.candidate_side(candidates).index_select(0, layout.passage)
        factors = self.candidate_factor(candidates).index_select(0, layout.passage)
        offered = offered + self.event_factor(events)[:, None] * factors
        if self.anchored:
            offered = offered + standing
        pointers = self.pointer(F.gelu(asking[:, None] + offered.index_select(0, query)))[..., 0]
        if not self.anchored:
            pointers = pointers - F.linear(F.gelu(asking + self.null_candidate), self.pointer.weight)
        return pointers, self.attributes(events), self._score_links(events, layout)

    def _score_links(self, events: Tensor, layout: EventLayout) -> Tensor:
        source, target, factor = self.link_sides(events).chunk(3, -1)
        a, b, distance = layout.pairs.unbind(1)
        pair = rows(source, a) + rows(target, b) + rows(factor, a) * rows(events, b) + self.link_distance(distance)
        return self.link(F.gelu(pair))[:, 0]


class Network(nn.Module):
    """The three parts."""

    def __init__(self, config: ModelConfig, inventory: Inventory) -> None:
        super().__init__()
        self.tokens = TokenReader(config, len(inventory.types))
        self.document = DocumentEncoder(config.architecture, self.tokens.width, len(inventory.types))
        self.events = EventDecoder(config.architecture, self.tokens.width, inventory)
