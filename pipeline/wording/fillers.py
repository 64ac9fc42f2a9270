"""Which of an event's arguments its sentence may state. A merged event holds the slips of all its reports."""

import re
from collections import defaultdict

from kb.records import TIME_ROLE
from kb.spelling import stems
from kb.timelines import Event, Participant, Report

Fillers = dict[str, list[Participant]]

PLACE_ROLE = "Place"
_OUTVOTED = 3  # a filler of one article is doubted beside a rival that this many give
_FRINGE = 6  # and so is one that its rival outnumbers this many times, or that 1 article in 6 gives, 2 in 18, ...
_COMPARED = 12
_PRONOUN = re.compile(
    r"i|me|my|we|our|you|your|he|him|his|she|her|it|its|they|them|their|who|whom|whose|which|that|this|\w+sel(f|ves)"
)
_TOGETHER = frozenset(["all", "both", "couple", "pair", "two", "three", "each other"])
_WORD = re.compile(r"\w{4,}|\d+")


def choose_fillers(event: Event) -> tuple[Fillers, list[Participant]]:
    """The fillers to state, by role, and the names that too few of the articles give for that."""
    fillers = _by_role(event)
    doubted: list[Participant] = []
    if len(event.reports) >= _OUTVOTED:
        fillers, doubted = _attested(fillers, event.reports)
    for role, rivals in fillers.items():
        if len(rivals) > 1 and not all(rival.entity for rival in rivals):
            fillers[role] = _without_paraphrases(rivals, event.reports)
    return fillers, doubted


def stated_participants(event: Event) -> list[Participant]:
    """The arguments that the event's sentence states."""
    return [filler for rivals in choose_fillers(event)[0].values() for filler in rivals]


def _by_role(event: Event) -> Fillers:
    """The date is told apart, and whoever is given two roles keeps only the surer one."""
    surest: dict[str, Participant] = {}
    names = {argument.name for argument in event.arguments if argument.entity}
    for argument in event.arguments:
        name = argument.name.lower()
        if argument.role == TIME_ROLE or (not argument.entity and (argument.name in names or _PRONOUN.fullmatch(name))):
            continue
        key = argument.entity or f"{argument.role} {name}"
        if key not in surest or argument.confidence > surest[key].confidence:
            surest[key] = argument
    fillers: Fillers = {argument.role: [] for argument in surest.values()}
    for argument in sorted(surest.values(), key=lambda argument: 0 if argument.entity else -argument.confidence):
        fillers[argument.role].append(argument)
    return fillers


def _attested(fillers: Fillers, reports: list[Report]) -> tuple[Fillers, list[Participant]]:
    """Count the articles behind each filler: those that give its role the same entity, or one of the same words."""
    giving: dict[tuple[str, str], set[str]] = defaultdict(set)
    for report in reports:
        for given in report.arguments:
            start, end = (offset - report.span[0] for offset in given.span)
            for key in [given.entity] if given.entity else _words(report.sentence[start:end] if start >= 0 else ""):
                giving[given.role, key].add(report.document)

    def support(filler: Participant) -> int:
        keys = [filler.entity] if filler.entity else _words(filler.name)
        return max(1, len(set().union(*(giving[filler.role, key] for key in keys))))

    articles = len({report.document for report in reports})
    stated: Fillers = {}
    doubted = []
    for role, rivals in fillers.items():
        counted = sorted(((support(rival), rival) for rival in rivals), key=lambda pair: -pair[0])
        most = counted[0][0]
        if role == PLACE_ROLE:  # rival places are mostly rival claims: state one, and only a clear winner
            counted = counted[:1] if len(counted) == 1 or most > counted[1][0] else []
        for count, filler in counted:
            outvoted = (count == 1 and most >= _OUTVOTED) or count * _FRINGE <= most
            if not outvoted and articles < _FRINGE * (2 * count - 1):
                stated.setdefault(role, []).append(filler)
            elif filler.entity and role != PLACE_ROLE:
                doubted.append(filler)
    return stated, doubted


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower()) or [text.lower()]


def _without_paraphrases(rivals: list[Participant], reports: list[Report]) -> list[Participant]:
    """Reports word one thing in many ways, so keep only as many unnamed fillers as the fullest report has."""
    named = [rival for rival in rivals if rival.entity]
    unnamed = [rival for rival in rivals if not rival.entity and not (named and rival.name.lower() in _TOGETHER)]
    meanings = [stems(rival.name) or {rival.name} for rival in unnamed[:_COMPARED]]
    echoes = {i for i, one in enumerate(meanings) if any(one <= other or other <= one for other in meanings[:i])}
    unnamed = [rival for index, rival in enumerate(unnamed) if index not in echoes]
    given = ([not a.entity for a in report.arguments if a.role == rivals[0].role] for report in reports)
    fullest = max(given, key=lambda flags: (len(flags), -sum(flags)), default=[])
    return named + unnamed[: max(sum(fullest), not named) if fullest else None]
