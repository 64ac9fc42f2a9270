"""What the reader of one format gives: articles that are not yet dated, cleaned or checked."""

from msgspec import Struct


class Draft(Struct, gc=False):
    """An article as its file has it. `text` is the body alone."""

    text: str
    title: str | None = None
    date: object = None  # as found: text, a number or a date
    id: str | None = None
    source: str | None = None
    url: str | None = None
    where: str = ""
    verbatim: bool = False  # not to be cleaned, since offsets into it may exist elsewhere


class Fault(Struct, gc=False):
    """One unusable item in a file whose other items are read."""

    where: str
    reason: str


class Unreadable(Exception):
    """The file, or the rest of it, cannot be read. The message is the cause."""


Item = Draft | Fault
