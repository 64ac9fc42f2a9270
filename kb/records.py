"""Articles, and what the extractor finds in one article. Spans are [start, end) in characters of `text`."""

from typing import Literal

from msgspec import Struct

Span = tuple[int, int]
Kind = Literal["person", "organization", "place"]
Modality = Literal["actual", "plan", "maybe", "alleged", "not"]

RECENT, EARLIER, LATER = "~", "<", ">"
TIME_ROLE = "Time"


class Article(Struct, frozen=True, gc=False):
    """An article as read. `text` is the stored text: it begins with the title, if there is one."""

    text: str
    id: str | None = None
    title: str | None = None
    date: str | None = None  # the day of first publication, YYYY-MM-DD
    source: str | None = None  # the outlet
    url: str | None = None
    path: str | None = None  # the file on disk that held it


class Skipped(Struct, frozen=True, gc=False):
    """A file or an article that could not be used."""

    path: str
    where: str  # "line 12", "row 3", a member of an archive; empty for the whole file
    reason: str

    def line(self) -> str:
        """Its place and its reason, for a message."""
        return f"{', '.join(filter(None, (self.path, self.where)))}: {self.reason}"


class Name(Struct, gc=False):
    """A named entity of one article, with every place where it is named."""

    id: str
    kind: Kind
    name: str
    mentions: list[Span]
    part_of: str | None = None


class Argument(Struct, gc=False):
    """A filler of a role. `entity` is the id of a Name of the same article, or None if it is unnamed."""

    role: str
    span: Span
    text: str
    entity: str | None = None
    confidence: float = 1.0


class Mention(Struct, gc=False):
    """One mention of an event. Within an article, mentions of the same event share `id` and `type`."""

    id: str
    type: str
    trigger: Span | None
    arguments: list[Argument]
    modality: Modality = "actual"
    when: str = EARLIER  # RECENT, EARLIER or LATER; labelled data may hold a date instead
    confidence: float = 1.0


class Extraction(Struct, gc=False):
    """All that the extractor finds in a text. It depends on the text and the model alone."""

    sentences: list[Span]
    entities: list[Name]
    events: list[Mention]


class Document(Struct, gc=False):
    """An article with its extraction or its labels: one line of `newstrail extract`."""

    id: str
    text: str
    sentences: list[Span]
    entities: list[Name]
    events: list[Mention]
    date: str | None = None
    title: str | None = None
    source: str | None = None
    url: str | None = None


def stored_text(title: str | None, body: str) -> str:
    """The text in which offsets count."""
    return f"{title}\n\n{body}" if title else body
