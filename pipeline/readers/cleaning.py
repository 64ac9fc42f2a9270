"""Bringing text to one form: a paragraph to a line, and a blank line between paragraphs."""

import html
import re
import unicodedata

from pipeline.readers.markup import has_tags, html_text

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe]"
)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}\d?|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_FOOTNOTE = re.compile(r"(?<=\S)\[(?:\d{1,3}|[a-z]|edit|(?:note|nb) \d+|citation needed)\](?!\w)")
_DAMAGED = re.compile("[\x80-\x9f\ufb00-\ufb06\uff01-\uff5e]|[ÂÃÄÅâð][^\x00-\x7f]")  # only then is ftfy worth its time
_SENTENCE_END = re.compile(r"""[.!?…:]["'”’)\]]*$""")
_BULLET = re.compile(r"[-*•]\s|\d\d?[.)]\s")
_WIDEST_WRAP = 140


def clean_line(text: str) -> str:
    """A title or a name, on one line."""
    return " ".join(mended(html_text(text) if has_tags(text) else text).split())


def clean_body(text: str) -> str:
    """Paragraphs, however they were wrapped, indented or spaced."""
    return "\n\n".join(paragraphs(mended(html_text(text) if has_tags(text) else text)))


def ends_sentence(line: str) -> bool:
    """Whether a line ends as a sentence does, and a headline does not."""
    return bool(_SENTENCE_END.search(line[-6:]))


def paragraphs(text: str, may_have_headline: bool = False) -> list[str]:
    """Split into paragraphs, joining the lines that were broken only because they were full."""
    typed = text.splitlines()
    lines = [" ".join(line.split()) for line in typed]
    indents = [len(line) - len(line.lstrip()) for line in typed]
    width = _wrap_width(lines)
    found: list[list[str]] = []
    for number, (previous, line) in enumerate(zip(["", *lines], lines, strict=False)):
        if not line:
            continue
        indented = indents[number] > indents[number - 1] + 1 and ends_sentence(previous)
        if previous and not indented and _runs_on(previous, line, width, may_have_headline and len(found) == 1):
            found[-1].append(line if previous[-1] == "-" and previous[-2:-1].isalnum() else f" {line}")
        else:
            found.append([line])
    return ["".join(parts) for parts in found]


def _wrap_width(lines: list[str]) -> int | None:
    """The width at which the text was wrapped, if it was."""
    lengths = sorted(len(line) for line in lines if " " in line)  # a long address is never broken
    broken = sum(bool(a and b) and not ends_sentence(a) for a, b in zip(lines, lines[1:], strict=False))
    if not lengths or broken < 0.15 * len(lengths):
        return None
    width = lengths[int(len(lengths) * 0.9)]
    return width if 30 <= width <= _WIDEST_WRAP else None


def _runs_on(line: str, following: str, width: int | None, may_be_headline: bool) -> bool:
    if following[0].islower() and not ends_sentence(line):
        return True
    if width is None or len(line) > 1.25 * width or (_BULLET.match(following) and ends_sentence(line)):
        return False
    with_next_word = len(line) + 1 + len(following.partition(" ")[0])
    return with_next_word > width * (0.92 if ends_sentence(line) or may_be_headline else 0.6)


def mended(text: str) -> str:
    """Without entities, mojibake, invisible characters and footnote marks."""
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    if not text.isascii():
        if _DAMAGED.search(text):
            import ftfy

            text = ftfy.fix_text(text, uncurl_quotes=False, unescape_html=False)
        text = unicodedata.normalize("NFC", text)
    return _FOOTNOTE.sub("", _INVISIBLE.sub("", text))
