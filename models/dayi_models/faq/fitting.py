"""The two small regressions that calibration needs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, special

from dayi_models.arrays import Floats

_CURVE_PULL = 0.1


def fit_choice(
    options: Sequence[Floats],
    offsets: Sequence[Floats],
    right: Sequence[int],
    prior: Floats,
    pull: ArrayLike,
    noise: float = 0.0,
) -> Floats:
    """Weights under which softmax(options @ weights + offsets) picks the right option, pulled to the prior.

    `noise` is the share of rows whose "right" option may be any.
    """
    if not options:
        return prior
    table = np.zeros((len(options), max(map(len, options)), len(prior)))
    base = np.full(table.shape[:2], -np.inf)
    for row, (columns, offset) in enumerate(zip(options, offsets, strict=True)):
        table[row, : len(columns)], base[row, : len(columns)] = columns, offset
    chosen = np.arange(len(options)), np.array(right)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logs = special.log_softmax(table @ weights + base, axis=1)
        likelihood = (1 - noise) * np.exp(logs[chosen]) + noise / table.shape[1] + 1e-12
        trust = (1 - noise) * np.exp(logs[chosen]) / likelihood
        slope = np.tensordot(np.exp(logs) * trust[:, None], table, 2) - trust @ table[chosen]
        drift = np.asarray(pull) * (weights - prior)
        return drift @ (weights - prior) / 2 - np.log(likelihood).sum(), slope + drift

    return np.asarray(optimize.minimize(loss, prior, jac=True, method="L-BFGS-B").x, np.float32)


def fit_curve(signs: ArrayLike, targets: ArrayLike, counts: ArrayLike = 1) -> list[float]:
    """Logistic regression. A target may be a probability, and `counts` says how much each row matters."""
    table, wanted = np.asarray(signs, float), np.asarray(targets, float)

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds = table @ weights
        value = (
            np.sum(np.multiply(counts, np.logaddexp(0, log_odds) - wanted * log_odds))
            + _CURVE_PULL * weights @ weights / 2
        )
        return value, np.multiply(counts, special.expit(log_odds) - wanted) @ table + _CURVE_PULL * weights

    fitted = optimize.minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B")
    return [float(weight) for weight in fitted.x]
