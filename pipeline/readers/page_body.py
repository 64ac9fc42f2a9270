"""The article's text, out of all else on a web page."""

from typing import Any


def main_text(tree: Any, title: str | None) -> str:
    """The body, without the headline."""
    import trafilatura

    text = trafilatura.extract(tree, include_comments=False, include_tables=False) or ""
    return text.replace("\n", "\n\n")
