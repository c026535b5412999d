"""Worlds drawn from a prior."""

from collections.abc import Sequence
from math import dist, exp, log, sqrt

import pycore
from data import Dataset
from lib.bayes.beliefs import Surprise
from pycore.linalg import dot, transpose


def laplace_world_errors(rows: int, features: int, sigma: float, worlds: int) -> list[list[float]]:
    """Squared errors in the coefficients, for ridge and for the lasso, in each imagined world.

    The truth is drawn from a Laplace prior with τ = 1, and both penalties are matched to that.
    """
    random, scale = pycore.Random(0, "Laplace worlds"), 1 / sqrt(2)
    X = pycore.standardize([random.normals(features) for _ in range(rows)])
    alphas = pycore.from_prior(rows, 1, sigma), pycore.from_prior(rows, scale, sigma, "laplace")
    errors: list[list[float]] = [[], []]
    for _ in range(worlds):
        # The difference of two exponential draws is a Laplace draw.
        truth = [scale * log(random.uniform(0, 1) / random.uniform(0, 1)) for _ in range(features)]
        y = [random.normal(dot(row, truth), sigma) for row in X]
        for l1_ratio, alpha in enumerate(alphas):
            coef = pycore.fit(X, y, alpha, l1_ratio).coef
            errors[l1_ratio].append(dist(coef, truth) ** 2)
    return errors


def marginal(surprise: Surprise, mode: Sequence[float], values: Sequence[float]) -> list[float]:
    """In proportion to the second coefficient's posterior density at each value."""
    lowest = surprise(*mode)
    return [sum(exp(lowest - surprise(a / 25, b)) for a in range(-50, 76)) for b in values]


def second_coefficient(surprise: Surprise, mode: Sequence[float]) -> tuple[float, float]:
    """Its posterior mean and its chance of being positive, on a finer grid than the figure's."""
    values = [k / 50 for k in range(-100, 126)]
    weights = marginal(surprise, mode, values)
    above = [(b > 0) + (b == 0) / 2 for b in values]
    return dot(values, weights) / sum(weights), dot(above, weights) / sum(weights)


def posterior_slope(data: Dataset, tau: float) -> float:
    """The steepest slope of a classifier's log posterior at the ridge fit with α = 1/(nτ²)."""
    fit = pycore.fit(data.X, data.y, 1 / (data.n * tau**2), 0, "binomial")
    misses = [y - q for y, q in zip(data.y, fit.predict(data.X), strict=True)]
    columns = zip(transpose(pycore.standardize(data.X)), fit.coef_std, strict=True)
    return max(abs(dot(column, misses) - b / tau**2) for column, b in columns)
