"""Index arrays that tell the network what to gather and which pairs to score.

The network itself then holds only arithmetic, so that one definition runs in torch and exports to ONNX.
Sizes: B passages, N tokens, C candidates, S sentences, E queries (each the largest in the batch), Q queries in all,
R role slots. An index that is called flat counts through the whole padded batch.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from stages.extraction.config import DISTANCES, LAST_POSITION, PERSON, PHRASE, REACH, Inventory
from stages.extraction.proposals import Candidates, Queries
from stages.extraction.tokens import Bools, Ints, Tokens

Array = Any  # numpy here, a tensor inside the network

_SIDE = DISTANCES // 2
_BUCKETS = np.minimum(1.5 * np.log2(np.arange(1024) + 1), _SIDE).astype(np.int64)


class WindowLayout(NamedTuple):
    """W windows of L tokens, marks included."""

    ids: Array  # [W, L]
    capital: Array  # [W, L]
    mask: Array  # [W, L], or None where nothing is padded


class DocumentLayout(NamedTuple):
    """What the document encoder reads."""

    token_sentence: Array  # [B, N] each token's sentence, or -1
    first: Array  # [B, C]
    last: Array  # [B, C]
    kind: Array  # [B, C]
    position: Array  # [B, C] the candidate's sentence
    sentence_numbers: Array  # [S]
    memory_mask: Array  # [B, C + S]
    pairs: Array  # [P, 2] flat candidates: the one that refers, and the one referred to
    pair_features: Array  # [P, 3] distance in tokens and in sentences, likeness of spelling


class EventLayout(NamedTuple):
    """What the decoders read."""

    at: Array  # [Q] a trigger's flat token, or the number of a learned query
    type: Array  # [Q]
    passage: Array  # [Q]
    position: Array  # [Q] the trigger's sentence
    grid: Array  # [B, E] each passage's queries
    place: Array  # [Q] each query's flat place in that grid
    peers: Array  # [B, E, E] which queries may attend to which
    candidate_mask: Array  # [B, C]
    sentence_mask: Array  # [B, S]
    roles: Array  # [Q, R] flat rows of the role decoder's output
    role_mask: Array  # [Q, R]
    slots: Array  # [P, 2] the (query, slot) pairs that exist
    near_tokens: Array  # [Q, 2 * REACH] flat tokens round the trigger
    near_mask: Array  # [Q, 2 * REACH]
    near_side: Array  # [Q, 2 * REACH] in an earlier sentence, the same, or a later one
    end_rows: Array  # [Q, C, 2] flat rows of the second reading at a candidate's two ends
    end_mask: Array  # [Q, C, 2]
    distances: Array  # [Q, C, 2] from trigger to candidate, in tokens and in sentences
    pairs: Array  # [P2, 3] a query, an earlier one of its type (or itself), their distance in sentences


def bucket(distance: Ints) -> Ints:
    """Signed distances as DISTANCES classes."""
    return np.sign(distance) * _BUCKETS[np.minimum(np.abs(distance), len(_BUCKETS) - 1)] + _SIDE


def pad(rows: Sequence[Array], fill: int = 0) -> Array:
    """Rows of unequal length as one array."""
    padded = np.full((len(rows), max(map(len, rows)), *rows[0].shape[1:]), fill, dtype=rows[0].dtype)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded


def _mask(lengths: Sequence[int]) -> Bools:
    return np.arange(max(lengths)) < np.array(lengths)[:, None]


def lay_out_windows(windows: Sequence[tuple[Ints, Ints]], marks: tuple[int, int, int], multiple: int) -> WindowLayout:
    """Windows, each (ids, capitals), between the encoder's marks (open, close, padding)."""
    length = -(-(max(len(ids) for ids, _ in windows) + 2) // multiple) * multiple
    layout = WindowLayout(*(np.full((len(windows), length), fill, dtype=np.int64) for fill in (marks[2], 0, 0)))
    layout.ids[:, 0] = marks[0]
    for row, (ids, capital) in enumerate(windows):
        end = len(ids) + 1
        layout.ids[row, 1:end], layout.ids[row, end] = ids, marks[1]
        layout.capital[row, 1:end] = capital
        layout.mask[row, : end + 1] = 1
    return layout


def possible_links(candidates: Candidates) -> tuple[Bools, Bools]:
    """[C, C] twice: which candidate may corefer with which name, and which name may be part of which."""
    number = np.arange(len(candidates))
    is_name = candidates.kind < PHRASE
    first_name_so_spelt = np.full(len(number), len(number))
    np.minimum.at(first_name_so_spelt, candidates.spelling[is_name], number[is_name])
    is_new_name = first_name_so_spelt[candidates.spelling] == number  # a repeated spelling is the same entity
    same = is_name & ((candidates.kind == PHRASE)[:, None] | is_new_name[:, None] & (number[:, None] > number))
    is_whole = is_name & (candidates.kind != PERSON)
    return same, is_new_name[:, None] & is_whole & (candidates.spelling[:, None] != candidates.spelling)


def lay_out_documents(passages: Sequence[Tokens], candidates: Sequence[Candidates]) -> DocumentLayout:
    """Lay out a batch of passages with their candidates."""
    widest = max(map(len, candidates))
    sentences = [passage.sentence[found.first] for passage, found in zip(passages, candidates, strict=True)]
    sentence_mask = _mask([passage.sentence[-1] + 1 for passage in passages])
    pairs, features = [], []
    for number, (found, sentence) in enumerate(zip(candidates, sentences, strict=True)):
        wanted = np.logical_or(*possible_links(found))
        wanted[0, 0] = True  # never an empty tensor
        a, b = np.nonzero(wanted)
        likeness = (found.spelling[a] == found.spelling[b]).astype(np.int64) + (found.head[a] == found.head[b])
        pairs.append(np.stack([a, b], 1) + number * widest)
        features.append(
            np.stack([bucket(found.first[a] - found.first[b]), bucket(sentence[a] - sentence[b]), likeness], 1)
        )
    return DocumentLayout(
        token_sentence=pad([passage.sentence for passage in passages], -1),
        first=pad([found.first for found in candidates]),
        last=pad([found.last for found in candidates]),
        kind=pad([found.kind for found in candidates]),
        position=pad(sentences),
        sentence_numbers=np.arange(sentence_mask.shape[1]),
        memory_mask=np.concatenate([_mask([len(found) for found in candidates]), sentence_mask], 1),
        pairs=np.concatenate(pairs),
        pair_features=np.concatenate(features),
    )


def lay_out_events(
    documents: DocumentLayout, queries: Sequence[Queries], inventory: Inventory, anchored: bool
) -> EventLayout:
    """Lay out a batch's event queries, of which there must be at least one."""
    length, widest = documents.token_sentence.shape[1], documents.first.shape[1]
    real = _mask([len(found) for found in queries])
    passage, place = np.nonzero(real)[0], np.flatnonzero(real)
    at, types = np.concatenate([q.at for q in queries]), np.concatenate([q.type for q in queries])
    grid = np.zeros(real.shape, dtype=np.int64)
    grid[real] = np.arange(len(at))
    alike = (types[grid][:, :, None] == types[grid][:, None]) & real[:, None]
    itself = np.eye(real.shape[1], dtype=bool)
    peers = (real[:, None] if anchored else alike) | itself

    trigger = at if anchored else np.zeros_like(at)
    sentence = documents.token_sentence[passage, trigger]
    reach = trigger[:, None] + np.arange(-REACH, REACH)
    near = reach.clip(0, length - 1)
    near_sentence = documents.token_sentence[passage[:, None], near]
    ends = np.stack([documents.first, documents.last], -1)[passage] - trigger[:, None, None]
    row, later, earlier = np.nonzero(alike & real[:, :, None] & np.tri(real.shape[1], dtype=bool))
    later, earlier = grid[row, later], grid[row, earlier]
    slot_roles = inventory.slot_roles[types]
    return EventLayout(
        at=at + passage * length if anchored else at,
        type=types,
        passage=passage,
        position=np.minimum(sentence, LAST_POSITION),
        grid=grid,
        place=place,
        peers=peers,
        candidate_mask=documents.memory_mask[:, :widest],
        sentence_mask=documents.memory_mask[:, widest:],
        roles=slot_roles.clip(0) + passage[:, None] * len(inventory.roles),
        role_mask=slot_roles >= 0,
        slots=np.argwhere(slot_roles >= 0),
        near_tokens=near + passage[:, None] * length,
        near_mask=(reach == near) & (near_sentence >= 0),
        near_side=np.sign(near_sentence - sentence[:, None]) + 1,
        end_rows=(ends + REACH).clip(0, 2 * REACH - 1) + np.arange(len(at))[:, None, None] * 2 * REACH,
        end_mask=(ends >= -REACH) & (ends < REACH),
        distances=np.stack([bucket(ends[..., 0]), bucket(documents.position[passage] - sentence[:, None])], -1),
        pairs=np.stack([later, earlier, bucket(sentence[later] - sentence[earlier])], 1),
    )
