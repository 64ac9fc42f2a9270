"""A logistic (maximum entropy) model over named features, kept as JSON."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from operator import mul
from pathlib import Path

from msgspec import Struct

Features = Mapping[str, float] | Iterable[str]  # names alone count 1 each
_MOST_LOG_ODDS = 200.0  # so that the odds stay finite


class Logistic(Struct, frozen=True):
    """Turns features into a probability. A feature that it never saw counts for nothing."""

    bias: float
    weights: dict[str, float]

    def log_odds(self, features: Features) -> float:
        """Of yes against no, or of an option against none."""
        weight = self.weights.get  # fsum, so that the order of a set of features cannot change the result
        if isinstance(features, Mapping):
            return self.bias + math.fsum(map(mul, map(weight, features, repeat(0.0)), features.values()))
        return self.bias + math.fsum(map(weight, features, repeat(0.0)))

    def probability(self, features: Features) -> float:
        """The probability that the answer is yes."""
        return 0.5 + 0.5 * math.tanh(self.log_odds(features) / 2)

    def chances(self, options: Iterable[Features]) -> list[float]:
        """The probability of each option. What they leave is that of none."""
        odds = [math.exp(min(self.log_odds(option), _MOST_LOG_ODDS)) for option in options]
        total = 1 + math.fsum(odds)
        return [one / total for one in odds]

    @staticmethod
    def read(path: Path) -> "Logistic":
        """Load what `write` stored."""
        return Logistic(**json.loads(path.read_text(encoding="utf-8")))

    def write(self, path: Path) -> None:
        """Store the model with one weight a line, so that a refit gives a readable diff."""
        content = json.dumps({"bias": self.bias, "weights": self.weights}, indent=0, sort_keys=True)
        path.write_text(content + "\n", encoding="utf-8")


def fit_logistic(examples: Sequence[tuple[Features, bool]], *, penalty: float = 1.0, min_count: int = 1) -> Logistic:
    """Fit by L-BFGS with an L2 `penalty`, leaving out features seen in fewer than `min_count` examples."""
    return fit_choices([[example] for example in examples], penalty=penalty, min_count=min_count)


def fit_choices(choices: Sequence[Sequence[tuple[Features, bool]]], *, penalty: float, min_count: int) -> Logistic:
    """The same for choices among options. Any right option will do; with no right one, the answer is none of them."""
    import numpy as np
    from scipy import optimize, sparse

    examples = [option for options in choices for option in options]
    rows = [features if isinstance(features, Mapping) else dict.fromkeys(features, 1.0) for features, _ in examples]
    columns: dict[str, int] = {}
    indices = np.array([columns.setdefault(name, len(columns)) for row in rows for name in row], dtype=np.int64)
    values = np.array([value for row in rows for value in row.values()], dtype=np.float64)
    starts = np.cumsum([0, *map(len, rows)])
    common = np.flatnonzero(np.bincount(indices, minlength=len(columns)) >= min_count)
    matrix = sparse.csr_array((values, indices, starts), shape=(len(rows), len(columns)))[:, common]
    answers = np.array([answer for _, answer in examples], dtype=np.float64)
    choice = np.repeat(np.arange(len(choices)), list(map(len, choices)))
    has_no_answer = np.bincount(choice, answers) == 0

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        weights = parameters[1:]
        odds = np.exp((matrix @ weights + parameters[0]).clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS))
        total, right = np.bincount(choice, odds) + 1, np.bincount(choice, odds * answers) + has_no_answer
        errors = odds / total[choice] - odds * answers / right[choice]
        loss = np.log(total / right).sum() + penalty * (weights @ weights) / 2
        return loss, np.concatenate([[errors.sum()], matrix.T @ errors + penalty * weights])

    fitted = optimize.minimize(loss_and_gradient, np.zeros(len(common) + 1), jac=True, method="L-BFGS-B").x
    bias, *weights = (round(float(parameter), 3) for parameter in fitted)
    names = list(columns)
    return Logistic(bias, {names[column]: weight for column, weight in zip(common, weights, strict=True) if weight})
