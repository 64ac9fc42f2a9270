"""Who says so: naming an article, and choosing the reports to quote."""

import re
from collections import Counter
from collections.abc import Mapping

from kb.records import Modality
from kb.timelines import Event, Report, Source
from pipeline.wording.dates import basis_in_words, date_in_words

_OUTLETS = 5
_LEAD = 500  # characters: what an article opens with is its own news, told in full
_WEB_ADDRESS = re.compile(r"https?://(?:[^/?#@\s]*@)?(?:www\.)?([^/?#:\s]+)\S*", re.IGNORECASE)


def web_address(source: Source) -> str | None:
    """The article's address if it is safe to make a link of: never `javascript:`, `data:` or `file:`."""
    return source.url if source.url and _WEB_ADDRESS.fullmatch(source.url) else None


def outlet(source: Source) -> str | None:
    """The outlet's name, or else the host of its address."""
    address = None if source.source else _WEB_ADDRESS.fullmatch(source.url or "")
    return address[1] if address else source.source


def citation(source: Source) -> str:
    """Outlet, day and headline, as far as they are known."""
    return ", ".join(part for part in (outlet(source), source.date, source.title or f"article {source.id}") if part)


def best_first(event: Event) -> list[Report]:
    """An event's reports: those that agree with its verdict first, then those that tell the agreed facts best."""
    if len(event.reports) == 1:
        return event.reports
    votes = Counter((a.role, a.entity) for report in event.reports for a in report.arguments)
    most = max(votes.values(), default=0)
    named = {(a.role, a.entity): a.name for a in event.arguments if votes[a.role, a.entity] > 1 or most < 3}
    dating = event.date and event.date.sentence
    misdating = {date.sentence for date in event.other_dates}

    def worth(report: Report) -> tuple[bool, float]:
        start, end = report.span
        given = {
            (a.role, a.entity): report.sentence[a.span[0] - start : a.span[1] - start]
            for a in report.arguments
            if start <= a.span[0] < end
        }
        shown = sum(2 if key[1] and given[key] in named[key] else 1 for key in given.keys() & named.keys())
        shown += 2 * (start < _LEAD) - sum(2 for _, entity in given.keys() - named.keys() if entity)
        dates = (report.sentence == dating) - 2 * (report.sentence in misdating)
        length = max(0, len(report.sentence) - 160) / 60
        return report.modality == event.modality, 4 * report.confidence + shown + dates - length

    return sorted(event.reports, key=worth, reverse=True)


def quotation(report: Report) -> str:
    """The supporting sentence on one line."""
    return " ".join(report.sentence.split())


def outlets(reports: list[Report], verdict: Modality, sources: Mapping[str, Source]) -> list[str]:
    """The outlets that report an event as its verdict has it. One that only foresaw or denied it does not say so."""
    agreeing = (sources.get(report.document) for report in reports if report.modality == verdict)
    return list(dict.fromkeys(name for source in agreeing if source and (name := outlet(source))))


def standing(event: Event, reports: list[Report], sources: Mapping[str, Source]) -> str:
    """How well an event is attested, in one line."""
    named = outlets(reports, event.modality, sources)
    who = f" ({', '.join(named[:_OUTLETS])}{', ...' if len(named) > _OUTLETS else ''})" if len(named) > 1 else ""
    facts = [counted(event.sources, "source") + who, f"date: {basis_in_words(event.date)}"]
    if event.other_dates:
        facts.append(f"also dated {', '.join(dict.fromkeys(map(date_in_words, event.other_dates)))}")
    return "; ".join([*facts, f"confidence {event.confidence:.0%}"])


def counted(count: int, noun: str) -> str:
    """A number with its noun: 1 source, 2 sources."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
