"""The CoNLL measures of coreference, for two clusterings of the same mentions."""

from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import fmean, harmonic_mean

from eval.matching import best_total
from eval.score import percent


def score_coreference(true: Sequence[Hashable], said: Sequence[Hashable]) -> dict[str, dict[str, float]]:
    """MUC, B-cubed, CEAF-e and their mean, in percent. Each sequence names the cluster of each mention."""
    shared = Counter(zip(true, said, strict=True))
    true_sizes, said_sizes = Counter(true), Counter(said)

    links = len(true) - len(shared)
    muc = percent(links, len(said) - len(said_sizes)), percent(links, len(true) - len(true_sizes))
    b_cubed = (
        percent(sum(count**2 / said_sizes[ours] for (_, ours), count in shared.items()), len(said)),
        percent(sum(count**2 / true_sizes[theirs] for (theirs, _), count in shared.items()), len(true)),
    )
    aligned = best_total(
        list(true_sizes), list(said_sizes), lambda a, b: 2 * shared[a, b] / (true_sizes[a] + said_sizes[b])
    )
    ceaf = percent(aligned, len(said_sizes)), percent(aligned, len(true_sizes))

    scores = {
        name: {"precision": precision, "recall": recall, "f1": float(harmonic_mean([precision, recall]))}
        for name, (precision, recall) in {"muc": muc, "b_cubed": b_cubed, "ceaf_e": ceaf}.items()
    }
    mean = {measure: fmean(score[measure] for score in scores.values()) for measure in ("precision", "recall", "f1")}
    return {**scores, "conll": mean}
