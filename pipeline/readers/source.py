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

    on_disk: int
    unpacked: int = 0

    def check(self, more: int) -> None:
        """Refuse if `more` bytes would be too many."""
        if self.unpacked + more > max(limits.FREE_EXPANSION, limits.EXPANSION * self.on_disk):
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

    stream: io.BufferedReader
    name: PurePath  # without the suffixes of compression already undone
    options: ReadOptions
    budget: Budget
    member: str = ""  # its place in an archive
    depth: int = 0

    def inside(self, stream: Any, name: PurePath, member: str = "") -> "Source":
        """What this file holds, compressed or as one of its members."""
        if self.depth >= limits.NESTING:
            raise Unreadable(f"archives are nested more than {limits.NESTING} deep")
        buffered = io.BufferedReader(_Metered(stream, self.budget), HEAD_BYTES)
        member = member or self.member
        return replace(self, stream=buffered, name=name, member=member, depth=self.depth + 1)

    @property
    def suffix(self) -> str:
        """The name's ending, in lower case."""
        return self.name.suffix.lower()

    @cached_property
    def head(self) -> bytes:
        """The first megabyte."""
        return self.stream.peek(HEAD_BYTES)

    @cached_property
    def _decoded_head(self) -> Any:
        # A cut through the last character must not count against the encoding.
        return self._decode(self.head.rstrip(bytes(range(128, 256))) if len(self.head) >= HEAD_BYTES else self.head)

    @property
    def opening(self) -> str:
        """The first megabyte as text."""
        return self._decoded_head.unicode_markup

    def _decode(self, data: bytes) -> Any:
        from bs4.dammit import UnicodeDammit

        given = [self.options.encoding] if self.options.encoding else []
        return UnicodeDammit(data, given, user_encodings=["utf-8", "windows-1252"])

    def read(self, limit: int | None = None) -> bytes:
        """All the bytes."""
        limit = limit or limits.FILE_BYTES
        if self.depth or self.budget.on_disk <= limit:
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
        return re.sub(r"\r\r?\n|\r", "\n", self._decode(data).unicode_markup)

    def lines(self) -> Iterator[str | None]:
        """The text, streamed. None stands for an overlong line, and a surrogate for a byte that does not decode."""
        text = io.TextIOWrapper(self.stream, self._decoded_head.original_encoding, "surrogateescape")
        while line := text.readline(limits.LINE_CHARS):
            if len(line) < limits.LINE_CHARS:
                yield line.removeprefix("\ufeff")
                continue
            while line and not line.endswith("\n"):
                line = text.readline(limits.MB)
            yield None
