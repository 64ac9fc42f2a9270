"""The model that training starts from: a pretrained encoder, a fresh one, or an earlier model."""

from collections.abc import Sequence
from typing import Any

import torch
from msgspec.structs import replace
from tokenizers import Regex, Tokenizer, models, pre_tokenizers, processors
from transformers import AutoModel, AutoTokenizer, BertConfig

from kb.errors import NewstrailError
from kb.records import Document
from kb.schema import Schema
from stages.extraction.config import Architecture, Inventory, ModelConfig
from stages.extraction.model import Model
from stages.extraction.network import Network
from stages.extraction.torch_model import TorchModel
from stages.extraction.training.recipe import FreshEncoder, Recipe

_ROWS_BY_TYPE = ("tokens.triggers.", "document.types.", "events.types.")
_ROWS_BY_ROLE = ("events.role.",)


def start_model(recipe: Recipe, schema: Schema, documents: Sequence[Document], base: Model) -> TorchModel:
    """An untrained or partly trained model for a schema. `base` serves only if the recipe names no encoder."""
    torch.manual_seed(recipe.seed)
    architecture = recipe.architecture_from(base.config.architecture)
    if recipe.encoder is None:
        return _from_model(base, architecture, schema)
    if isinstance(recipe.encoder, FreshEncoder):
        return _from_characters(recipe.encoder, architecture, schema, documents)
    return _from_pretrained(recipe.encoder, architecture, schema)


def _assemble(encoder: Any, architecture: Architecture, schema: Schema, tokenizer: Tokenizer) -> TorchModel:
    left_out = ("_name_or_path", "architectures", "transformers_version", "dtype")
    config = ModelConfig(architecture, {k: v for k, v in encoder.to_diff_dict().items() if k not in left_out})
    return TorchModel(Network(config, Inventory(schema)), config, schema, tokenizer)


def _from_pretrained(name: str, architecture: Architecture, schema: Schema) -> TorchModel:
    try:
        encoder, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, ValueError) as error:
        raise NewstrailError(f"{name}: this encoder cannot be loaded: {error}") from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    model = _assemble(encoder.config, architecture, schema, tokenizer)
    model.network.tokens.encoder.load_state_dict(encoder.state_dict(), strict=False)  # all but the pooler
    if model.network.tokens.reads_case:  # the second token type now marks a capital, not a second sentence
        table = model.network.tokens.encoder.embeddings.token_type_embeddings.weight.data
        table[1] = table[0] + 0.01 * torch.randn_like(table[0])
    return model


def _from_characters(
    size: FreshEncoder, architecture: Architecture, schema: Schema, documents: Sequence[Document]
) -> TorchModel:
    symbols = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted({c for document in documents for c in document.text})]
    tokenizer = Tokenizer(models.WordLevel({symbol: number for number, symbol in enumerate(symbols)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(r"\S"), "removed", invert=True)
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    encoder = BertConfig(
        vocab_size=len(symbols),
        hidden_size=size.width,
        num_hidden_layers=size.layers,
        num_attention_heads=size.heads,
        intermediate_size=2 * size.width,
        max_position_embeddings=architecture.window + 8,  # a batch is padded to a multiple of 8
    )
    return _assemble(encoder, architecture, schema, tokenizer)


def _from_model(base: Model, architecture: Architecture, schema: Schema) -> TorchModel:
    """Keep every weight that still fits. Types and roles keep theirs by name, and new ones start afresh."""
    config, old, new = replace(base.config, architecture=architecture), base.inventory, Inventory(schema)
    network = Network(config, new)
    learnt = TorchModel.load(base, "cpu").network.state_dict()
    for name, weight in network.state_dict().items():
        if name not in learnt or learnt[name].shape[1:] != weight.shape[1:]:
            continue
        if name.startswith(_ROWS_BY_TYPE + _ROWS_BY_ROLE):
            had, has = (old.types, new.types) if name.startswith(_ROWS_BY_TYPE) else (old.roles, new.roles)
            for label in set(had) & set(has):
                weight[has.index(label)] = learnt[name][had.index(label)]
        elif learnt[name].shape == weight.shape:
            weight.copy_(learnt[name])
    return TorchModel(network, config, schema, base.tokenizer)
