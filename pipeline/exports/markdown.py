"""Timelines as a Markdown document, each event with its clearest sentence and its sources."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from kb.schema import Schema
from kb.timelines import Event, Source, Timelines
from pipeline.wording.dates import date_in_words
from pipeline.wording.events import Wording
from pipeline.wording.sources import best_first, citation, quotation, standing, web_address

MARK = "<!-- newstrail export -->"

_MARKUP = re.compile(r"[\\`*_\[\]#|~$]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def as_markdown(timelines: Timelines, schema: Schema) -> bytes:
    """A heading for each timeline, and a list item for each of its events."""
    wording, sources = Wording(schema), {source.id: source for source in timelines.documents}
    items = {event.id: "\n".join(_item(event, wording, sources)) for event in timelines.events}
    blocks = [MARK]
    for timeline in timelines.timelines:
        entity = timeline.entity
        blocks.append(f"## {_text(entity.name)}")
        if aliases := [alias for alias in entity.aliases if alias != entity.name]:
            blocks.append(f"Also named {_text(', '.join(aliases))}.")
        blocks += [items[event] for event in timeline.events]
    return ("\n\n".join(blocks) + "\n").encode()


def _item(event: Event, wording: Wording, sources: dict[str, Source]) -> Iterator[str]:
    reports = best_first(event)
    source = sources.get(reports[0].document) or Source(reports[0].document)
    cited = _text(citation(source))
    if address := web_address(source):
        cited = f"[{cited}]({quote(address, safe=':/?#@!$&+,;=%~')})"
    yield f"- **{date_in_words(event.date)}**: {_text(wording.sentence(event))}"
    yield f"  > “{_text(quotation(reports[0]))}” ({cited})"
    yield ""
    yield f"  *{_text(standing(event, reports, sources))}*"


def _text(words: str) -> str:
    """Words that no renderer takes for markup. Not all of them honour a backslash before "<"."""
    escaped = _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(" ", words))
    return re.sub(r"&(?=\S)", "&amp;", escaped).replace("<", "&lt;").replace(">", "&gt;")
