"""How to train: a TOML file, or the name of one that ships."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from kb.errors import NewstrailError
from stages.extraction.config import Architecture, Count

RECIPES = Path(__file__).parents[1] / "recipes"

Share = Annotated[float, Meta(ge=0, le=1)]
Positive = Annotated[float, Meta(gt=0)]


class FreshEncoder(Struct, frozen=True, forbid_unknown_fields=True):
    """An encoder with no pretraining, which reads characters."""

    layers: Count
    width: Count
    heads: Count


class LossWeights(Struct, frozen=True, forbid_unknown_fields=True):
    """The paper's three lambdas, and one for the links that it does not have."""

    candidates: float = 5.0
    types: float = 10.0  # triggers, or the document-level classifier
    events: float = 0.5
    links: float = 1.0
    positives: Positive = 1.0  # a tag, a document's type or a record, against their absence; above 1 for sparse labels


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    """One training run. Without `encoder`, it goes on from an existing model."""

    encoder: str | FreshEncoder | None = None
    architecture: Architecture | None = None
    loss: LossWeights = LossWeights()
    matching: bool = True  # learned queries only; without it, records go to queries in the order given
    epochs: Positive = 10
    batch: Count = 8
    encoder_rate: Positive = 1e-4
    decoder_rate: Positive = 5e-4
    decay: Share = 0.94  # the closing share of the steps, over which the rates fall to zero
    dropout: Share = 0.1
    frozen_layers: int | None = None  # the embeddings and this many encoder layers stay as they are
    precision: Literal["auto", "full", "bfloat16"] = "auto"
    swap_names: Share = 0.0  # the share of articles whose people get other names
    restyle: bool = False  # other outlets' capitals and quotation marks
    seed: int = 0
    teacher: "Recipe | None" = None

    def architecture_from(self, base: Architecture) -> Architecture:
        """Its own, or else that of the model that it goes on from."""
        return self.architecture or (Architecture() if self.encoder else base)


def read_recipe(name: str) -> Recipe:
    """The recipe in a file, or a shipped one."""
    shipped = {path.stem: path for path in sorted(RECIPES.glob("*.toml")) if not path.stem.endswith("_schema")}
    path = shipped.get(name, Path(name))
    if not path.is_file():
        raise NewstrailError(f"{name}: no such recipe; give a TOML file, or one of {', '.join(shipped)}")
    try:
        return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=Recipe)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise NewstrailError(f"{path}: not a training recipe: {error}") from error
