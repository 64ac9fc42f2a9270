"""What defines a model apart from its weights."""

import hashlib
from typing import Annotated, Any, Literal, get_args

import numpy as np
from msgspec import Meta, Struct

from kb.records import EARLIER, LATER, RECENT, Kind, Modality
from kb.schema import Schema

NAME_KINDS: tuple[Kind, ...] = get_args(Kind)
PERSON, PHRASE, TIME = 0, 3, 4  # kinds of candidate: the three kinds of name come first
MODALITIES: tuple[Modality, ...] = get_args(Modality)
TENSES = (RECENT, EARLIER, LATER)

NAME_TAGS, PHRASE_TAGS = 7, 5  # two BIO rows, since a phrase may hold a name
REACH = 32  # tokens on each side of a trigger that are read a second time
DISTANCES = 29  # signed, logarithmic buckets
LAST_POSITION = 64  # later sentences share one position

Count = Annotated[int, Meta(ge=1)]


class Architecture(Struct, frozen=True, forbid_unknown_fields=True):
    """The network above the encoder."""

    queries: Literal["anchored", "learned"] = "anchored"
    learned_queries: Count = 5  # for each type
    width: Count = 256
    heads: Count = 4
    document_layers: Count = 2
    trigger_layers: Count = 2
    event_layers: Count = 1
    role_layers: Count = 1
    event_to_role_layers: Count = 1
    window: Annotated[int, Meta(ge=32)] = 256  # tokens that the encoder reads at once
    passage_windows: Count = 3  # windows whose events are decoded together

    @property
    def anchored(self) -> bool:
        return self.queries == "anchored"


class Cutoffs(Struct, frozen=True, forbid_unknown_fields=True):
    """The least confidence at which an event, and an argument, is kept."""

    event: float = 0.5
    argument: float = 0.5


# Later stages weigh weak readings against other articles, so more is stored than `extract` prints.
STORED = Cutoffs(0.3, 0.3)


class ModelConfig(Struct, frozen=True):
    """A model folder's `config.json`."""

    architecture: Architecture
    encoder: dict[str, Any]  # as transformers describes it
    cutoffs: Cutoffs = Cutoffs()
    files: dict[str, str] = {}  # SHA-256 of each of the folder's other files
    labels: str = ""  # the digest of its Inventory
    format: int = 1


class Inventory:
    """A schema's types and roles, numbered. A type's roles fill its first slots."""

    def __init__(self, schema: Schema) -> None:
        self.types = sorted(schema.types)
        self.slots = [sorted(schema.roles(name)) for name in self.types]
        self.roles = sorted({role for roles in self.slots for role in roles})
        self.digest = hashlib.sha256(repr((self.types, self.slots)).encode()).hexdigest()
        most = max(map(len, self.slots))
        self.slot_roles = np.array(
            [[self.roles.index(role) for role in roles] + [-1] * (most - len(roles)) for roles in self.slots]
        )
