"""Finding the text, title and date among the named fields of a row or a JSON object."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from pipeline.readers.drafts import Draft, Fault, Item, Unreadable
from pipeline.readers.options import ReadOptions

Record = tuple[str, Mapping[str, Any]]  # where it is, and its fields

# Best first. Names are compared in lower case, by their letters and digits alone.
_NAMES = {
    "text": "text bodytext fulltext articletext maintext plaintext body articlebody storytext content articlecontent "
    "fullcontent article story newstext paragraphs transcript document contents description abstract summary "
    "leadparagraph shortdescription snippet",
    "title": "title headline webtitle articletitle heading head hed",
    "date": "firstpublished firstpublicationdate firstpublishedat datepublished publicationdate published publishedat "
    "publisheddate publishdate pubdate datepublish publishedon publishedtime publishtime webpublicationdate date "
    "articledate datetime posted postedat postdate dateposted issued dct",
    "id": "id articleid docid documentid storyid uuid guid",
    "source": "source sourcename outlet publication publisher newspaper medianame sitename sourcedomain domain",
    "url": "url weburl articleurl link permalink",
}
_USUAL = {role: names.split() for role, names in _NAMES.items()}
# Beside a publication date these tell when a record was made, so they count only where there is none.
_WEAK_DATES = ("timestamp", "created", "createdat", "createdutc", "time", "day")
_DATE_LIKE = re.compile(r"(?<![a-z])(?i:date|publish)|[a-z](Date|Publish)")
_NOT_PUBLICATION = re.compile(
    r"updat|modif|edit|revis|crawl|scrap|fetch|load|access|retriev|collect|export|import|added|sav|event|birth|comment"
    r"|publisher|dateline|by$|^is|status|last|expir",
    re.IGNORECASE,
)
_WRAPPERS = ("fields", "source", "meta", "metadata", "attributes", "data", "article")  # {"fields": {"bodyText": …}}
_INNER_VALUES = ("rendered", "main", "name", "title", "text", "value", "$date", "$oid")  # {"headline": {"main": …}}
_SAMPLE_RECORDS = 200


def plain_name(name: object) -> str:
    """A field's name as it is compared."""
    return re.sub(r"[\W_]+", "", str(name)).lower()


@lru_cache(maxsize=256)
def roles_of(names: tuple[str, ...], options: ReadOptions) -> dict[str, list[str]]:
    """For each role, the names among these that may hold it, best first."""
    spelled: dict[str, list[str]] = {}
    for name in names:
        spelled.setdefault(plain_name(name), []).append(name)
        if "." in name and plain_name(name.partition(".")[0]) in _WRAPPERS:
            spelled.setdefault(plain_name(name.partition(".")[2]) + ".", []).append(name)
    roles = {}
    for role, usual in _USUAL.items():
        given = getattr(options, f"{role}_field", None)
        wanted = [plain_name(given)] if given else usual
        roles[role] = [name for want in wanted for key in (want, f"{want}.") for name in spelled.get(key, ())]
    if not roles["date"] and not options.date_field:
        roles["date"] = [name for name in names if _DATE_LIKE.search(name) and not _NOT_PUBLICATION.search(name)]
        roles["date"] = roles["date"][:1] or [name for weak in _WEAK_DATES for name in spelled.get(weak, ())][:1]
    roles["day parts"] = [spelled[part][0] for part in ("year", "month", "day") if part in spelled]
    if len(roles["day parts"]) == 3:
        roles["date"] = [name for name in roles["date"] if name != roles["day parts"][2]]
    return roles


def has_text(fields: Mapping[str, Any], options: ReadOptions) -> bool:
    """Whether an object looks like an article."""
    flat = _flattened(fields)
    return bool(_first_text(flat, roles_of(tuple(flat), options)["text"]))


def drafts_of(records: Iterable[Record | Fault], options: ReadOptions, verbatim: bool = False) -> Iterator[Item]:
    """A draft for each record. A file that lacks a needed field altogether is refused once, not line by line."""
    records = iter(records)
    sample: list[Record | Fault] = []
    try:
        for record in islice(records, _SAMPLE_RECORDS):
            sample.append(record)
            if not isinstance(record, Fault) and not missing_field(tuple(_flattened(record[1])), options):
                break
        else:
            names = tuple({name: None for r in sample if not isinstance(r, Fault) for name in _flattened(r[1])})
            if names and (reason := missing_field(names, options)):
                raise Unreadable(reason)
    except Exception:
        yield from (record for record in sample if isinstance(record, Fault))
        raise
    for record in chain(sample, records):
        yield record if isinstance(record, Fault) else _draft(*record, options, verbatim)


def missing_field(names: tuple[str, ...], options: ReadOptions) -> str | None:
    """Why records with these fields cannot be read, if they cannot."""
    roles = roles_of(names, options)
    for role in ("text", "title", "date", "id"):
        given = getattr(options, f"{role}_field")
        if not roles[role] and (given or role == "text"):
            present = ", ".join(name[:30] for name in names[:12] if name) + (", …" if len(names) > 12 else "")
            return f"no field {repr(given) if given else 'for the text'} among {present}; name one with --{role}-field"
    return None


def _draft(where: str, fields: Mapping[str, Any], options: ReadOptions, verbatim: bool) -> Item:
    flat = _flattened(fields)
    roles = roles_of(tuple(flat), options)
    text = _first_text(flat, roles["text"])
    if not text:
        return Fault(where, "no text")
    title, id_, source, url = (_first_label(flat, roles[role]) for role in ("title", "id", "source", "url"))
    if title and "sentences" in fields and text.startswith(f"{title}\n\n"):
        text = text[len(title) + 2 :]  # an extraction or a labelled article, whose text is the stored text
    date = next((flat[name] for name in roles["date"] if flat[name] not in (None, "")), None)
    if date is None and len(parts := [_first_label(flat, [name]) for name in roles["day parts"]]) == 3 and all(parts):
        date = "-".join(str(part).strip().removesuffix(".0") for part in parts)
    return Draft(text, title, date, id_, source, url, where, verbatim)


def _flattened(fields: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat = {}
    for name, value in fields.items():
        if not isinstance(value, dict):
            flat[prefix + name] = value
        elif prefix.count(".") < 3:
            if inner := next((key for key in _INNER_VALUES if isinstance(value.get(key), str | int)), None):
                flat[prefix + name] = value[inner]
            flat |= _flattened(value, f"{prefix}{name}.")
    if not prefix:  # an object that wraps the article is not itself its text or its source
        for name in ("article", "_source"):
            if isinstance(fields.get(name), dict):
                flat.pop(name, None)
    return flat


def _first_text(flat: Mapping[str, Any], names: list[str]) -> str | None:
    for name in names:
        value = flat[name]
        if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
            value = "\n\n".join(value)
        if isinstance(value, str) and value.strip():
            return value
    return None


def _first_label(flat: Mapping[str, Any], names: list[str]) -> str | None:
    for name in names:
        value = flat[name]
        if isinstance(value, float):
            value = int(value) if value.is_integer() else None if value != value else value
        if isinstance(value, str | int | float) and str(value).strip():
            return str(value)
    return None
