"""Writing the accounts of one event as one event."""

from kb.accounts import Account, stable_id
from kb.timelines import Event, Evidence, Participant, Report


def merge_accounts(accounts: list[Account]) -> Event:
    """One undated event from its accounts, earliest first."""
    participants, reports = {}, []
    for account in accounts:
        for reading in account.readings:
            mention, (start, end) = reading.mention, reading.sentence
            evidence = [Evidence(f.role, f.span, f.entity.id if f.entity else None) for f in reading.fillers]
            sentence = account.document.text[start:end]
            reports.append(
                Report(
                    account.document.id,
                    mention.trigger,
                    sentence,
                    (start, end),
                    mention.modality,
                    mention.confidence,
                    evidence,
                )
            )
            for f in reading.fillers:
                name, entity = (f.entity.name, f.entity.id) if f.entity else (f.text, None)
                participants[f.role, name] = Participant(f.role, name, entity, f.confidence)
    first = accounts[0]
    event_id = stable_id("ev", first.document.id, first.type, first.readings[0].mention.id)
    confidence = max(report.confidence for report in reports)
    sources = len({account.origin for account in accounts})
    return Event(
        event_id, first.type, accounts[-1].modality, confidence, None, list(participants.values()), reports, sources
    )
