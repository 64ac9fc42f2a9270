"""Writing a merged event as the record that users get."""

from collections.abc import Container

from kb.accounts import Account, Happening, Reading, has_timeline, stable_id
from kb.records import TIME_ROLE, Modality
from kb.timelines import Event, EventDate, Evidence, Participant, Report


def write_event(happening: Happening, taken: Container[str]) -> Event:
    """The event, still undated. Its id comes from its earliest report, and is none of those `taken`."""
    reports = []
    for account in happening.accounts:
        for reading in _cited(account, happening.modality):
            mention, (start, end) = reading.mention, reading.sentence
            evidence = [Evidence(f.role, f.argument.span, f.entity.id if f.entity else None) for f in reading.fillers]
            evidence += [Evidence(a.role, a.span) for a in mention.arguments if a.role == TIME_ROLE]
            document, confidence = account.document, round(mention.confidence, 3)
            sentence = document.text[start:end]
            reports.append(
                Report(document.id, mention.trigger, sentence, reading.sentence, mention.modality, confidence, evidence)
            )
    participants = [
        Participant(part.role, part.name, part.entity.id if part.entity else None, round(part.confidence, 3))
        for part in happening.parts
    ]
    entries = [part.confidence for part in happening.parts if has_timeline(part.entity)]
    kind, first = happening.accounts[0].type, reports[0]
    event_id = stable_id("ev", first.document, kind, first.trigger or first.span)
    while event_id in taken:  # one word may report two events
        event_id = stable_id("ev", event_id)
    sources = len({account.origin for account in happening.accounts})
    confidence = round(sum(entries) / len(entries), 3)
    return Event(event_id, kind, happening.modality, confidence, None, participants, reports, sources)


def _cited(account: Account, verdict: Modality) -> list[Reading]:
    """The mentions that bear out the verdict, and an article's denial. One that never bears it out is cited once."""
    if len(account.readings) == 1:
        return account.readings
    cited = [reading for reading in account.readings if reading.mention.modality == verdict]
    dissent = "not" if cited else account.modality
    if dissent != verdict:
        cited += [reading for reading in account.readings if reading.mention.modality == dissent][:1]
    return cited or account.readings[:1]


def date_claims(happening: Happening) -> list[EventDate | None]:
    """The dates given by the readings that agree with the verdict. Of a text and its reprints, the first speaks."""
    speakers: dict[str, str] = {}
    readings = [
        reading
        for account in happening.accounts
        if speakers.setdefault(account.origin, account.document.id) == account.document.id
        for reading in account.readings
    ]
    agreeing = [reading for reading in readings if reading.mention.modality == happening.modality]
    return [reading.date for reading in agreeing or readings]
