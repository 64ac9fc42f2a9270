"""The answer key of a collection: its people, and the distinct events that they took part in."""

from collections import Counter
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from kb.dates import PartialDate
from kb.errors import NewstrailError
from kb.records import Span


class KeyArgument(Struct):
    """A filler of a role. `person` says whether `name` is one of the key's people; left out, it is looked up."""

    role: str
    name: str
    spellings: list[str] = []
    person: bool | None = None


class KeyReport(Struct):
    """Where an event is reported. With no trigger, anywhere in the article will do."""

    document: str
    trigger: Span | None = None


class KeyEvent(Struct):
    """One thing that happened."""

    type: str
    arguments: list[KeyArgument]
    date: str | None = None
    approximate: bool = False
    reports: list[KeyReport] = []


class KeyPerson(Struct):
    """Someone with a timeline. `events` are positions in the key's list; left out, they are those that name them."""

    name: str
    spellings: list[str] = []
    events: list[int] = []
    kind: Literal["person", "organization"] = "person"


class Key(Struct):
    """Once read, `people` are in order of their number of events, and every `spellings` holds at least the name."""

    people: list[KeyPerson]
    events: list[KeyEvent]


def read_key(path: Path) -> Key:
    """Read a key, check it, and fill in what it leaves out."""
    try:
        key = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Key)
        _complete(key)
    except OSError as error:
        raise NewstrailError(f"{path}: {error.strerror}") from error
    except (msgspec.DecodeError, ValueError) as error:
        raise NewstrailError(f"{path}: not an answer key: {error}") from error
    return key


def _complete(key: Key) -> None:
    if twice := [name for name, count in Counter(person.name for person in key.people).items() if count > 1]:
        raise ValueError(f"two people are called {twice[0]}; give namesakes different names and the same spellings")
    named_in: dict[str, dict[int, None]] = {person.name: {} for person in key.people}
    for number, event in enumerate(key.events):
        if event.date is not None:
            try:
                PartialDate.parse(event.date)
            except ValueError as error:
                raise ValueError(f"the date of event {number}: {error}") from error
        for argument in event.arguments:
            argument.spellings = argument.spellings or [argument.name]
            if argument.person is None:
                argument.person = argument.name in named_in
            if argument.person:
                if argument.name not in named_in:
                    raise ValueError(f"event {number} names {argument.name}, who is not among `people`")
                named_in[argument.name][number] = None
    for person in key.people:
        person.spellings = list(dict.fromkeys([*person.spellings, person.name]))
        if wrong := [number for number in person.events if number not in named_in[person.name]]:
            raise ValueError(f"{person.name} is given event {wrong[0]}, but no such event names them")
        person.events = list(dict.fromkeys(person.events or named_in[person.name]))
    key.people = sorted((person for person in key.people if person.events), key=lambda person: -len(person.events))
    if not key.people:
        raise ValueError("none of its people takes part in an event")
