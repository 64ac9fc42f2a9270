"""The few cases in which two accounts are, or cannot be, of one event, whatever a fitted model makes of them."""

import re

from kb.accounts import Account, Cast, is_labelled
from kb.gazetteer import gazetteer
from kb.records import EARLIER
from kb.schema import EventType
from kb.spelling import name_key
from stages.aggregate.outlines import UNDATED, YEAR, Outline, wording
from stages.aggregate.pairs import are_nested, days_between

FIRM_DATE = 0.6
LONG_TEXT = 500  # characters; two shorter articles may be alike by formula
REPRINT_DAYS = 5
TRIAL_DAYS = 30
_YEAR = re.compile(r"\d{4}")


def is_certain(one: Outline, other: Outline, kind: EventType) -> bool:
    """A reprint repeats an account, both tell of days of one trial, or of what happens to anyone only once."""
    first, second = one.account, other.account
    if first.origin == second.origin and first.document is not second.document and _is_copy(one, other):
        return True
    if _is_one_trial(one, other):
        return True
    these, those = one.actors.get(kind.once or ""), other.actors.get(kind.once or "")
    return bool(
        these and those and (these <= those or those <= these) and first.modality == second.modality == "actual"
    )


def is_impossible(one: Outline, other: Outline, kind: EventType, cast: Cast) -> bool:
    """They have other protagonists, places or firm dates, or one looks ahead to what was already over."""
    first, second = one.account, other.account
    if first.document is second.document and first.modality == second.modality and is_labelled(first.document):
        return True  # the labels tell them apart
    for ahead, done in ((one, other), (other, one)):
        if done.account.modality == "actual" and ahead.published and _looks_ahead(ahead.account):
            is_earlier = done.days[1] < ahead.published or (done.vagueness == UNDATED and done is one)
            return is_earlier or are_rivals(one, other, kind)
    if one.date and other.date and min(one.date.confidence, other.date.confidence) >= FIRM_DATE:
        apart = days_between(one, other)
        # Reports of a rare event may disagree by days. Two meetings on two stated days are two meetings.
        are_stated_days = one.vagueness == other.vagueness == 0 and one.date.basis == other.date.basis == "stated"
        if apart > (0 if are_stated_days and kind.recurs == "often" and not _is_one_trial(one, other) else 300):
            return True
    return are_rivals(one, other, kind) or _lead_elsewhere(one, other, kind, cast)


def _is_one_trial(one: Outline, other: Outline) -> bool:
    """A hearing takes a day, but each day's news of "the trial" tells of the same one."""
    return (
        all(
            (told.account.type, told.account.modality) == ("Trial", "actual")
            and told.vagueness < YEAR
            and "tria" in wording(told).triggers
            for told in (one, other)
        )
        and one.actors.get("Defendant", ()) == other.actors.get("Defendant")
        and days_between(one, other) <= TRIAL_DAYS
    )


def _looks_ahead(account: Account) -> bool:
    """Not so "whether he broke the law by firing her", a doubt about the past."""
    return account.modality in ("plan", "maybe") and account.readings[0].mention.when != EARLIER


def is_overshadowed(this: Outline, that: Outline, kind: EventType) -> bool:
    """Whether only a date without its year parts a rare event from one with the same actors and details."""
    if kind.recurs != "seldom" or not this.date or not this.everyone <= that.everyone:
        return False
    if this.date.basis == "stated" and _YEAR.search(this.date.expression or ""):
        return False
    agreeing = [not said.isdisjoint(that.words[role]) for role, said in this.words.items() if role in that.words]
    return bool(agreeing) and all(agreeing)


def _lead_elsewhere(one: Outline, other: Outline, kind: EventType, cast: Cast) -> bool:
    """Two well-known places in one of the type's own roles, neither within the other: Nairobi and Peru."""
    for role, here in one.places.items():
        if role in kind.roles and (there := other.places.get(role)) and not are_nested(here, there, cast):
            return all(gazetteer().country_of(name_key(cast.entities[place].name)) for place in here | there)
    return False


def are_rivals(one: Outline, other: Outline, kind: EventType) -> bool:
    """A's arrest is not B's, and A's meeting with B is not A's meeting with C."""
    for role, ours in one.actors.items():
        theirs = other.actors.get(role)
        if theirs and ours.isdisjoint(theirs) and ours & one.people and theirs & other.people:
            return True
    main = kind.roles[0] if kind.roles else ""
    these, those = one.actors.get(main), other.actors.get(main)
    if not these or not those or these == those:
        return False
    return these.isdisjoint(those) or (len(these) == len(those) == 2 and these | those <= one.people | other.people)


def _is_copy(one: Outline, other: Outline) -> bool:
    """Whether a reprint repeats this very sentence, whatever date its own day of publication makes of it."""
    text, other_text = one.account.document.text, other.account.document.text
    if len(text) < LONG_TEXT and one.published and other.published and other.published - one.published > REPRINT_DAYS:
        return False
    same_words = (
        text[slice(*one.account.readings[-1].sentence)] == other_text[slice(*other.account.readings[-1].sentence)]
    )
    return same_words and one.actors == other.actors and one.words == other.words
