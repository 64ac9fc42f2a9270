"""The event types and their roles, read from a TOML file."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from kb.errors import NewstrailError

NEWS_SCHEMA = Path(__file__).with_name("news_schema.toml")


class EventType(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One type of event. Only `roles` is required, so every stage must work without the rest."""

    roles: tuple[str, ...]
    ace: str | None = None  # its name in ACE 2005


class Schema(Struct, frozen=True, forbid_unknown_fields=True):
    """Event types by name. `common_roles` belong to every type."""

    types: dict[str, EventType]
    common_roles: tuple[str, ...] = ()

    def roles(self, event_type: str) -> tuple[str, ...]:
        """All the roles of a type, its own first."""
        return tuple(dict.fromkeys(self.types[event_type].roles + self.common_roles))


def read_schema(path: Path) -> Schema:
    """Read and check a schema file."""
    try:
        schema = msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=Schema)
    except OSError as error:
        raise NewstrailError(f"{path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise NewstrailError(f"{path}: not an event schema: {error}") from error
    if not schema.types:
        raise NewstrailError(f"{path}: the schema has no event types")
    for name in schema.types:
        if not schema.roles(name):
            raise NewstrailError(f"{path}: the type {name} has no roles")
    return schema


@cache
def news_schema() -> Schema:
    """The 40 types of the shipped model."""
    return read_schema(NEWS_SCHEMA)
