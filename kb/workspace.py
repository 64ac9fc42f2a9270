"""The workspace: every article that a user has given, and its extraction by each model."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from kb import identity
from kb.database import Format, connect, sole_writer, transaction
from kb.errors import NewstrailError
from kb.records import Article, Document, Extraction
from kb.schema import Schema, news_schema

FORMAT = Format(
    "workspace",
    application_id=0x4E54524C,
    version=1,
    tables="""
    CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE articles (
        key BLOB NOT NULL UNIQUE, text_key BLOB NOT NULL,
        id TEXT, title TEXT, date TEXT, source TEXT, url TEXT, text TEXT NOT NULL);
    CREATE INDEX articles_by_text ON articles (text_key);
    CREATE TABLE origins (path BLOB, key BLOB, fresh INTEGER NOT NULL, PRIMARY KEY (path, key)) WITHOUT ROWID;
    CREATE INDEX origins_by_article ON origins (key);
    CREATE TABLE extractions (text_key BLOB, model TEXT, json BLOB NOT NULL, UNIQUE (text_key, model))
    """,
)
_FIELDS = "text, id, title, date, source, url"  # in the order of Article's


class LastRun(Struct, frozen=True):
    """What the timelines were last built with."""

    model: str  # its digest
    model_folder: str | None = None  # None for the shipped model
    schema: Schema | None = None  # None for the news schema, whose wording may improve between releases
    background: tuple[str, ...] = ()


class Workspace:
    """Stored articles and extractions. Each method that writes is one transaction."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self._db = path, connection

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator["Workspace"]:
        """An existing workspace, to read."""
        if not path.is_file():
            raise NewstrailError(f"{path}: not found; give the folder that `newstrail run --out` wrote")
        with connect(path, FORMAT, create=False) as connection:
            yield cls(path, connection)

    @classmethod
    @contextmanager
    def edit(cls, path: Path) -> Iterator["Workspace"]:
        """A workspace to change, made if need be, and locked against other runs."""
        with sole_writer(path), connect(path, FORMAT, create=True) as connection:
            connection.execute("PRAGMA secure_delete = ON")  # a removed article must not linger in the file
            yield cls(path, connection)

    def last_run(self) -> LastRun | None:
        row = self._db.execute("SELECT value FROM settings WHERE name = 'last run'").fetchone()
        return msgspec.json.decode(row[0], type=LastRun) if row else None

    def record_run(self, run: LastRun) -> None:
        self._db.execute("REPLACE INTO settings VALUES ('last run', ?)", (msgspec.json.encode(run),))

    def schema(self) -> Schema:
        """The event types of the last run."""
        run = self.last_run()
        return run.schema if run and run.schema else news_schema()

    def add(self, articles: Iterable[Article]) -> list[bytes]:
        """Store the articles that are not there yet, and note their files. Returns every article's key."""
        keys = []
        with transaction(self._db):
            for a in articles:
                keys.append(key := identity.article_key(a))
                row = (key, identity.digest(a.text), a.text, a.id, a.title, a.date, a.source, a.url)
                self._db.execute(
                    f"INSERT OR IGNORE INTO articles (key, text_key, {_FIELDS}) VALUES (?,?,?,?,?,?,?,?)", row
                )
                self._db.execute("INSERT OR IGNORE INTO origins VALUES (?, ?, 1)", (_stored(a.path), key))
        return keys

    def drop_revised(self, held: dict[str, set[bytes]]) -> int:
        """Given the keys that files hold now, drop the old versions of their edited articles. Returns how many."""
        dropped = 0
        with transaction(self._db):
            for path, keys in held.items():
                known = dict(self._db.execute("SELECT key, fresh FROM origins WHERE path = ?", (_stored(path),)))
                gone, come = known.keys() - keys, [key for key in keys if known[key]]
                if gone and come:
                    for old in identity.revised(self._articles(gone), self._articles(come), len(keys) == 1):
                        dropped += self._leave(identity.article_key(old), path)
                if come:
                    self._db.execute("UPDATE origins SET fresh = 0 WHERE path = ?", (_stored(path),))
        return dropped

    def remove(self, keys: Collection[bytes]) -> None:
        """Delete articles, with their extractions."""
        with transaction(self._db):
            for key in keys:
                self._delete(key)

    def article_keys(self) -> set[bytes]:
        """The key of every stored article, without reading any text."""
        return {key for (key,) in self._db.execute("SELECT key FROM articles")}

    def catalogue(self) -> list[tuple[bytes, str, list[str]]]:
        """Each stored article's key, its id in results (or that of the article that it copies), and its files."""
        rows = self._db.execute(f"SELECT key, {_FIELDS} FROM articles").fetchall()
        articles = [Article(*row[1:]) for row in rows]
        ids = identity.identify(articles)
        originals = {(articles[n].text, day): id_ for n, id_ in ids.items() for day in (None, articles[n].date)}
        return [
            (row[0], ids.get(n) or article.id or originals[article.text, article.date], self._paths(row[0]))
            for n, (row, article) in enumerate(zip(rows, articles, strict=True))
        ]

    def unextracted(self, model: str, after: int = 0) -> tuple[list[bytes], int]:
        """The keys of the texts that this model has not read, and a mark to pass as `after` to get only later ones."""
        query = """SELECT rowid, text_key FROM articles a WHERE rowid > ? AND NOT EXISTS
                   (SELECT 1 FROM extractions e WHERE e.text_key = a.text_key AND model = ?) ORDER BY rowid"""
        keys = [key for _, key in self._db.execute(query, (after, model))]
        return keys, self._db.execute("SELECT coalesce(max(rowid), 0) FROM articles").fetchone()[0]

    def article_with_text(self, text_key: bytes) -> Article | None:
        """An article with this text, unless it has been dropped."""
        row = self._db.execute(f"SELECT key, {_FIELDS} FROM articles WHERE text_key = ?", (text_key,)).fetchone()
        return Article(*row[1:], *self._paths(row[0])[:1]) if row else None

    def store_extractions(self, model: str, extractions: Iterable[tuple[bytes, bytes]]) -> None:
        """Store (text key, Extraction as JSON) pairs."""
        query = "REPLACE INTO extractions SELECT text_key, ?, ? FROM articles WHERE text_key = ? LIMIT 1"
        with transaction(self._db):
            self._db.executemany(query, [(model, json, key) for key, json in extractions])

    def documents(self, model: str | None = None) -> list[Document]:
        """Every extracted article once, under a unique id; by default as the last run's model read it."""
        if model is None and (run := self.last_run()):
            model = run.model
        decode, articles, found = msgspec.json.Decoder(Extraction).decode, [], []
        query = f"""SELECT json, {_FIELDS} FROM articles JOIN extractions USING (text_key)
                    WHERE model = ? ORDER BY articles.rowid"""
        for json, *fields in self._db.execute(query, (model,)):
            articles.append(Article(*fields))
            found.append(decode(json))
        return [as_document(articles[n], id_, found[n]) for n, id_ in sorted(identity.identify(articles).items())]

    def _articles(self, keys: Iterable[bytes]) -> Sequence[Article]:
        query = f"SELECT {_FIELDS} FROM articles WHERE key = ?"
        return [Article(*self._db.execute(query, (key,)).fetchone()) for key in keys]

    def _paths(self, key: bytes) -> list[str]:
        rows = self._db.execute("SELECT path FROM origins WHERE key = ?", (key,))
        return [path.decode(errors="surrogateescape") for (path,) in rows if path]

    def _leave(self, key: bytes, path: str) -> bool:
        """An article leaves a file; it is deleted unless another file still holds it."""
        self._db.execute("DELETE FROM origins WHERE path = ? AND key = ?", (_stored(path), key))
        if any(Path(other).exists() for other in self._paths(key)):
            return False
        self._delete(key)
        return True

    def _delete(self, key: bytes) -> None:
        self._db.execute("DELETE FROM origins WHERE key = ?", (key,))
        for (text_key,) in self._db.execute("DELETE FROM articles WHERE key = ? RETURNING text_key", (key,)).fetchall():
            if not self.article_with_text(text_key):
                self._db.execute("DELETE FROM extractions WHERE text_key = ?", (text_key,))


def as_document(article: Article, id_: str, found: Extraction) -> Document:
    """An article joined with its extraction."""
    details = (article.date, article.title, article.source, article.url)
    return Document(id_, article.text, found.sentences, found.entities, found.events, *details)


def _stored(path: str | None) -> bytes:
    """As bytes, since a file's name need not be valid Unicode."""
    return (path or "").encode(errors="surrogateescape")
