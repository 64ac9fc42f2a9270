"""Salience: how central each person and organisation is to what happened in the collection."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kb.accounts import Cast, has_timeline
from kb.timelines import Event

DAMPING = 0.05  # the share of an entity's salience that flows to those it acts with or belongs to
RELATION = 0.1  # a part-of link's weight, against an event's confidence


def summed_confidence(events: Sequence[Event], cast: Cast, unshown: Mapping[str, float]) -> dict[str, float]:
    """Ji's salience: for each entity, the summed confidence of its part in the events that happened.

    `unshown` adds the facts that are each too doubtful for a timeline: together they still tell who matters.
    """
    sums: dict[str, float] = defaultdict(float, unshown)
    for event in events:
        for entity, confidence in _actors(event, cast).items():
            sums[entity] += confidence
    return dict(sums)


def pagerank(events: Sequence[Event], cast: Cast, unshown: Mapping[str, float]) -> dict[str, float]:
    """PageRank over entities, shared events and part-of links, personalised by Ji's sum and on its scale."""
    import networkx

    sums = summed_confidence(events, cast, unshown)
    if not (total := sum(sums.values())):
        return sums
    # Passing through an event's node is the same walk as these direct edges, in a graph a fifth of the size.
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for event in events:
        actors = _actors(event, cast)
        together = sum(actors.values())
        for entity, confidence in actors.items():
            for other, share in _leading(actors):
                weights[entity, other] += confidence * share / together
    for entity in sums:
        for whole in sorted(sums.keys() & cast.part_of.get(entity, ())):
            weights[entity, whole] += RELATION
            weights[whole, entity] += RELATION
    graph = networkx.DiGraph()
    graph.add_nodes_from(sums)
    graph.add_weighted_edges_from((*ends, weight) for ends, weight in weights.items())
    ranks = networkx.pagerank(graph, DAMPING, personalization=sums, tol=1e-9 / len(sums), max_iter=1000)
    return {entity: rank * total for entity, rank in ranks.items()}


def _actors(event: Event, cast: Cast) -> dict[str, float]:
    actors: dict[str, float] = {}
    for argument in event.arguments if event.modality == "actual" else ():
        if argument.entity and argument.confidence and has_timeline(cast.entities[argument.entity]):
            actors[argument.entity] = max(argument.confidence, actors.get(argument.entity, 0))
    return actors


def _leading(actors: Mapping[str, float], most: int = 20) -> list[tuple[str, float]]:
    return list(actors.items())[:most]
