"""Adding up the accounts of one event: its verdict, and its participants without repeats."""

import re

from kb.accounts import Account, Cast, Filler, Happening, Part, is_denial
from kb.gazetteer import gazetteer
from kb.records import Modality
from kb.spelling import plain_words, stems

_CORRECTING = re.compile(
    r"\b(?:correct(?:ion\b|ing|ed|s)|retract|erroneous|mistaken|wrongly|earlier report)", re.IGNORECASE
)
OUTDOUBTED = 2  # texts that still call it possible or alleged, for each that calls it a fact
MOST_WORDINGS = 50  # unnamed fillers of one role that a new one is compared with


def merge_accounts(accounts: list[Account], cast: Cast) -> Happening:
    """One event from its accounts. Its participants come from those that agree with the verdict, or denied by it."""
    modality = _verdict(accounts)
    if modality == "actual":
        accounts = [account for account in accounts if account.modality != "maybe"]  # speculation is no evidence
    parts: dict[tuple[str, str], Part] = {}
    for account in accounts:
        for reading in account.readings:
            if modality == "actual" and reading.mention.modality != "actual":
                continue  # someone who was only expected, or only accused, did not take part
            for filler in reading.fillers:
                entity, confidence = filler.entity, reading.mention.confidence * filler.argument.confidence
                key = filler.role, entity.id if entity else filler.name.lower()
                if part := parts.get(key):
                    part.backing.append((account, reading, filler))
                    part.confidence = max(part.confidence, confidence)
                elif entity or stems(filler.name):  # a pronoun that points at nobody says nothing
                    parts[key] = Part(
                        filler.role, _shown_name(filler), entity, [(account, reading, filler)], confidence
                    )
    merged = list(parts.values())
    has_rivals = len({role for role, _ in parts}) < len(merged)
    return Happening(accounts, modality, _without_repeats(merged, cast) if has_rivals else merged)


def _shown_name(filler: Filler) -> str:
    if filler.entity and filler.entity.kind == "person":
        return filler.entity.name
    name = " ".join(filler.name.split())
    return gazetteer().as_noun(name) if filler.entity and filler.entity.kind == "place" else name


def _verdict(accounts: list[Account]) -> Modality:
    """A fact outlasts plans and claims. The latest denial outlasts a fact that it corrects or is not outnumbered by."""
    if len(accounts) == 1:
        return accounts[0].modality
    facts = [account for account in accounts if account.modality == "actual"]
    if not facts:
        return accounts[-1].modality
    begun = facts[len(facts) // 2].document.date or ""
    doubts = [a for a in accounts if a.modality in ("maybe", "alleged") and (a.document.date or "") >= begun]
    if len({doubt.origin for doubt in doubts}) >= OUTDOUBTED * len({fact.origin for fact in facts}):
        return doubts[-1].modality
    last_word = facts[-1].document.date or ""
    denials = [a for a in accounts if a.modality == "not" and (a.document.date or last_word) >= last_word]
    denials = [a for a in denials if any(r.mention.confidence >= 0.5 and is_denial(r, a.document) for r in a.readings)]
    ends = {fact.document.id: fact.readings[-1].sentence for fact in facts}
    denials = [denial for denial in denials if denial.readings[-1].sentence > ends.get(denial.document.id, (-1, -1))]
    is_corrected = any(_corrects(denial) for denial in denials)
    later = {denial.origin for denial in denials if (denial.document.date or "") > last_word}
    if is_corrected or len(later) >= len({fact.origin for fact in facts}):
        return "not"
    return "alleged" if len({a.origin for a in denials}) >= len({fact.origin for fact in facts}) else "actual"


def _corrects(denial: Account) -> bool:
    """Whether the denial, or the few lines before it, speak of an error."""
    text, spans = denial.document.text, (reading.sentence for reading in denial.readings)
    return any(_CORRECTING.search(text, max(start - 250, 0), end) for start, end in spans)


def _without_repeats(parts: list[Part], cast: Cast) -> list[Part]:
    """Fold "police" into "Bergen police", and Egypt into Cairo. The best attested wording is shown."""
    kept: dict[str, list[tuple[Part, set[str]]]] = {}
    for part in sorted(parts, key=lambda part: (part.entity is None, -len(part.backing), -len(part.name))):
        words, others = set(plain_words(part.name)), kept.setdefault(part.role, [])
        twins = (other for other, said in others[:MOST_WORDINGS] if words <= said or said <= words)
        if not part.entity and (twin := next(twins, None)):
            if not twin.entity:
                twin.backing += part.backing
                twin.confidence = max(twin.confidence, part.confidence)
        else:
            others.append((part, words))
    shown = {id(part) for rivals in kept.values() for part, _ in rivals if not _holds_another(part, rivals, cast)}
    return [part for part in parts if id(part) in shown]


def _holds_another(part: Part, rivals: list[tuple[Part, set[str]]], cast: Cast) -> bool:
    if not part.entity or part.entity.kind != "place":
        return False
    return any(
        part.entity.id in cast.part_of.get(other.entity.id, ())
        and other.entity.id not in cast.part_of.get(part.entity.id, ())
        for other, _ in rivals[:MOST_WORDINGS]
        if other.entity and other.entity.kind == "place" and other.confidence >= min(part.confidence, 0.7)
    )
