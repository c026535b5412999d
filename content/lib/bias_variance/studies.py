"""Whether a penalty that has to be estimated still wins."""

import pycore
from data import six_features

LAMBDAS, ROWS = (100, 30, 10, 3, 1, 0.3, 0), 20


def tuned_ridge(correlation: float, seed: int) -> pycore.CrossValidation:
    train = six_features(correlation, seed, ROWS)
    return pycore.cross_validate(
        train.X, train.y, l1_ratio=0, alphas=[lam / ROWS for lam in LAMBDAS]
    )


def ridge_wins(correlation: float, samples: int) -> int:
    """In how many samples cross-validated ridge beats least squares on fresh rows."""
    fresh, wins = six_features(correlation).fresh(300), 0
    for seed in range(samples):
        cv = tuned_ridge(correlation, seed)
        tuned, plain = (cv.path.at(alpha).predict(fresh.X) for alpha in (cv.alpha_min, 0))
        wins += pycore.mse(fresh.y, tuned) < pycore.mse(fresh.y, plain)
    return wins
