"""From the network's scores to names and event mentions."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from kb.records import TIME_ROLE, Argument, Extraction, Mention, Name, Span
from stages.extraction.config import MODALITIES, NAME_KINDS, PERSON, PHRASE, STORED, TENSES, Cutoffs, Inventory
from stages.extraction.layout import possible_links
from stages.extraction.proposals import Candidates, Queries
from stages.extraction.tokens import Floats, Tokens

_WORD = re.compile(r"\w+")
_GENERATIONS = {"jr", "sr", "ii", "iii", "iv"}


@dataclass(slots=True)
class PassageScores:
    """What the network says of one passage with C candidates and Q queries."""

    passage: Tokens
    candidates: Candidates
    links: Floats  # [C, C, 2]
    queries: Queries
    proposed: Floats  # [Q] the logit that gave rise to each query
    pointers: Floats  # [Q, R, C]
    attributes: Floats  # [Q, 10]
    event_links: Floats  # [Q, Q]


def _sigmoid(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def _against_none(logits: Floats, allowed: np.ndarray) -> Floats:
    """Softmax over each row's allowed choices and one more, "none", whose logit is zero."""
    weights = np.exp(logits.clip(-60, 60)) * allowed
    return weights / (weights.sum(1, keepdims=True) + 1)


def _may_be_one_person(a: str, b: str) -> bool:
    """The network readily joins relatives, so a link must also make sense by spelling."""
    short, long = sorted((_WORD.findall(a), _WORD.findall(b)), key=len)
    if len(short) < 2:
        return True
    if len(_GENERATIONS.intersection(short + long)) > 1:
        return False
    return all(any(word.startswith(other) or other.startswith(word) for other in long) for word in short)


class ArticleDecoder:
    """Gathers an article's passages, in order, into one extraction."""

    def __init__(self, text: str, sentences: list[Span], inventory: Inventory, anchored: bool) -> None:
        self.text, self.sentences, self.inventory, self.anchored = text, sentences, inventory, anchored
        self.by_spelling: dict[str, int] = {}
        self.spellings: list[list[str]] = []
        self.mentions: list[dict[Span, int]] = []  # for each entity, the kind that each of its spans was given
        self.wholes: dict[int, int] = {}
        self.events: list[Mention] = []

    def add(self, scores: PassageScores) -> None:
        """Decode the next passage."""
        entities, sureness = self._resolve(scores)
        if len(scores.queries):
            self._decode_events(scores, entities, sureness)

    def finish(self) -> Extraction:
        """The whole article's extraction."""
        names = []
        for number, mentions in enumerate(self.mentions):
            kind = Counter(mentions.values()).most_common(1)[0][0]
            spelt = Counter(self.text[start:end] for start, end in mentions)
            fullest = max(spelt, key=lambda name: (len(name), not name.isupper(), spelt[name]))
            whole = f"N{self.wholes[number]}" if number in self.wholes else None
            names.append(Name(f"N{number}", NAME_KINDS[kind], fullest, sorted(mentions), whole))
        return Extraction(self.sentences, names, self.events)

    def _resolve(self, scores: PassageScores) -> tuple[list[int], list[float]]:
        """Each candidate's entity, or -1, and the probability of that link."""
        candidates = scores.candidates
        may_corefer, may_be_part = possible_links(candidates)
        same = _against_none(scores.links[..., 0], may_corefer)
        entities = np.full(len(candidates), -1)
        names = np.flatnonzero(candidates.kind < PHRASE)
        for number, kind in zip(names.tolist(), candidates.kind[names].tolist(), strict=True):
            span = candidates.spans[number]
            spelling = self.text[span[0] : span[1]].lower()
            if spelling not in self.by_spelling:
                support = np.bincount(entities[:number] + 1, same[number, :number], minlength=1)[1:]
                self._enter(spelling, kind, support)
            entities[number] = entity = self.by_spelling[spelling]
            if candidates.first[number] >= scores.passage.context or not self.mentions[entity]:
                self.mentions[entity][span] = kind
        sureness = np.ones(len(candidates))
        if len(names):
            present, column = np.unique(entities[names], return_inverse=True)
            membership = np.eye(len(present), dtype=np.float32)[column]
            wholes = _against_none(scores.links[..., 1], may_be_part)[names][:, names] @ membership
            for part, whole in np.argwhere(wholes > 0.5).tolist():
                if column[part] != whole:
                    self.wholes.setdefault(int(present[column[part]]), int(present[whole]))
            referents = same[:, names] @ membership
            linked = (candidates.kind == PHRASE) & (referents.max(1) > 0.5)
            entities[linked], sureness[linked] = present[referents.argmax(1)[linked]], referents.max(1)[linked]
        return entities.tolist(), sureness.tolist()

    def _enter(self, spelling: str, kind: int, support: np.ndarray) -> None:
        """Give a new spelling to the entity that most of its links point at, or to a new one."""
        entity = int(support.argmax()) if len(support) and support.max() > 0.5 else -1
        if entity >= 0 and kind == PERSON and not all(_may_be_one_person(spelling, s) for s in self.spellings[entity]):
            entity = -1
        if entity < 0:
            entity = len(self.spellings)
            self.spellings.append([])
            self.mentions.append({})
        self.by_spelling[spelling] = entity
        self.spellings[entity].append(spelling)

    def _decode_events(self, scores: PassageScores, entities: list[int], sureness: list[float]) -> None:
        queries, passage, count = scores.queries, scores.passage, len(scores.queries)
        modality, tense, real = np.split(scores.attributes, [len(MODALITIES), len(MODALITIES) + len(TENSES)], 1)
        confidence = _sigmoid(scores.proposed)
        triggers: list[Span | None] = [None] * count
        antecedents = np.arange(count)
        if self.anchored:
            word_ends = np.append(np.flatnonzero(passage.begins_word), len(passage))
            last = word_ends[np.searchsorted(word_ends, queries.at, side="right")] - 1
            triggers = list(zip(passage.starts[queries.at].tolist(), passage.ends[last].tolist(), strict=True))
            antecedents = np.where(np.eye(count, dtype=bool), 0, scores.event_links).argmax(1)
        else:
            confidence = confidence * _sigmoid(real[:, 1] - real[:, 0])
        arguments = self._decode_arguments(scores, entities, sureness)
        ids: list[str] = []
        first_number = len(self.events)
        for query, antecedent in enumerate(antecedents.tolist()):
            ids.append(ids[antecedent] if antecedent < query else f"e{first_number + query}")
        if not self.anchored:
            ids = [f"e{first_number + number}" for number in np.cumsum(confidence >= STORED.event) - 1]
        columns = (queries.type, modality.argmax(1), tense.argmax(1), confidence)
        for query, (type_, mode, when, sure) in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
            if self.anchored or confidence[query] >= STORED.event:
                name = self.inventory.types[type_]
                self.events.append(
                    Mention(
                        ids[query],
                        name,
                        triggers[query],
                        arguments[query],
                        MODALITIES[mode],
                        TENSES[when],
                        round(sure, 3),
                    )
                )

    def _decode_arguments(
        self, scores: PassageScores, entities: list[int], sureness: list[float]
    ) -> list[list[Argument]]:
        """Each query's fillers, surest first. A candidate takes one role, and an entity stands once in a role."""
        slots, probability = scores.pointers.argmax(1), _sigmoid(scores.pointers.max(1))
        queries, chosen = np.nonzero(probability >= STORED.argument)
        order = np.argsort(-probability[queries, chosen], kind="stable")
        queries, chosen = queries[order], chosen[order]
        types = scores.queries.type.tolist()
        found: list[dict[tuple[str, object], Argument]] = [{} for _ in types]
        columns = (queries, chosen, slots[queries, chosen], probability[queries, chosen])
        for query, candidate, slot, sure in zip(*(column.tolist() for column in columns), strict=True):
            role, span = self.inventory.slots[types[query]][slot], scores.candidates.spans[candidate]
            text = self.text[span[0] : span[1]]
            if text.startswith("-") and text[1:2].isalpha():  # what the tagger leaves of "ex-"
                text, span = text[1:], (span[0] + 1, span[1])
            entity = f"N{entities[candidate]}" if entities[candidate] >= 0 and role != TIME_ROLE else None
            filler = None if role == TIME_ROLE else entity or text.lower()
            sure = round(sure * (sureness[candidate] if entity else 1), 3)
            found[query].setdefault((role, filler), Argument(role, span, text, entity, sure))
        return [list(arguments.values()) for arguments in found]


def confident(mentions: list[Mention], cutoffs: Cutoffs) -> list[Mention]:
    """The stronger mentions, with their stronger arguments."""
    events = [
        replace(event, arguments=[argument for argument in event.arguments if argument.confidence >= cutoffs.argument])
        for event in mentions
        if event.confidence >= cutoffs.event
    ]
    return [event for event in events if event.trigger or event.arguments]
