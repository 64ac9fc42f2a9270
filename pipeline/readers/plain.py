"""An article typed or pasted as text: a few header lines, a headline and a body."""

import re
from pathlib import PurePath

from pipeline.readers.cleaning import ends_sentence, mended, paragraphs
from pipeline.readers.dates import Stamp, find_date
from pipeline.readers.drafts import Draft
from pipeline.readers.fields import plain_name, roles_of
from pipeline.readers.options import ReadOptions

_HEADER_LINES = 30
_HEADLINE_LINES = 5  # of a headline and its summary, above the date
_LONGEST_TITLE = 200
FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.{0,5000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_FIELD = re.compile(r"([A-Za-z][A-Za-z _-]{0,24}?)\s*[:=]\s*(.*)")
_OTHER_FIELDS = re.compile(r"authors?|by|byline|section|tags|category|keywords|language|length|words|copyright|slug")
NOT_FIRST = re.compile(r"\b(updated?|modified|edited|revised|accessed|retrieved|downloaded|saved|printed)\b", re.I)
_MEANT_AS_DATE = re.compile(
    r"(?:[\w.:]+,? ){0,3}?(?:\d+[-/.]\d+[-/.]\d|\d{8}|(?:\d\d?\w{0,2}\.? [\w.]+|[\w.]+ \d\d?\w{0,2}),? \d{4}\b)"
)
_PUBLISHED = re.compile(r"\b(published|posted|issued|released|filed|dated?)\b", re.IGNORECASE)
_BYLINE = re.compile(r"By [A-Z][\w.'’-]*(?:,? (?:and |& )?[A-Z][\w.'’-]*){1,7},? ?")
# All that may stand beside a date on a line that is there to give the date.
_BESIDE_DATE = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|first|last|originally|published|posted"
    r"|issued|released|filed|dated?|on|at|the|[ap]\.?m|(?-i:[A-Z]{1,4}T|UTC))\b|T?[\d:.]+(?:[ap]m|Z)?|[\W_]",
    re.IGNORECASE,
)
_DIVIDER = re.compile(r"[|•·]| [-–—/] ")
_BEFORE_DATELINE = re.compile(r"(?:[A-Z][\w.'’/-]*,? ){0,6}?(?:\([\w /]+\),? ?)?[-–—(]? ?")
_AFTER_DATELINE = re.compile(r"\)? ?(?:\([\w /-]+\)|/\w+/)? ?(?:[–—]|--? )| ?\([A-Z][\w /]+\)")


def draft_of_text(text: str, name: PurePath, title: str | None = None) -> Draft:
    """Take the header off a text. The date comes from it, else from a dateline, else from the file's name."""
    draft = Draft("", title)
    if front := FRONT_MATTER.match(text):
        for line in re.sub(r"(?:[>|]-?)?\n[ \t]+(?![\w-]+:|- )", " ", front[2]).splitlines():
            _take_field(line, draft)
        text = text[front.end() :]
    body = paragraphs(_without_header(mended(text), draft), may_have_headline=True)
    if body and draft.title:
        body = body[1:] if plain_name(body[0]) == plain_name(draft.title) else body
    elif len(body) > 1 and _is_headline(body[0]):
        draft.title = body.pop(0)
    if draft.date is None and body:
        draft.date = _dateline(body[0]) or _closing_date(body) or date_in_name(name)
    draft.text = "\n\n".join(body)
    return draft


def date_in_name(name: PurePath) -> Stamp | None:
    """The date in a file's name, or in the folders just above it if they are named by it: 2020/03/04/story.txt."""
    if (found := find_date(name.name)) and found[2] - found[1] >= 8:
        return found[0]
    folders = "/".join(name.parent.parts[-3:])
    found = find_date(folders) if re.fullmatch(r"\d{4}/\w+/\d\d?", folders) else None
    return found[0] if found else None


def published_in(line: str) -> object:
    """The date of publication that a byline gives, or None."""
    draft = Draft("")
    _take_date(line, draft)
    return draft.date


def _without_header(text: str, draft: Draft) -> str:
    lines = text.strip().split("\n")
    prose: list[str] = []
    for number, line in enumerate(lines[:_HEADER_LINES]):
        line = " ".join(line.split())
        # A date may also be all that a wrapped sentence leaves for its last line.
        runs_on = prose and number and lines[number - 1].strip() and line.endswith(".") and not line.endswith("m.")
        is_header = not runs_on and (_take_field(line, draft) or _take_date(line, draft) or _BYLINE.fullmatch(line))
        if is_header or re.fullmatch(r"[-=_*~#]{3,}", line):
            lines[number] = ""
        elif line:
            prose.append(line)
            if len(prose) > _HEADLINE_LINES or sum(map(len, prose)) > 2 * _LONGEST_TITLE:
                break
    return "\n".join(lines)


def _take_field(line: str, draft: Draft) -> bool:
    """Note a line such as "Title: …", and say whether it was one."""
    if re.fullmatch(r"https?://\S+", line):
        draft.url = draft.url or line
        return True
    if not (field := _FIELD.fullmatch(line)):
        return False
    name, value = field[1], field[2].strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1].replace('\\"', '"').replace("''", "'")
    roles = roles_of((name,), ReadOptions())
    if roles["date"]:
        if not _MEANT_AS_DATE.match(value) and not _is_date(value):  # "Date night: 5 ideas for 2020"
            return False
        draft.date = value if draft.date is None or "publi" in name.lower() and _is_date(value) else draft.date
        return True
    for role in ("title", "id", "source", "url"):
        # "Source: minister to resign" is a headline.
        if roles[role] and (role != "source" or len(value.split()) <= 5 and not re.search(r" (to|is|will) ", value)):
            setattr(draft, role, getattr(draft, role) or value or None)
            return True
    return bool(_OTHER_FIELDS.fullmatch(plain_name(name)) or NOT_FIRST.search(name) and _is_date(value))


def _is_date(text: str) -> bool:
    found = find_date(text[:200])
    return bool(found and not _BESIDE_DATE.sub("", text[: found[1]] + " " + text[found[2] :]))


def _take_date(line: str, draft: Draft) -> bool:
    """Note a line such as "By Ann Lee | March 4, 2020 10:15 GMT", and say whether it was one."""
    if len(line) > 160 or not (found := find_date(line)):
        return False
    stamp, start, end = found
    before, after = _DIVIDER.split(line[:start])[-1], _DIVIDER.split(line[end:])[0]
    if label := NOT_FIRST.search(before):
        if later := _PUBLISHED.search(line, end):
            _take_date(line[later.start() :], draft)
        return not _BESIDE_DATE.sub("", before[label.end() :] + " " + after) or bool(later)
    if re.match(r" ?[-–—] ?", line[end:]) and _is_date(line[end:]):  # a span of time
        return False
    before = re.sub(r"^(?:[Bb]y )?(?:[A-Z][\w.'’&-]* ){0,5}[A-Z][\w.'’&-]*, ", "", before)
    if byline := _BYLINE.match(before):
        before = before[byline.end() :]
    if _BESIDE_DATE.sub("", before + " " + NOT_FIRST.split(after)[0]) or re.search(r"(?: [a-z]+\b){3}", line[end:]):
        return False
    draft.date = stamp if draft.date is None else draft.date
    # What stands before a divider may be the headline.
    return not re.search(r"(?: [a-z]+\b.*){2}", line[:start].removesuffix(before))


def _is_headline(paragraph: str) -> bool:
    abbreviation = re.search(r"\b(?:(?:[A-Z]\.){2,}|Jr\.|Inc\.|Corp\.|Co\.)$", paragraph)
    return len(paragraph) <= _LONGEST_TITLE and (
        not ends_sentence(paragraph)
        or paragraph.rstrip("\"'”’").endswith(("?", "!"))
        or bool(abbreviation and len(paragraph) < 90)
    )


def _dateline(paragraph: str) -> Stamp | None:
    """The date in "OSLO, March 4, 2020 (Agency) - …"."""
    found = find_date(paragraph[:100])
    if not found or paragraph.startswith(("On ", "In ", "Since ", "By ", "From ")):
        return None
    stamp, start, end = found
    # "Ann Lee (4 March 1950 – 2 May 2020) was …" begins a life, not a report.
    if _BEFORE_DATELINE.fullmatch(paragraph[:start]) and (dash := _AFTER_DATELINE.match(paragraph, end)):
        following = find_date(paragraph[dash.end() : dash.end() + 30].lstrip())
        return None if following and following[1] == 0 else stamp
    return None


def _closing_date(body: list[str]) -> Stamp | None:
    """The date in a last line such as "First published on 4 March 2020"."""
    for line in body[-3:]:
        if len(line) < 80 and _PUBLISHED.search(line) and _is_date(line) and (found := find_date(line)):
            return found[0]
    return None
