"""Fictional articles, with their extraction written beside them."""

import re

from kb.records import Argument, Document, Mention, Name


def event(trigger, kind, *, when="<", modality="actual", same=None, confidence=0.95, **roles):
    """A mention to place in an article. A role's value is its words there; a list gives several."""
    return trigger, kind, when, modality, same, confidence, roles


def article(date, text, *events, people=(), organizations=(), id="a1", title=None):
    """Each string is looked for once in the text, an argument as near to its trigger as it occurs."""

    def spans(words):
        return [match.span() for match in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text)]

    kinds = dict.fromkeys(people, "person") | dict.fromkeys(organizations, "organization")
    names = [Name(name, kind, name, spans(name)) for name, kind in kinds.items()]
    mentions = []
    for number, (word, kind, when, modality, same, confidence, roles) in enumerate(events):
        trigger = spans(word)[0] if word else None
        arguments = [
            Argument(role, min(spans(w), key=lambda s: abs(s[0] - (trigger or s)[0])), w, w if w in kinds else None)
            for role, fillers in roles.items()
            for w in ([fillers] if isinstance(fillers, str) else fillers)
        ]
        mentions.append(Mention(same or f"e{number}", kind, trigger, arguments, modality, when, confidence))
    starts = [0, *(match.end() for match in re.finditer(r"(?<=[a-z\d]{4}\.) (?=[A-Z])|\n\n", text))]
    sentences = [
        (start, start + len(text[start:end].rstrip())) for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]
    return Document(id, text, sentences, names, mentions, date, title)


def hiring(when, employer="Tessaly Radio", person="Orla Venn", id="b1"):
    """An undated text that dates one hiring."""
    return article(
        None,
        f"In those days {person} was hired by {employer} in {when}.",
        event("hired", "Start-Position", Person=person, Entity=employer, Time=when),
        people=[person],
        organizations=[employer],
        id=id,
    )
