"""One fingerprint of all that decides an article's dates, for whatever stores them."""

import hashlib
from importlib.metadata import version
from pathlib import Path

import msgspec

import kb
from kb.schema import Schema
from stages import times


def dating_digest(schema: Schema) -> bytes:
    """Changes with the code and weights that date events, the date library, and the schema."""
    digest = hashlib.sha256(msgspec.msgpack.encode((schema, version("dateparser"))))
    for package in (kb, times):
        for file in sorted(Path(package.__path__[0]).glob("*.*")):
            digest.update(file.read_bytes() if file.is_file() else b"")
    return digest.digest()
