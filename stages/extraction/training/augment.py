"""Variations on labelled articles, so that the network learns from grammar and not from who is famous."""

import random
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec.structs import replace

from kb.records import Document, Span

_FULL_NAME = re.compile(r"([^\W\d_]{2,}) (?:.* )?([^\W\d_]{3,})")


class NameSwapper:
    """Gives an article's people first and last names drawn from other articles."""

    def __init__(self, documents: Iterable[Document]) -> None:
        names = {name.name for document in documents for name in document.entities if name.kind == "person"}
        matches = [match for name in sorted(names) if name.istitle() and (match := _FULL_NAME.fullmatch(name))]
        self.first_names = sorted({match[1] for match in matches})
        self.last_names = sorted({match[2] for match in matches})

    def swap(self, document: Document, chance: random.Random) -> Document:
        """The same word is always replaced alike, so relatives still share a surname."""
        if not self.last_names:
            return document
        people = [name for name in document.entities if name.kind == "person"]
        # A first name tells "he" from "she", so it changes only where no pronoun needs it.
        needs_gender = re.search(r"\b(?:she|her)\b", document.text, re.I)
        substitutes = {}
        for person in people:
            if match := _FULL_NAME.fullmatch(person.name):
                substitutes[match[2]] = chance.choice(self.last_names)
                if not needs_gender and chance.random() < 0.5:
                    substitutes[match[1]] = chance.choice(self.first_names)
        edits = {
            word.span(): substitutes[word[0]]
            for person in people
            for start, end in person.mentions
            for word in re.compile(r"\w+").finditer(document.text, start, end)
            if word[0] in substitutes
        }
        return _edited(document, sorted(edits.items()))


def _edited(document: Document, edits: Sequence[tuple[Span, str]]) -> Document:
    ends = [end for (_, end), _ in edits]
    shifts = [0, *accumulate(len(new) - (end - start) for (start, end), new in edits)]
    kept = zip([0, *ends], edits, strict=False)
    text = "".join(document.text[since:start] + new for since, ((start, _), new) in kept)
    text += document.text[ends[-1] if ends else 0 :]

    def moved(span: Span) -> Span:
        return span[0] + shifts[bisect_right(ends, span[0])], span[1] + shifts[bisect_right(ends, span[1])]

    events = [
        replace(
            event,
            trigger=event.trigger and moved(event.trigger),
            arguments=[replace(argument, span=moved(argument.span)) for argument in event.arguments],
        )
        for event in document.events
    ]
    entities = [replace(name, mentions=list(map(moved, name.mentions))) for name in document.entities]
    return replace(
        document, text=text, sentences=list(map(moved, document.sentences)), entities=entities, events=events
    )


def restyle(document: Document, chance: random.Random) -> Document:
    """Headlines in title case or capitals, and curly quotation marks. No offset moves."""
    headline, line_end, body = document.text.partition("\n")
    style = chance.random()
    if style < 0.3 and body:
        shortest = chance.choice((1, 3))
        headline = re.sub(rf"(?<![\w'’])[a-z](?=[a-z]{{{shortest}}})", _upper, headline)
    elif style < 0.34:
        headline = re.sub("[a-z]+", _upper, headline)
        body = re.sub("[a-z]+", _upper, body) if style > 0.33 else body
    text = headline + line_end + body
    if chance.random() < 0.3:
        text = re.sub(r'(?<!\S)"', "“", text).replace('"', "”").replace("'", "’")
    return replace(document, text=text)


def _upper(match: re.Match[str]) -> str:
    return match[0].upper()
