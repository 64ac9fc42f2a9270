"""What a user can tell the readers."""

from dataclasses import dataclass
from enum import StrEnum
from zoneinfo import ZoneInfo

from kb.errors import NewstrailError


class DateOrder(StrEnum):
    """How to read 03/04/2020."""

    DMY = "dmy"
    MDY = "mdy"


@dataclass(frozen=True)
class ReadOptions:
    """Each is needed only where the files themselves do not settle the matter."""

    text_field: str | None = None
    title_field: str | None = None
    date_field: str | None = None
    id_field: str | None = None
    date_order: DateOrder | None = None
    timezone: str | None = None  # the outlet's, for times that were stored in UTC
    encoding: str | None = None
    any_language: bool = False

    def __post_init__(self) -> None:
        if self.date_order not in (None, *DateOrder):
            raise NewstrailError(f"--date-order: {self.date_order!r} is neither dmy nor mdy")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise NewstrailError(f"--encoding: {self.encoding!r} is unknown; try cp1250 or mac-roman") from None
        try:
            if self.timezone:
                ZoneInfo(self.timezone)
        except (LookupError, ValueError, OSError):
            raise NewstrailError(f"--timezone: {self.timezone!r} is unknown; try America/New_York") from None
