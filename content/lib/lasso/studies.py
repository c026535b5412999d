"""Whether the lasso finds the real features."""

from collections.abc import Iterable
from itertools import pairwise
from math import copysign

import pycore
from data import Dataset, six_features, six_features_error
from pycore.linalg import dot, transpose


def knots(data: Dataset) -> pycore.Knots:
    return pycore.lasso_knots(pycore.fit_path(data.X, data.y, alphas=[0]))


def recoverable(data: Dataset) -> bool:
    """Whether some penalty keeps exactly the real features, each with its true sign."""

    def signs(coefs: Iterable[float]) -> list[int]:
        return [0 if b == 0 else int(copysign(1, b)) for b in coefs]

    # The path is straight between knots, so the sum of two has the signs of all the fits between.
    between = (
        [a + b for a, b in zip(upper.coef, lower.coef, strict=True)]
        for upper, lower in pairwise(knots(data).fits)
    )
    return signs(data.true_coef) in map(signs, between)


def irrepresentable_sum(data: Dataset, useless: str) -> float:
    """A useless feature's correlation with the residual, as a share of a real one's.

    That is with no noise, and with all the real features in the model.
    The irrepresentable condition asks that this be below 1.
    """
    real, column = data.columns(data.real_features), data.column(useless)
    blend = pycore.fit(real.X, column, 0).coef_std
    signed = (w if true > 0 else -w for w, true in zip(blend, real.true_coef, strict=True))
    return abs(sum(signed)) / pycore.sd(column)


def recoveries(correlation: float, rows: int, samples: int) -> int:
    return sum(recoverable(six_features(correlation, seed, rows)) for seed in range(samples))


def cluttered_at_best(seeds: range) -> int:
    """In how many samples the penalty that predicts best keeps a useless feature."""
    cluttered = 0
    for seed in seeds:
        data = six_features(seed=seed)
        alphas = [pycore.from_lambda(lam, data.n, 1) for lam in pycore.log_grid(100, 0.1, 31)]
        fits = pycore.fit_path(data.X, data.y, alphas=alphas).fits
        errors = [six_features_error(fit, data, correlation=0) for fit in fits]
        cluttered += not set(fits[errors.index(min(errors))].active) <= set(data.real_features)
    return cluttered


def emptying_penalty(data: Dataset) -> float:
    """The λ from which the empty model meets the KKT conditions: twice the largest |Σxy|."""
    centre = pycore.mean(data.y)
    centred = [y - centre for y in data.y]
    return 2 * max(abs(dot(x, centred)) for x in transpose(pycore.standardize(data.X)))
