"""The background knowledge base: dated facts in one SQLite file, indexed by event type and participant."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from kb.database import Format, connect, transaction
from kb.errors import NewstrailError
from kb.records import Kind
from kb.spelling import plain_words
from kb.timelines import EventDate

FORMAT = Format(
    "background base",
    application_id=0x4E544247,
    version=1,
    tables="""
    CREATE TABLE about (stamp TEXT NOT NULL, facts INTEGER NOT NULL);
    CREATE TABLE facts (id INTEGER PRIMARY KEY, json BLOB NOT NULL);
    CREATE TABLE participants (type TEXT, name TEXT, fact INTEGER, PRIMARY KEY (type, name, fact)) WITHOUT ROWID
    """,
)
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "inc", "corp", "corporation", "co", "company", "ltd", "plc", "llc"}


class Party(Struct, frozen=True, array_like=True, gc=False):
    """An argument of a fact. `words` is its `name_key`, and `kind` is None if it is unnamed."""

    role: str
    words: str
    kind: Kind | None = None
    name: str = ""  # a person's name as it is written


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


def is_database(path: Path) -> bool:
    """Whether this is a SQLite file, and so meant as a base and not as text."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


def write_background(path: Path, facts: Iterable[Fact], stamp: str = "") -> None:
    """Store facts in a new file, one at a time. `stamp` stands for what they were made from."""
    count = 0
    with connect(path, FORMAT, create=True) as db, transaction(db):
        for count, fact in enumerate(facts, 1):
            db.execute("INSERT INTO facts VALUES (?, ?)", (count, msgspec.json.encode(fact)))
            keys = sorted({lookup_key(party) for party in fact.parties} - {""})
            db.executemany("INSERT INTO participants VALUES (?, ?, ?)", [(fact.type, key, count) for key in keys])
        db.execute("INSERT INTO about VALUES (?, ?)", (stamp, count))


class Background:
    """A base, open for reading. A look-up reads only the facts that it returns."""

    _decoder = msgspec.json.Decoder(Fact)

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self._db = path, connection

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator["Background"]:
        """An existing base."""
        with connect(path, FORMAT, create=False) as connection:
            yield cls(path, connection)

    def stamp(self) -> str:
        """What it was built from."""
        return str(self._db.execute("SELECT stamp FROM about").fetchone()[0])

    def size(self) -> int:
        """How many facts it holds."""
        return int(self._db.execute("SELECT facts FROM about").fetchone()[0])

    def facts(self, event_type: str, key: str) -> list[Fact]:
        """The facts of a type in which a participant has this `lookup_key`."""
        query = "SELECT json FROM participants JOIN facts ON id = fact WHERE type = ? AND name = ?"
        try:
            return [self._decoder.decode(json) for (json,) in self._db.execute(query, (event_type, key))]
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise NewstrailError(
                f"{self.path}: this base is damaged ({error}); delete it and build it again"
            ) from error
