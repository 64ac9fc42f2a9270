"""RSS and Atom."""

import io
import re
from collections.abc import Iterator

from pipeline.readers.dates import day_in_path
from pipeline.readers.drafts import Draft, Fault, Item
from pipeline.readers.markup import html_text, refuse_entities
from pipeline.readers.source import Source


def read_feed(source: Source) -> Iterator[Item]:
    """Each entry's full text, or its summary where that is all the feed has. Links are not followed."""
    import feedparser

    text = source.text()
    refuse_entities(text)
    # Given a string, feedparser would take it for an address.
    stream = io.BytesIO(re.sub(r"\A\s*(<\?xml[^>]*>)?", "", text).encode())
    feed = feedparser.parse(stream, resolve_relative_uris=False, sanitize_html=False)
    for number, entry in enumerate(feed.entries, 1):
        bodies = [_plain(part) for part in (*entry.get("content", ()), entry.get("summary_detail")) if part]
        link = entry.get("feedburner_origlink") or entry.get("link")
        # WordPress exports give the local time in a field of their own. RSS 1.0's only date is "updated" here.
        date = entry.get("wp_post_date") or entry.get("published") or entry.get("created") or day_in_path(link or "")
        yield Draft(
            max(bodies, key=len, default=""),
            _plain(entry.title_detail) if "title_detail" in entry else None,
            date or entry.get("updated"),
            entry.get("id"),
            entry.get("source", {}).get("title") or feed.feed.get("title"),
            link,
            f"item {number}",
        )
    if not re.search(r"</(?:rss|feed|rdf:RDF)\s*>", text[-5_000:], re.IGNORECASE):
        yield Fault("", "the feed is cut short, so its last item may be incomplete")


def _plain(part: dict[str, str]) -> str:
    return html_text(part["value"]) if "html" in part["type"] else part["value"]
