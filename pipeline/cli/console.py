"""Writing to the terminal, where an article's text must stay text."""

import re
import sys

FAILED, SOME_SKIPPED = 1, 3  # 2 is a wrong command line

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def printable(text: str) -> str:
    """One line without the control characters that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def complain(message: str) -> None:
    """Print an error as one line."""
    print(f"error: {printable(message)}", file=sys.stderr)
