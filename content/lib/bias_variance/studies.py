"""Whether a penalty that has to be estimated still wins."""

from collections.abc import Sequence

import pycore
from data import Dataset, six_features

LAMBDAS = (100, 30, 10, 3, 1, 0.3, 0)
ROWS, FITTED = 20, 14


def errors_on(scored: Dataset, fitted: Dataset, lambdas: Sequence[float]) -> list[float]:
    """Ridge's mean squared error on some rows, when fitted to others at each falling λ."""
    alphas = [lambda_ / fitted.n for lambda_ in lambdas]
    path = pycore.fit_path(fitted.X, fitted.y, l1_ratio=0, alphas=alphas)
    return [pycore.mse(scored.y, fit.predict(scored.X)) for fit in path]


def wins_and_losses(correlation: float, samples: int) -> tuple[int, int]:
    """How ridge, tuned on a validation set, fares against least squares on fresh rows."""
    fresh = six_features(correlation).fresh(300)
    wins = losses = 0
    for seed in range(samples):
        train = six_features(correlation, seed, ROWS)
        fitted, validation = train.split(FITTED)
        scores = errors_on(validation, fitted, LAMBDAS)
        chosen = LAMBDAS[scores.index(min(scores))]
        if chosen > 0:  # otherwise it is least squares, and they tie
            # Both get all the rows: least squares has no need to set any aside.
            ridge, least_squares = errors_on(fresh, train, [chosen, 0])
            wins += ridge < least_squares
            losses += ridge > least_squares
    return wins, losses
