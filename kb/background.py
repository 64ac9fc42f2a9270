"""The background knowledge base: dated facts in one SQLite file, indexed by event type and participant."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from kb.errors import NewstrailError
from kb.records import Kind
from kb.spelling import plain_words
from kb.timelines import EventDate

FORMAT = 1
_APPLICATION = 0x4E544247  # "NTBG" in the file's header tells a base from any other database
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "inc", "corp", "corporation", "co", "company", "ltd", "plc", "llc"}

_TABLES = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE facts (id INTEGER PRIMARY KEY, fact BLOB NOT NULL);
CREATE TABLE participants (
    type TEXT, name TEXT, fact INTEGER REFERENCES facts, PRIMARY KEY (type, name, fact)
) WITHOUT ROWID;
"""


class Party(Struct, frozen=True, array_like=True, gc=False):
    """An argument of a fact. `words` is its `name_key`, and `kind` is None if it is unnamed."""

    role: str
    words: str
    kind: Kind | None = None


class Fact(Struct, frozen=True, array_like=True, gc=False):
    """A dated event as one text tells it. `origin` is that text's fingerprint."""

    type: str
    parties: tuple[Party, ...]
    date: EventDate
    origin: str


def lookup_key(party: Party) -> str:
    """What a person or an organisation is filed under. Empty for anything else, a bare surname included."""
    words = party.words.split()
    while len(words) > 1 and words[-1] in _SUFFIXES:
        words.pop()
    if party.kind == "person":
        return f"{words[0]} {words[-1]}" if len(words) > 1 else ""
    return " ".join(words) if party.kind == "organization" else ""


def fingerprint(text: str) -> str:
    """The same for two copies of an article, even if one is cut short or differs in its punctuation."""
    return blake2b(" ".join(plain_words(text[:600])[:40]).encode(errors="replace"), digest_size=8).hexdigest()


def is_background(path: Path) -> bool:
    """Whether this file is a base, of any format."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3") and header[68:] == _APPLICATION.to_bytes(4)


def write_background(path: Path, facts: Iterable[Fact]) -> int:
    """Store facts in a new file, one at a time, and return their number."""
    count = 0
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF;" + _TABLES)
        with connection:
            for count, fact in enumerate(facts, 1):
                connection.execute("INSERT INTO facts VALUES (?, ?)", (count, msgspec.msgpack.encode(fact)))
                keys = sorted({lookup_key(party) for party in fact.parties} - {""})
                connection.executemany(
                    "INSERT INTO participants VALUES (?, ?, ?)", [(fact.type, k, count) for k in keys]
                )
    return count


class Background:
    """A base, open for reading. A look-up reads only the facts that it returns."""

    _decoder = msgspec.msgpack.Decoder(Fact)

    def __init__(self, path: Path) -> None:
        if not is_background(path):
            raise NewstrailError(f"{path}: not a background base; build one with `newstrail background`")
        self.path = path
        self._connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
        ((version,),) = self._query("PRAGMA user_version")
        if version != FORMAT:
            self.close()
            raise NewstrailError(
                f"{path}: a background base of format {version}, where this version reads format {FORMAT}; "
                "build it again with `newstrail background`"
            )

    def facts(self, event_type: str, key: str) -> list[Fact]:
        """The facts of a type in which a participant has this `lookup_key`."""
        query = "SELECT f.fact FROM participants p JOIN facts f ON f.id = p.fact WHERE p.type = ? AND p.name = ?"
        try:
            return [self._decoder.decode(fact) for (fact,) in self._query(query, event_type, key)]
        except msgspec.DecodeError as error:
            raise self._damaged(error) from error

    def close(self) -> None:
        """Let go of the file."""
        self._connection.close()

    def _query(self, query: str, *values: str) -> list[tuple]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._damaged(error) from error

    def _damaged(self, error: Exception) -> NewstrailError:
        return NewstrailError(f"{self.path}: the background base is damaged ({error}); build it again")
