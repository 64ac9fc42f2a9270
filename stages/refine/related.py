"""Which articles are reprints of one text, and which tell one story."""

import string
from collections import Counter, defaultdict
from collections.abc import Sequence

from kb.accounts import Cast
from kb.dates import days_of
from kb.records import Document

REPRINT_SHARE = 0.6  # of the shorter article's sentences
STORY_DAYS = 30
_PIECE = 32  # letters at each end of a sentence: an editor's change seldom touches both
_LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_NOT_LETTERS = (string.punctuation + string.whitespace).encode()


def find_origins(documents: Sequence[Document]) -> dict[str, str]:
    """For each article, the first one with nearly the same text. That is itself, unless it is a reprint."""
    origins: dict[str, str] = {}
    first_with: dict[int, str] = {}
    sizes: dict[str, int] = {}
    for document in documents:
        pieces, origin = _pieces(document), document.id
        if seen := [first_with[piece] for piece in pieces if piece in first_with]:
            earlier, shared = min(Counter(seen).items(), key=lambda item: (-item[1], item[0]))
            # One sentence in common makes a reprint only of an article that is little more.
            if shared >= REPRINT_SHARE * (min if shared > 4 else max)(len(pieces), sizes[earlier]):
                origin = origins[earlier]
        origins[document.id], sizes[document.id] = origin, len(pieces)
        if origin == document.id:
            first_with.update(dict.fromkeys(pieces, origin))
    return origins


def _pieces(document: Document) -> set[int]:
    pieces = set()
    for start, end in document.sentences or [(0, len(document.text))]:
        letters = document.text[start:end].encode(errors="ignore").translate(_LOWER, _NOT_LETTERS)
        if len(letters) > _PIECE:
            pieces.add(hash(letters[:_PIECE]))
            pieces.add(hash(letters[-_PIECE:]))
        else:
            pieces.add(hash(letters))
    return pieces


def find_stories(documents: Sequence[Document], cast: Cast) -> dict[str, str]:
    """For each article, the first of its story. An article follows a recent one with the same leading names."""
    stories: dict[str, str] = {}
    recent: dict[str, list[tuple[str, int, set[str]]]] = defaultdict(list)
    for document in documents:
        named, day = cast.named[document.id], days_of(document.date)[0] if document.date else 0
        ranked = sorted(document.entities, key=lambda name: -len(name.mentions))
        leading = [named[name.id].id for name in ranked if name.kind != "place" and name.id in named][:5]
        names, best = set(leading), (0.0, "")
        for name in leading[:3]:
            for other, other_day, other_names in recent[name][-3:]:
                if abs(day - other_day) <= STORY_DAYS:
                    best = max(best, (len(names & other_names) / min(len(names), len(other_names)), other))
            recent[name].append((document.id, day, names))
        stories[document.id] = stories.get(best[1], document.id) if best[0] >= 0.4 else document.id
    return stories
