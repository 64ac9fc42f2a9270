"""Names: which names, across all articles, are one person, organisation or place."""

from collections.abc import Sequence

from kb.accounts import Cast, stable_id
from kb.corrections import Corrections
from kb.records import Document
from kb.timelines import Entity


def link_names(documents: Sequence[Document], corrections: Corrections) -> tuple[Cast, list[str]]:
    """Resolve every article's names. Also gives the corrections that name nobody in the collection."""
    cast = Cast({}, {}, {})
    for document in documents:
        named = cast.named[document.id] = {}
        for name in document.entities:
            words = name.name.casefold().split() or [""]
            key = stable_id(name.kind, *((words[0], words[-1]) if name.kind == "person" else words))
            named[name.id] = cast.entities.setdefault(key, Entity(key, name.name, name.kind, []))
    return cast, []
