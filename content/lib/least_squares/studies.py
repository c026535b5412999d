"""Least squares on too few trips."""

import pycore
from lib.trips import rmse, split


def worse_than_guessing(rows: int, samples: int) -> int:
    """In how many fresh samples the fit loses, on held-out trips, to always guessing the mean."""
    losses = 0
    for seed in range(1, samples + 1):
        train, test = split(rows, seed)
        guessing = pycore.rmse(test.y, [pycore.mean(train.y)] * test.n)
        losses += rmse(pycore.fit(train.X, train.y, 0), test) > guessing
    return losses


def opposite_signs(features: list[str], rows: int, samples: int) -> int:
    """In how many fresh samples two features get coefficients of opposite signs."""
    pairs = (split(rows, seed)[0].columns(features) for seed in range(1, samples + 1))
    coefs = (pycore.fit(pair.X, pair.y, 0).coef for pair in pairs)
    return sum(first * second < 0 for first, second in coefs)


def errors(rows: int) -> tuple[float, float]:
    """The RMSE of a fit to the first trips: on those, and on the held-out ones."""
    train, test = split(rows)
    fit = pycore.fit(train.X, train.y, alpha=0)
    return rmse(fit, train), rmse(fit, test)
