"""Finding an article's date expressions, each with the cues that stand round it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from kb.dates import PartialDate
from kb.records import Span
from stages.times.grammar import EXPRESSION, LEADING_WORDS, RANGE_END, Meaning, meaning_of, month_number, word_set
from stages.times.resolving import FUTURE, PAST, is_absolute, is_two_way, resolve

# Every expression holds one of these. Looking for them first is many times quicker than trying the whole grammar.
_CLUE = re.compile(
    r" (?=\d\d\d\d|\d\d?[/ ]\d\d?[/ ]|(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)?day|to(?:night|morrow)"
    r"|week|month|year|hour|night|fortnight|decade|morning|afternoon|evening|nineteen|two thousand|spring|summer|autumn"
    r"|fall |winter|quarter|christmas|easter |thanksgiving|halloween|anniv"
    r"|jan[u ]|feb|mar(?:ch| )|apr|may |jun[e ]|jul[y ]|aug[u ]|sep[t ]|oct[o ]|nov[e ]|dec[e ])"
)
_MARKS = bytes(c if chr(c).isalnum() or chr(c) == "/" else 32 for c in range(128)) + b" " * 128

_WORD = re.compile(r"[a-z]+|\d+|[^\s\w]")
_FILLER = word_set(
    "the early late mid middle end beginning start of earlier later about around nearly almost just some time"
    " sometime least at - morning night evening afternoon"
)
_OPENS_A_DATE = word_set(
    "in since until till by from before after during through throughout for between to and or on early late mid"
    " of - as the a"
)
_ALSO_NAMES = word_set("jan mar march april may jun june aug august")
_TENSE = re.compile(
    r"\b(?:(?P<future>will|shall|would|might|could|won.t|until|upcoming|effective|payable|scheduled|slated|planning"
    r"|due(?! to the)|(?:is|are|going|set) to|(?:expect|plan|intend|hope)(?:s|ed|ned|d)? to|expects?|adjourned"
    r"|postponed|begins|starts|opens|expires|be [a-z]+ed)"
    r"|(?P<past>was|were|had|did|since|(?:who|which|that|he|she|they|it) [a-z]+ed)"
    r"|(?P<just_before>(?:said|[a-z]+ed)(?= (?:on |in )?$))|said|told)\b"
)
_TENSES = {"future": FUTURE, "past": PAST, "just_before": PAST, None: 0}  # "said" opens a clause of its own
# News speaks of what is near: with each tense, a day of the year this close ahead is taken to be the coming one.
_DAYS_AHEAD = {FUTURE: 366, 0: 100, PAST: 20}
_NARRATIVE_REACH = 600  # characters: further back, a date no longer sets the scene


class Expression(Struct, gc=False):
    """A date expression where it stands."""

    start: int
    end: int
    sentence: int
    meaning: Meaning
    before: str  # the word that governs it, such as "since"
    after: str
    tense: int  # PAST, FUTURE, or 0 where the sentence does not say
    setting: PartialDate | None  # the date last spoken of
    setting_distance: int  # in sentences
    date: PartialDate | None = None  # its likeliest reading, by the text alone


def fold(text: str) -> str:
    """Lower case and plain spaces, with every character in its place."""
    return text.replace("İ", "I").lower().replace("\n", " ").replace("\xa0", " ")


def covered(spans: Iterable[Span], length: int) -> bytearray:
    """For each character of a text, whether one of the spans holds it."""
    marks = bytearray(length)
    for start, end in spans:
        marks[start:end] = b"\1" * (end - start)
    return marks


def find_expressions(
    text: str,
    folded: str,
    starts: Sequence[int],
    published: PartialDate | None,
    names: Iterable[Span] = (),
    hints: Iterable[Span] = (),
) -> list[Expression]:
    """The expressions in order.

    `folded` is `fold(text)` and `starts` are where its sentences begin. `names` are spans that name someone, and
    `hints` are spans thought to be dates.
    """
    named, hinted = covered(names, len(text)), covered(hints, len(text))
    found: list[Expression] = []
    setting: Expression | None = None
    for match in _matches(folded):
        meaning = meaning_of(match.lastgroup or "", match[0])
        if meaning is None:
            continue
        start, end = match.span()
        sentence = max(0, bisect_right(starts, start) - 1)
        opening = min(start, starts[sentence]) if starts else 0
        words = _WORD.findall(folded, max(opening, start - 30), start)
        following = _WORD.search(folded, end, end + 16)
        if not any(hinted[start:end]) and (all(named[start:end]) or _is_something_else(text, match, meaning, words)):
            continue
        if meaning.month and meaning.year is None and not meaning.unit:
            meaning = _with_borrowed_year(meaning, folded, end, found)
        near = setting if setting and start - setting.end < _NARRATIVE_REACH else None
        if (
            near
            and not published
            and meaning.month
            and (sentence - near.sentence > 1 or "\n" in text[near.end : start])
        ):
            near = None  # a biography jumps about, and has no publication date to rival a wrong year
        if meaning.is_offset and near and near.sentence != sentence:
            near = None  # "It comes a week after": the main clause is the day's news
        expression = Expression(
            start,
            end,
            sentence,
            meaning,
            before=next((word for word in reversed(words) if word not in _FILLER), "^"),
            after=following[0] if following else "$",
            tense=_tense(folded, opening, start, end) if is_two_way(meaning) else 0,
            setting=near.date if near else None,
            setting_distance=sentence - near.sentence if near else 0,
        )
        if words or not meaning.is_offset:  # at the head of a sentence, an offset has nothing yet to count from
            expression.date = _likeliest(expression, published)
        found.append(expression)
        if expression.date and not (
            meaning.is_offset or (meaning.narrative and meaning.shift < 0)
        ):  # a glance back does not move the story
            setting = expression
    return found


def _matches(folded: str) -> Iterator[re.Match[str]]:
    bare = f" {folded} ".encode("ascii", "replace").translate(_MARKS).decode()  # one place further on than `folded`
    done = 0
    for clue in _CLUE.finditer(bare):
        starts = [clue.start()]
        if starts[0] < done:
            continue
        for word in bare[max(0, starts[0] - 40) : starts[0]].split(" ")[:-6:-1]:
            if word and word not in LEADING_WORDS and not word[0].isdigit():
                break
            starts.append(starts[-1] - len(word) - 1)
        for start in reversed(starts):
            if start >= done and (match := EXPRESSION.match(folded, start)):
                done = match.end()
                yield match


def _is_something_else(text: str, match: re.Match[str], meaning: Meaning, words: list[str]) -> bool:
    """Whether these words are a first name (June), a verb or a noun (may, march), or a number (Flight 1549)."""
    start, end = match.span()
    if meaning.kind == "year":
        return bool(words) and words[-1] in ("flight", "resolution", "case", "number", "room", "bill", "route")
    if meaning.kind == "month":
        name = text[start:end].split()[-1]
        introduced = " " in match[0] or (bool(words) and words[-1] in _OPENS_A_DATE)
        return name.islower() or not (introduced or name.lower() not in _ALSO_NAMES)
    return (
        meaning.kind.startswith("month")
        and bool(re.search(r"\b(may|march|mar|august)\b", text[start:end]))
        and not meaning.year
    )


def _with_borrowed_year(meaning: Meaning, folded: str, end: int, found: list[Expression]) -> Meaning:
    """Take the year from the end of its range, or from where the article gave this very day in full."""
    assert meaning.month
    if (rest := RANGE_END.match(folded, end)) and (whole := meaning_of("calendar", rest[1] + rest[2])):
        back = meaning.month > month_number(rest[1])
        year = whole.year and whole.year - back
        return replace(
            whole,
            kind=meaning.kind + " with year",
            year=year,
            shift=whole.shift - back,
            month=meaning.month,
            day=meaning.day,
        )
    for earlier in reversed(found[-20:]):
        said = earlier.meaning
        if meaning.day and said.year and (said.month, said.day) == (meaning.month, meaning.day):
            return replace(meaning, kind="repeated", year=said.year)
    return meaning


def _tense(folded: str, opening: int, start: int, end: int) -> int:
    cues = list(_TENSE.finditer(folded, max(opening, start - 160), start))
    if cues:
        return _TENSES[cues[-1].lastgroup]
    cue = _TENSE.search(folded[end : end + 60].partition(".")[0]) if start - opening < 16 else None
    return _TENSES[cue.lastgroup] if cue else 0


def in_setting(expression: Expression) -> PartialDate | None:
    """Its date if it carries on from the date last spoken of, as in "He joined in 1990. In March he left"."""
    meaning, setting = expression.meaning, expression.setting
    if meaning.narrative:
        return resolve(meaning, setting, FUTURE)
    if setting and meaning.month and is_two_way(meaning):
        return (
            resolve(meaning, setting, FUTURE)
            if setting.month and setting.month > meaning.month + 6
            else resolve(replace(meaning, year=setting.year), None)
        )
    return None


def _likeliest(expression: Expression, published: PartialDate | None) -> PartialDate | None:
    meaning = expression.meaning
    if is_absolute(meaning):
        return resolve(meaning, None)
    if meaning.narrative:
        return in_setting(expression) if expression.setting else resolve(meaning, published, FUTURE)
    if published is None:
        return in_setting(expression)
    if not is_two_way(meaning) or not meaning.month:
        return resolve(meaning, published, expression.tense or PAST)
    past, future = resolve(meaning, published, PAST), resolve(meaning, published, FUTURE)
    if not past or not future:
        return past or future
    if (
        meaning.day
        and meaning.weekday is not None
        and (past.first.weekday() == meaning.weekday) != (future.first.weekday() == meaning.weekday)
    ):
        return past if past.first.weekday() == meaning.weekday else future
    onset = PartialDate(future.year, meaning.month) if meaning.season else future  # a season is given as its year
    days_ahead = (onset.first - published.first).days
    return future if days_ahead < _DAYS_AHEAD[expression.tense] else past
