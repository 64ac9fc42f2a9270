"""Looking up the news's events in background bases."""

from collections.abc import Mapping, Sequence

from kb.background import Background, Fact, Party, fingerprint
from kb.dates import days_of
from kb.records import Document
from kb.spelling import name_key
from kb.timelines import Entity, Event, Participant
from stages.times.likeness import Filler, Sought, keys_of


class Search:
    """The bases, as one collection of news may ask them."""

    def __init__(
        self, backgrounds: Sequence[Background], entities: Mapping[str, Entity], documents: Sequence[Document]
    ) -> None:
        self._backgrounds, self._entities = backgrounds, entities
        self._news = {fingerprint(document.text) for document in documents}
        self._published = {document.id: document.date for document in documents}

    def sought(self, event: Event) -> Sought:
        """An event in the terms in which facts are compared with it."""
        days = [day for r in event.reports if r.modality == "actual" and (day := self._published.get(r.document))]
        fillers = [self._filler(argument) for argument in event.arguments]
        sentences = [report.sentence for report in event.reports]
        return Sought(event.type, fillers, sentences, event.date, days_of(min(days))[0] if days else None)

    def facts(self, sought: Sought) -> set[Fact]:
        """The facts of its type that share a name with it. An article of the news does not vouch for itself."""
        found = (fact for base in self._backgrounds for key in keys_of(sought) for fact in base.facts(sought.type, key))
        return {fact for fact in found if fact.origin not in self._news}

    def _filler(self, argument: Participant) -> Filler:
        entity = self._entities.get(argument.entity or "")
        if entity is None:
            return {Party(argument.role, name_key(argument.name))}
        aliases = entity.aliases
        if entity.kind == "person":
            # "George Bush" or "Bush", as an alias of "George W. Bush", could be someone else. A nickname is no doubt.
            first_name = name_key(entity.name).split()[:1]
            aliases = [a for a in aliases if len(words := name_key(a).split()) > 1 and words[:1] != first_name]
        return {Party(argument.role, name_key(name), entity.kind) for name in [entity.name, *aliases]}
