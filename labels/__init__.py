"""The project's own label sheets, and the command that builds training data from them."""
