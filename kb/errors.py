"""The one kind of error that users are meant to see."""


class NewstrailError(Exception):
    """A fault that the user can mend. The message is one line that names the file and the cause."""
