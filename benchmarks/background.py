"""What a background adds, and how often its dates are right.

python -m benchmarks.background NEWS.jsonl BACKGROUND.jsonl... [--timelines timelines.json]

All files are extractions or labels. Few undated events have a known date to check, so there is a second test: hide the
dates that the news states for earlier events, ask the background for them, and count the answers that agree.
First names are hidden and asked for likewise.
"""

import argparse
import json
from collections.abc import Sequence, Sized
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from benchmarks.linking import read_without_dates
from kb.background import Background, Party, lookup_key, write_background
from kb.dates import NEAR_DAYS, days_apart, days_of
from kb.records import Document
from kb.schema import news_schema
from kb.spelling import name_key
from kb.timelines import Entity, Event, EventDate, Timelines
from pipeline.linking import build_timelines
from stages.times import date_from_background, identify_from_background
from stages.times.facts import facts_of


def ask_for_hidden_dates(
    timelines: Timelines, news: Sequence[Document], base: Background
) -> list[tuple[Event, EventDate]]:
    """Each earlier event that has a stated date, as the background dates it once that is hidden, with the true date."""
    published = {source.id: source.date for source in timelines.documents}
    asked = []
    for event in timelines.events:
        first = min((day for report in event.reports if (day := published[report.document])), default=None)
        stated = event.date if event.date and event.date.basis in ("stated", "related news") else None
        if first and stated and stated.value and days_of(stated.value)[0] < days_of(first)[0] - NEAR_DAYS:
            asked.append((replace(event, date=EventDate(None, "near publication", before=first)), stated))
    hidden = {event.id: event for event, _ in asked}
    date_from_background([hidden.get(e.id) or replace(e) for e in timelines.events], _entities(timelines), [base], news)
    return asked


def ask_for_hidden_names(timelines: Timelines, news: Sequence[Document], base: Background) -> list[tuple[str, str]]:
    """With every person cut to a surname: the true name and the given one, for each whom the background names."""
    true = _entities(timelines)
    cut = {key: Entity(key, e.name.split()[-1], e.kind, []) if e.kind == "person" else e for key, e in true.items()}
    events = [replace(event, arguments=[replace(a) for a in event.arguments]) for event in timelines.events]
    identify_from_background(events, cut, [base], news, news_schema())
    return [(true[key].name, e.name) for key, e in cut.items() if e.kind == "person" and e.aliases]


def _entities(timelines: Timelines) -> dict[str, Entity]:
    places = {
        a.entity: Entity(a.entity, a.name, "place", []) for e in timelines.events for a in e.arguments if a.entity
    }
    return places | {timeline.entity.id: timeline.entity for timeline in timelines.timelines}


def _ends(name: str) -> str:
    return lookup_key(Party("", name_key(name), "person"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("background", type=Path, nargs="+")
    parser.add_argument("--timelines", type=Path, help="write the timelines, to score them against a key")
    parser.add_argument(
        "--list", action="store_true", help="list the dates and names given, and the answers that disagree"
    )
    arguments = parser.parse_args()
    news = read_without_dates(arguments.news)
    with TemporaryDirectory() as folder:
        texts = (text for path in arguments.background for text in read_without_dates(path))
        write_background(Path(folder, "base.db"), (fact for text in texts for fact in facts_of(text)))
        with Background.open(Path(folder, "base.db")) as base:
            timelines = build_timelines(news, news_schema(), background=[base]).timelines
            asked, facts = ask_for_hidden_dates(timelines, news, base), base.size()
            named = ask_for_hidden_names(timelines, news, base)
    if arguments.timelines:
        arguments.timelines.write_bytes(msgspec.json.encode(timelines))
    dated = [(event, event.date) for event in timelines.events if event.date and event.date.basis == "background"]
    answered = [(event, true) for event, true in asked if event.date and event.date.basis == "background"]
    wrong = [(event, true) for event, true in answered if days_apart(event.date, true) > NEAR_DAYS]
    misnamed = [(true, given) for true, given in named if _ends(true) != _ends(given)]
    if arguments.list:
        for true, given in misnamed:
            print(true, "was named", given)
        for event, date in dated + wrong:
            assert event.date
            print(event.type, date.value, repr(event.reports[0].sentence), event.date.value, repr(event.date.sentence))
    counts: dict[str, Sized] = {
        "dated": dated,
        "hidden": asked,
        "answered": answered,
        "answered_wrong": wrong,
        "named": named,
        "misnamed": misnamed,
    }
    print(json.dumps({"facts": facts} | {name: len(events) for name, events in counts.items()}))


if __name__ == "__main__":
    main()
