"""A user's decisions. They point at names or at (article, span), since clusters change as articles arrive."""

from msgspec import Struct

from kb.records import Span


class NameDecision(Struct, frozen=True, forbid_unknown_fields=True):
    """Names that are one entity, or that are all different ones."""

    names: tuple[str, ...]


class EventDecision(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Points at the event that an article reports at `span`."""

    document: str
    span: Span
    type: str | None = None
    date: str | None = None
    note: str | None = None
    about: tuple[str, ...] = ()  # arguments that it must have: without triggers, events share a span

    def describe(self) -> str:
        """The decision's target, for a message."""
        note = f" ({self.note})" if self.note else ""
        return f"{self.type or 'event'} at {list(self.span)} of the article {self.document}{note}"


class Corrections(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Everything in a corrections file."""

    same: tuple[NameDecision, ...] = ()
    different: tuple[NameDecision, ...] = ()
    wrong: tuple[EventDecision, ...] = ()
    dated: tuple[EventDecision, ...] = ()
