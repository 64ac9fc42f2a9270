"""ChFinAnn, the Chinese company announcements of Zheng et al. (2019), in the format of Doc2EDAG."""

from itertools import accumulate
from typing import Any

import msgspec
from msgspec import Struct

from kb.records import Argument, Document, Kind, Mention, Name

_PARTIES = {"EquityHolder", "Pledger", "Pledgee", "CompanyName", "StockAbbr", "LegalInstitution"}
_HOLDERS = {"EquityHolder", "Pledger"}
_LONGEST_PERSONAL_NAME = 3


class _Announcement(Struct):
    sentences: list[str]
    ann_mspan2dranges: dict[str, list[tuple[int, int, int]]]
    recguid_eventname_eventdict_list: list[tuple[int, str, dict[str, str | None]]]
    ann_mspan2guess_field: dict[str, str] = {}


def _kind(words: str, field: str | None) -> Kind:
    """The data has no kinds. Dates and amounts are filed as places, the one kind that gets no timeline."""
    if field in _HOLDERS and len(words) <= _LONGEST_PERSONAL_NAME:
        return "person"
    return "organization" if field in _PARTIES else "place"


def chfinann_document(item: Any) -> Document:
    """One `[id, announcement]` pair: a line for each sentence, a name for each candidate, a mention for each record."""
    key, announcement = msgspec.convert(item, tuple[str | int, _Announcement])
    lines = announcement.sentences
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    names: dict[str, Name] = {}
    for words, places in announcement.ann_mspan2dranges.items():
        if not places or not all(0 <= line < len(lines) for line, _, _ in places):
            raise ValueError(f"{words!r} is not placed in one of the {len(lines)} sentences")
        spans = sorted((starts[line] + start, starts[line] + end) for line, start, end in places)
        names[words] = Name(
            f"N{len(names) + 1}", _kind(words, announcement.ann_mspan2guess_field.get(words)), words, spans
        )
    events = []
    for number, (_, event_type, record) in enumerate(announcement.recguid_eventname_eventdict_list, start=1):
        filled = {role: words for role, words in record.items() if words is not None}
        if unplaced := [words for words in filled.values() if words not in names]:
            raise ValueError(f"{unplaced[0]!r} fills a role but is not in ann_mspan2dranges")
        arguments = [Argument(role, names[words].mentions[0], words, names[words].id) for role, words in filled.items()]
        events.append(Mention(f"r{number}", event_type, None, arguments))
    sentences = [(start, start + len(line)) for start, line in zip(starts, lines, strict=False) if line]
    return Document(str(key), "\n".join(lines), sentences, list(names.values()), events)
