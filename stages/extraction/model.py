"""A model folder: its files, and the check that they are whole."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
from tokenizers import Tokenizer

from kb.errors import NewstrailError
from kb.schema import Schema, news_schema, read_schema
from stages.extraction.config import Inventory, ModelConfig

SHIPPED = Path(__file__).with_name("model")
CONFIG, SCHEMA, TOKENIZER, WEIGHTS = "config.json", "schema.toml", "tokenizer.json", "weights.safetensors"
GRAPHS = ("tokens.onnx", "document.onnx", "events.onnx")
FORMAT = 1


@dataclass(frozen=True)
class Model:
    """A model folder whose files have been checked."""

    folder: Path
    config: ModelConfig
    schema: Schema

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self.schema)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer.from_file(str(self.folder / TOKENIZER))

    @property
    def digest(self) -> str:
        """Changes whenever extractions could."""
        described = (self.config.architecture, self.config.files[WEIGHTS], self.config.files[TOKENIZER])
        return hashlib.sha256(msgspec.json.encode((*described, self.config.labels))).hexdigest()


def file_digest(path: Path) -> str:
    """A file's SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def marks_of(tokenizer: Tokenizer, config: ModelConfig) -> tuple[int, int, int]:
    """The tokens that open, close and pad a window."""
    opening, closing = tokenizer.encode("").ids
    return opening, closing, config.encoder.get("pad_token_id") or 0


def open_model(folder: Path | None = None) -> Model:
    """The model in a folder, by default the shipped one."""
    folder = folder or SHIPPED
    path = folder / CONFIG
    if not path.is_file():
        raise NewstrailError(
            f"{folder}: not a model folder: {f'it has no {CONFIG}' if folder.exists() else 'not found'}"
        )
    try:
        config = msgspec.json.decode(path.read_bytes(), type=ModelConfig)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise NewstrailError(f"{path}: damaged, or not a newstrail model: {error}") from error
    if config.format > FORMAT:
        raise NewstrailError(f"{path}: model format {config.format} is newer than {FORMAT}; upgrade newstrail")
    for name in (TOKENIZER, WEIGHTS, *GRAPHS):
        if not (folder / name).is_file():
            raise NewstrailError(f"{folder / name}: this file of the model is missing")
        if file_digest(folder / name) != config.files.get(name):
            raise NewstrailError(f"{folder / name}: damaged: its checksum is not the one in {CONFIG}; restore the file")
    model = Model(folder, config, read_schema(folder / SCHEMA) if (folder / SCHEMA).exists() else news_schema())
    if model.inventory.digest != config.labels:
        raise NewstrailError(f"{folder / SCHEMA}: missing, or not the types and roles that the model was trained on")
    return model
