"""How long jobs tell of their progress."""


class Observer:
    """Hears nothing; the command line has one that shows it."""

    def say(self, message: str) -> None:
        """Something that the user should know now."""

    def progress(self, task: str, done: int = 0, total: int | None = None) -> None:
        """The task in hand. `total` is None while it is unknown."""
