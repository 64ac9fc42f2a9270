"""One file's content, on disk or inside an archive, behind the limits on size."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import IO, Any

from pipeline.readers import limits
from pipeline.readers.drafts import Unreadable
from pipeline.readers.options import ReadOptions

HEAD_BYTES = limits.MB


class Bomb(Unreadable):
    """A file on disk unpacks to too much. Nothing more of it is read."""


@dataclass
class Budget:
    """How much one file on disk may still unpack to, through all its layers."""

    file: IO[bytes]
    size: int
    reached: int = 0  # how far the file has been read, so that a bomb is known by its first bytes
    unpacked: int = 0

    def check(self, more: int) -> None:
        """Refuse if `more` bytes would be too many."""
        self.reached = max(self.reached, self.file.tell())
        if self.unpacked + more > max(limits.FREE_EXPANSION, limits.EXPANSION * self.reached):
            raise Bomb(f"unpacks to more than {limits.EXPANSION} times its size; unpack it yourself if you trust it")

    def spend(self, size: int) -> None:
        """Count bytes that were unpacked."""
        self.check(size)
        self.unpacked += size


class _Metered(io.RawIOBase):
    """Counts what is unpacked. Of a damaged archive, it gives all that comes before the damage."""

    def __init__(self, inner: Any, budget: Budget) -> None:
        self._inner, self._budget = inner, budget
        self._damage: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        filled = 0
        try:
            while not self._damage and filled < len(buffer) and (chunk := self._inner.read1(len(buffer) - filled)):
                buffer[filled : filled + len(chunk)] = chunk
                filled += len(chunk)
        except Exception as error:
            self._damage = error
        if self._damage and not filled:
            raise self._damage
        self._budget.spend(filled)
        return filled


@dataclass
class Source:
    """A stream that can be looked into first, and then read once."""

    stream: "io.BufferedReader[Any]"
    name: PurePath  # without the suffixes of compression already undone
    options: ReadOptions
    budget: Budget
    member: str = ""  # its place in an archive
    depth: int = 0

    def inside(self, stream: Any, name: PurePath, member: str = "") -> "Source":
        """What this file holds, compressed or as one of its members."""
        if self.depth >= limits.NESTING:
            raise Unreadable(f"archives are nested more than {limits.NESTING} deep")
        # Reading this far ahead finds a bomb before any time is spent on its content.
        buffered = io.BufferedReader(_Metered(stream, self.budget), limits.FREE_EXPANSION + HEAD_BYTES)
        member = member or self.member
        return replace(self, stream=buffered, name=name, member=member, depth=self.depth + 1)

    @property
    def suffix(self) -> str:
        """The name's ending, in lower case."""
        return self.name.suffix.lower()

    @cached_property
    def head(self) -> bytes:
        """The first megabyte."""
        return self.stream.peek()[:HEAD_BYTES]

    @cached_property
    def _decoded_head(self) -> Any:
        return self._decode(self.head)

    @property
    def opening(self) -> str:
        """The first megabyte as text, by which the format is told."""
        return self._decoded_head.unicode_markup

    def _decode(self, data: bytes, declared: str | None = None) -> Any:
        from bs4.dammit import UnicodeDammit

        given = [self.options.encoding] if self.options.encoding else []
        return UnicodeDammit(data, given, user_encodings=["utf-8", declared or "utf-8", "windows-1252", "latin-1"])

    def read(self, limit: int | None = None) -> bytes:
        """All the bytes."""
        limit = limit or limits.FILE_BYTES
        if self.depth or self.budget.size <= limit:
            content = io.BytesIO()
            while content.tell() <= limit and (chunk := self.stream.read(HEAD_BYTES)):
                content.write(chunk)
            if content.tell() <= limit:
                return content.getvalue()
        raise Unreadable(f"larger than {limit // limits.MB} MB, the limit for this format")

    def seekable(self) -> IO[bytes]:
        """The bytes, for a format that keeps its index at the end."""
        return self.stream if self.stream.seekable() else io.BytesIO(self.read())

    def text(self, limit: int | None = None) -> str:
        """All the text."""
        return self.decode(self.read(limit))

    def decode(self, data: bytes) -> str:
        """Bytes as text, with Unix line ends."""
        from bs4.dammit import EncodingDetector

        text = self._decode(data, EncodingDetector.find_declared_encoding(data[:4096], is_html=True)).unicode_markup
        return re.sub(r"\r\r?\n|\r", "\n", text)

    def lines(self) -> Iterator[str | None]:
        """The text, streamed; None stands for an overlong line. A stray byte in one line does not affect the others."""
        encoding = self._decoded_head.original_encoding
        is_wide = len("\n\n".encode(encoding)) > len("\n".encode(encoding)) + 1  # so cannot be split as bytes
        text = io.TextIOWrapper(self.stream, encoding if is_wide else "latin-1", "replace")
        while line := text.readline(limits.LINE_CHARS):
            if len(line) < limits.LINE_CHARS:
                line = line if is_wide or line.isascii() else self._decode(line.encode("latin-1")).unicode_markup
                yield line.removeprefix("\ufeff")
                continue
            while line and not line.endswith("\n"):
                line = text.readline(limits.MB)
            yield None
