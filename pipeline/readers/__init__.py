"""News as people have it, in; articles, and what could not be used, out."""

from pipeline.readers.options import DateOrder, ReadOptions
from pipeline.readers.reading import read_news

__all__ = ["DateOrder", "ReadOptions", "read_news"]
