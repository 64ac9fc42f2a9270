"""The event types and their roles, read from a TOML file."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from kb.errors import NewstrailError

NEWS_SCHEMA = Path(__file__).with_name("news_schema.toml")
ROLE_SLOT = re.compile(r"\{([^{}]+?)\+?\}")  # {Role} in a type's wording, or {Role+} for two or more fillers


class EventType(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One type of event. Only `roles` is required, so every stage must work without the rest."""

    roles: tuple[str, ...]
    ace: str | None = None  # its name in ACE 2005
    # What is known of its place in time, for the filler of its first role; see docs/dates.md.
    follows: tuple[str, ...] = ()
    marks: Literal["start", "end"] | None = None
    recurs: Literal["seldom", "often"] = "often"
    lasts: bool = False
    usual_age: int = 60  # days
    weight: float = 1.0
    once: str | None = None  # a role that anyone fills only once, so that all reports of it are one event
    # How it is worded and grouped in the outputs; see docs/page.md. None of this affects extraction.
    label: str | None = None
    group: str | None = None
    noun: str | None = None
    says: tuple[str, ...] = ()
    says_if: dict[str, str] = {}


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
        kind = schema.types[name]
        for earlier in kind.follows:
            if earlier not in schema.types:
                raise NewstrailError(f"{path}: {name} follows {earlier}, which is not one of the schema's types")
        for role in ROLE_SLOT.findall(" ".join([kind.noun or "", *kind.says, *kind.says_if.values()])):
            if role not in schema.roles(name):
                raise NewstrailError(f"{path}: the wording of {name} uses {{{role}}}, which is not one of its roles")
    return schema


@cache
def news_schema() -> Schema:
    """The 40 types of the shipped model."""
    return read_schema(NEWS_SCHEMA)
