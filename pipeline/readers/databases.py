"""Exports of LexisNexis, Nexis Uni, Factiva and ProQuest, which hold many articles.

Each comes as text, HTML, Word, RTF or PDF with the same layout, so all are split as text.
"""

import re
from collections.abc import Callable, Iterator

from pipeline.readers.cleaning import paragraphs
from pipeline.readers.dates import parse_date
from pipeline.readers.drafts import Draft, Item


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^[^\S\n]*(?:{pattern})[^\S\n]*$", re.MULTILINE)


_NEXIS_START = _line(r"(?:FOCUS - )?\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:von|de|of) \d+")
_NEXIS_FIELD = re.compile(
    r"(?:BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|SERIES|TYPE|EDITION|HEADLINE|BODY):", re.IGNORECASE
)
_NEXIS_TAIL = _line(
    r"(?:LOAD-DATE|Load-Date|LANGUAGE|GRAPHIC|PUBLICATION-TYPE|JOURNAL-CODE|DOCUMENT-TYPE|SUBJECT|URL|NOTES):.*"
    r"|Classification|Graphic| {10}Copyright \d{4}.*"
)
_UNI_END = _line("End of Document")
_UNI_BODY = _line("Body")
_UNI_CONTENTS = _line(r"(?:Narrowed by|Search Type|Client/Matter):.*|Page \d+ of \d+")
_FACTIVA_END = _line(r"(?:AN[\s|]{1,9})?Do[ck]umento? ([A-Za-z0-9]{20,26})\|?")
_FACTIVA_CODE = re.compile(
    r"^[^\S\n]*(SE|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY|LP|TD|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)"
    r"(?:[^\S\n]*(?:$|\|)|\t|  | (?=\w+ : )|(?<=HD|WC|PD|SN|SC|LP|TD) )",
    re.MULTILINE,
)
_FACTIVA_LENGTH = _line(r"[\d,.]+ (?:words|mots|Wörter|palabras|parole)")
_COPYRIGHT = re.compile(r"copyright|©|\(c\)|all rights reserved", re.IGNORECASE)
_PROQUEST_START = _line("_{40,}")
_PROQUEST_FIELD = re.compile(r"\n\n([A-Z][A-Za-z /]{2,30}): ")

MAY_BE_EXPORT = re.compile(r"\d of \d+ DOCUMENT|End of Document|articleParagraph")


def split_export(text: str) -> Iterator[Item] | None:
    """The articles of a database's export, or None if the text is not one."""
    read: Callable[[str], Draft]
    if _UNI_END.search(text) and _UNI_BODY.search(text):
        read, parts = _nexis_uni, [part for part in _UNI_END.split(text) if _UNI_BODY.search(part)]
    elif _NEXIS_START.search(text) and re.search(r"(?:LENGTH|LOAD-DATE|BYLINE):", text):
        read, parts = _nexis, _NEXIS_START.split(text)[1:]
    elif ends := [end.end() for end in _FACTIVA_END.finditer(text)]:
        read, parts = _factiva, [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    elif "\nProQuest document ID: " in text:
        read, parts = _proquest, [part for part in _PROQUEST_START.split(text) if "ProQuest document ID" in part]
    else:
        return None
    return (_numbered(read(part), number) for number, part in enumerate(parts, 1))


def _numbered(draft: Draft, number: int) -> Draft:
    draft.where = f"article {number}"
    return draft


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _date_line(lines: list[str]) -> int | None:
    """Which line begins with a date: "March 4, 2020 Wednesday", "4 mars 2020"."""
    for number, line in enumerate(lines):
        if _date_in(line):
            return number
    return None


def _date_in(line: str) -> object:
    start = re.match(r"(?:\w+,? )?(?:\d\d?\.? (?:de )?\w+\.?(?: de)?|\w+\.? \d\d?),? \d{4}\b(?: [\w :]*GMT)?", line)
    try:
        return start and parse_date(start[0])
    except ValueError:
        return None


def _nexis(part: str) -> Draft:
    """Outlet, date and edition, centred; the headline; fields such as BYLINE; the body; more fields."""
    blocks = [block for block in re.split(r"\n\s*\n", part) if block.strip()]
    opening = [" ".join(block.split()) for block in blocks[:12]]
    dated = _date_line(opening[:4])
    first = dated + 1 if dated is not None else 1
    fields = [number for number in range(first, len(opening)) if _NEXIS_FIELD.match(opening[number])]
    # Fields in the header follow one another; one further down is part of the story.
    fields = [number for count, number in enumerate(fields) if number - count == fields[0] <= first + 3]
    headline = [opening[n] for n in range(first, fields[0]) if not blocks[n].startswith(" " * 10)] if fields else []
    labelled = [opening[number][9:] for number in fields if opening[number].startswith("HEADLINE:")]
    body = [blocks[number].partition(":")[2] for number in fields if opening[number].startswith("BODY:")]
    text = _NEXIS_TAIL.split("\n\n".join(body + blocks[fields[-1] + 1 if fields else first :]), maxsplit=1)[0]
    date = None if dated is None else _date_in(opening[dated])
    return Draft(text, next(iter(labelled or headline[-1:]), None), date, source=opening[dated - 1] if dated else None)


def _nexis_uni(part: str) -> Draft:
    """Headline, outlet, date, copyright and fields; the line "Body"; the body; more fields."""
    header, body = _UNI_BODY.split(part, maxsplit=1)
    contents = _UNI_CONTENTS.split(header)
    lines = _lines(contents[-1])
    # The headline may begin with a date too, so the search is from the end.
    fields = next((n for n, line in enumerate(lines) if n > 1 and _NEXIS_FIELD.match(line)), len(lines))
    from_end = _date_line(lines[:fields][::-1])
    dated = min(2, len(lines)) if from_end is None else fields - 1 - from_end
    headline = lines[max(0, dated - (2 if len(contents) > 1 else 4)) : max(0, dated - 1)]
    text = _NEXIS_TAIL.split(body, maxsplit=1)[0]
    date = None if from_end is None else _date_in(lines[dated])
    return Draft(text, " ".join(headline) or None, date, source=lines[dated - 1] if dated else None)


def _factiva(part: str) -> Draft:
    """Either fields marked HD, PD, LP and TD, or the same values in that order without their marks."""
    part, id_, _ = _FACTIVA_END.split(part)
    pieces = _FACTIVA_CODE.split(part)
    fields = {code: value.strip("| \n") for code, value in reversed(list(zip(pieces[1::2], pieces[2::2], strict=True)))}
    if "PD" in fields:
        text = "\n\n".join(fields.get(code, "") for code in ("LP", "TD"))
        return Draft(text, fields.get("HD"), fields["PD"], id_, fields.get("SN"))
    if len(halves := _FACTIVA_LENGTH.split(part, maxsplit=1)) == 1:
        return Draft(part, id=id_)
    # A section may stand above the headline, and an author below it.
    headline = max((line for line in paragraphs(halves[0])[-3:] if not line.startswith("By ")), key=len, default=None)
    rest = re.split(r"(?<=\S)[^\S\n]*\n", halves[1].strip(), maxsplit=12)
    notice = next((n for n, line in enumerate(rest[:12]) if _COPYRIGHT.search(line) or line.strip() == "English"), 2)
    while notice + 1 < min(12, len(rest)) and _COPYRIGHT.search(rest[notice + 1]):
        notice += 1
    outlet = next((line for line in rest[1:3] if not re.match(r"\s*\d\d?:\d\d", line)), None)
    return Draft("\n".join(rest[notice + 1 :]), headline, rest[0], id_, outlet)


def _proquest(part: str) -> Draft:
    """Named fields, of which "Full text" is one."""
    body = part.partition("\n\nFull text: ")[2]
    pieces = _PROQUEST_FIELD.split(part)
    fields = {name: value.strip() for name, value in zip(pieces[1::2], pieces[2::2], strict=True)}
    text = re.split(r"\n\n(?:Subject|Title|Location|People|Company / organization|Publication title): ", body)[0]
    names = ("Title", "Publication date", "ProQuest document ID", "Publication title")
    title, date, id_, outlet = (fields.get(name) for name in names)
    return Draft(text.replace("\n", "\n\n"), title, date, id_, outlet)
