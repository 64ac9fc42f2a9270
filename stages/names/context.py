"""Who else appears: the evidence that decides a short or doubtful name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec import Struct

from kb.dates import days_of
from kb.gazetteer import gazetteer
from kb.records import Document, Name
from kb.spelling import name_key
from kb.teasers import spelling_at

ENOUGH = 0.15  # the support at which a name joins a bearer
MARGIN = 3  # how many times the runner-up's support the winner needs
SAMPLE = 12  # sightings that stand for a group


class Setting(Struct, gc=False):
    """An article, with the keys of all its names in their order there."""

    document: Document
    keys: list[str]
    day: int | None


class Sighting(Struct, gc=False):
    """A name in one article."""

    setting: Setting
    name: Name
    key: str

    def spellings(self) -> list[str]:
        """The words of each of its mentions."""
        text = self.setting.document.text
        return [spelling_at(text, span) for span in self.name.mentions]


class Bearer:
    """The sightings taken to be of one entity."""

    __slots__ = ("sightings", "qualifier", "_company", "_counted")

    def __init__(self, sightings: Iterable[Sighting], qualifier: str = "") -> None:
        self.sightings = list(sightings)
        self.qualifier = qualifier  # the country, for a name that many countries use
        self._company: Counter[str | int] | None = None
        self._counted = 0

    def company(self) -> Counter[str | int]:
        """In how many of its articles each name, and each month, occurs."""
        if self._company is None:
            self._company = Counter()
        if self._counted < len(self.sightings):
            settings = [sighting.setting for sighting in self.sightings[self._counted :]]
            self._company.update(chain.from_iterable(setting.keys for setting in settings))
            self._company.update(setting.day // 30 for setting in settings if setting.day)
            self._counted = len(self.sightings)
        return self._company

    def is_in_news(self, day: int | None) -> bool:
        """Whether it was named within a month or so of `day`."""
        company = self.company()
        return day is not None and any(day // 30 + step in company for step in (-1, 0, 1))


class Context:
    """Every name of a collection, and how much a shared one tells."""

    def __init__(self, documents: Sequence[Document]) -> None:
        main_key = gazetteer().main_key
        self.sightings: dict[str, list[Sighting]] = {"person": [], "organization": [], "place": []}
        self.articles: Counter[str] = Counter()
        for document in documents:
            keys = [main_key(name_key(n.name)) if n.kind == "place" else name_key(n.name) for n in document.entities]
            setting = Setting(document, keys, days_of(document.date)[0] if document.date else None)
            self.articles.update(keys)
            for name, key in zip(document.entities, keys, strict=True):
                self.sightings[name.kind].append(Sighting(setting, name, key))

    def support(self, sighting: Sighting, bearer: Bearer) -> float:
        """For each other name in the article, the share of its other articles that name the bearer; summed."""
        company, countries = bearer.company(), gazetteer().country_names
        shared = sum(
            company[key] / max(self.articles[key] - 1, 1) * (0.5 if key in countries else 1)
            for key in sighting.setting.keys
            if key in company and key != sighting.key
        )
        return shared if sighting.setting.day is None or bearer.is_in_news(sighting.setting.day) else shared / 2

    def choose(self, sightings: Sequence[Sighting], bearers: Sequence[Bearer]) -> Bearer | None:
        """The bearer that the sightings' articles clearly point to, if any."""
        sample = sightings[:: len(sightings) // SAMPLE + 1]
        supports = [sum(self.support(sighting, bearer) for sighting in sample) / len(sample) for bearer in bearers]
        best, second = sorted([*supports, 0.0, 0.0], reverse=True)[:2]
        return bearers[supports.index(best)] if best >= ENOUGH and best >= MARGIN * second else None


def best_known(bearers: Iterable[Bearer], most: int = 8) -> list[Bearer]:
    """The bearers with most sightings: a short form stands for someone whom readers know."""
    return sorted(bearers, key=lambda bearer: -len(bearer.sightings))[:most]


def linked_groups(sightings: Sequence[Sighting], ties: Iterable[Iterable[object]]) -> list[list[Sighting]]:
    """Group the sightings that share a tie, directly or through others."""
    leaders = list(range(len(sightings)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = index = leaders[leaders[index]]
        return index

    first: dict[object, int] = {}
    for index, own in enumerate(ties):
        for tie in own:
            leaders[leader(index)] = leader(first.setdefault(tie, index))
    groups: dict[int, list[Sighting]] = {}
    for index, sighting in enumerate(sightings):
        groups.setdefault(leader(index), []).append(sighting)
    return list(groups.values())


def telling_company(sighting: Sighting) -> list[str]:
    """The other names of its article, without the countries that any two articles may share."""
    countries = gazetteer().country_names
    return [key for key in sighting.setting.keys if key != sighting.key and key not in countries]
