"""DE-PPN: events and names from one article. Only `sentences` needs spaCy, and the CPU path needs no torch model."""
