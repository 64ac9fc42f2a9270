"""Telling English from other languages."""

import re

_SAMPLE_CHARS = 2_000
_NOT_LETTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe-\U0010ffff]+")  # CLD2 rejects some of these
_PARTICLES = r"(?:(?:d[aeiou]s?|del|della|de[nr]|l[aeo]s?|v[ao]n|te[nr]|zu|bint?|ibn|[ae]l|[ey])[ -])*"
_NAME = re.compile(rf"(?<!\w){_PARTICLES}[A-ZÀ-ÞĀ-Ž][\w'’-]*")


def foreign_language(text: str) -> str | None:
    """The name of the text's language, if it is surely not English."""
    sample = _NOT_LETTERS.sub(" ", text[:_SAMPLE_CHARS])
    language = _detect(sample)
    # Names alone can make a short English text look foreign, so the other words must agree.
    if language and (sample.isupper() or _detect(_NAME.sub(" ", sample))):
        return language
    if not language and len(sample.encode("ascii", "ignore")) < len(sample) / 2 and len(sample) > 40:
        return "another script, or an encoding that --encoding must name"
    return None


def _detect(text: str) -> str | None:
    import pycld2

    reliable, _, shares = pycld2.detect(text, isPlainText=True)
    english = sum(percent for _, code, percent, _ in shares if code in ("en", "sco"))
    name, code, _, _ = shares[0]
    return name.removesuffix("T" if code == "zh-Hant" else "").title() if reliable and english < 30 else None
