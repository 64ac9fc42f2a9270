"""A SQLite file of ours: marked, versioned, and with its faults put in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kb.errors import NewstrailError


@dataclass(frozen=True)
class Format:
    """A kind of database."""

    name: str
    application_id: int
    version: int
    tables: str


@contextmanager
def connect(path: Path, form: Format, *, create: bool) -> Iterator[sqlite3.Connection]:
    """Open a database, refusing untouched any that is not of this format."""
    try:
        address = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
        with closing(sqlite3.connect(address, uri=True, isolation_level=None, timeout=30)) as connection:
            marks = [connection.execute(f"PRAGMA {mark}").fetchone()[0] for mark in ("application_id", "user_version")]
            if create and marks == [0, 0] and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                connection.executescript(
                    f"BEGIN IMMEDIATE; {form.tables}; PRAGMA application_id = {form.application_id};"
                    f"PRAGMA user_version = {form.version}; COMMIT"
                )
            elif marks[0] != form.application_id:
                raise NewstrailError(f"{path}: not a newstrail {form.name}; it was left untouched")
            elif marks[1] > form.version:
                raise NewstrailError(
                    f"{path}: this {form.name} has format {marks[1]}, newer than the {form.version} that this "
                    "newstrail reads; upgrade newstrail"
                )
            yield connection
    except sqlite3.Error as error:
        raise NewstrailError(f"{path}: {error}") from error


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """Write all or nothing. The lock comes first, since a read that turns into a write would not wait for it."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keep other runs off a database. The system frees the lock if this process dies."""
    from filelock import FileLock, Timeout  # slow to import, and readers never need it

    lock = FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise NewstrailError(f"{path}: another newstrail run is using this workspace; wait for it to end") from None
    try:
        yield
    finally:
        lock.release()
