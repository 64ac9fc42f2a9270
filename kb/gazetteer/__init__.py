"""Countries, provinces and large cities: their other names, and what they lie in. `build.py` writes the data."""

import re
from functools import cache
from pathlib import Path

from kb.spelling import name_key

PLACES = Path(__file__).with_name("places.tsv")
_ADJECTIVE = re.compile(r"(?:[^t]an|ish|ese|i|ch|eek|ss)$")


class Gazetteer:
    """Looks places up by `kb.spelling.name_key`. Where several bear a name, the largest stands first."""

    def __init__(self, table: str) -> None:
        self._main: dict[str, str] = {}
        self._holders: dict[str, list[str]] = {}
        self._country: dict[str, str] = {}
        self.country_names: dict[str, str] = {}  # as written, by key
        for line in table.splitlines():
            key, country, holders, aliases, written = line.split("\t")
            self._holders.setdefault(key, []).extend(filter(None, [*holders.split("|"), country]))
            self._country.setdefault(key, country)
            self._main.update(dict.fromkeys(filter(None, aliases.split("|")), key))
            if written:
                self.country_names[key] = written

    def main_key(self, key: str) -> str:
        """The key of a place's usual name: "britain" and "british" give "united kingdom"."""
        return self._main.get(key, key)

    def as_noun(self, name: str) -> str:
        """Ukraine for "Ukrainian". Any other name stays as it is."""
        key = name_key(name)
        return self.country_names.get(self._main.get(key, ""), name) if _ADJECTIVE.search(key) else name

    def country_of(self, key: str) -> str | None:
        """The country that a place is, or lies in."""
        return self._country.get(self.main_key(key)) or None

    def holders(self, key: str) -> set[str]:
        """The states, countries and regions that a place of this name lies in."""
        direct = self._holders.get(key, ())
        return {wider for holder in direct for wider in (holder, *self._holders.get(holder, ()))} - {key}


@cache
def gazetteer() -> Gazetteer:
    """The shipped gazetteer."""
    return Gazetteer(PLACES.read_text(encoding="utf-8"))
