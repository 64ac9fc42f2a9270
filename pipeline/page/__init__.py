"""`index.html`: one offline file that holds the timelines, their evidence, and the script that shows them."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path
from string import Template

import msgspec

from kb.corrections import Corrections
from kb.records import Document
from kb.schema import Schema
from kb.timelines import Timelines
from pipeline.memory import no_garbage_collection
from pipeline.page.payload import Limits, build_payload

DEFAULT_LIMITS = Limits()

_ASSETS = Path(__file__).with_name("assets")
# The scripts share one scope, in this order.
_SCRIPTS = (
    *("dom", "data", "search", "address", "marks"),
    *("filters", "ranking", "axis", "evidence", "article", "corrections", "timeline", "overview", "main"),
)


@no_garbage_collection()
def render_page(
    timelines: Timelines,
    documents: Sequence[Document],
    schema: Schema,
    corrections: Corrections,
    unapplied: Sequence[str] = (),
    limits: Limits = DEFAULT_LIMITS,
) -> bytes:
    """The whole page. `unapplied` are the corrections that no longer match anything."""
    payload = build_payload(timelines, documents, schema, corrections, limits)
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    head = Template(_asset("page.html")).substitute(style=_asset("page.css"), script_digest=digest)
    parts = [head.encode(), *_block("core", payload.core | {"unapplied": list(unapplied)})]
    parts += [part for number, block in enumerate(payload.evidence) for part in _block(f"evidence-{number}", block)]
    parts.append(f"<script>{script}</script>\n".encode())  # before the articles, so that the first view need not wait
    parts += [part for number, block in enumerate(payload.texts) for part in _block(f"texts-{number}", block)]
    return b"".join([*parts, b"</body>\n</html>\n"])


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _block(name: str, content: object) -> list[bytes]:
    """JSON in an element. Without any "<", nothing in an article can end the element."""
    encoded = msgspec.json.encode(content).replace(b"<", rb"\u003c")
    return [f'<script type="application/json" id="{name}">'.encode(), encoded, b"</script>\n"]
