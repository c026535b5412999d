"""Ridge on an indicator for each unit, which needs only the units' sizes and means.

The model is y = μ + u + noise, where each unit's u has the standard deviation τ, and the noise σ.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import pycore
from pycore.linalg import dot

SEARCHED = pycore.log_grid(0.01, 100_000, 141)
"""The penalties that REML tries. The last stands for τ = 0."""


@dataclass(frozen=True)
class Units:
    sizes: list[int]
    means: list[float]
    within: float  # the sum of squares of the rows about their own unit's mean

    @classmethod
    def of(cls, groups: Sequence[Sequence[float]]) -> "Units":
        means = [pycore.mean(group) for group in groups]
        within = sum(len(group) * pycore.sd(group) ** 2 for group in groups)
        return cls([len(group) for group in groups], means, within)


def shares_kept(sizes: Sequence[int], lambda_: float) -> list[float]:
    """An indicator's sum of squares is its unit's size, so this is ridge's usual share."""
    return [size / (size + lambda_) for size in sizes]


def centre(units: Units, lambda_: float) -> float:
    """The intercept. A mean's variance is τ² over its share, so the shares are the weights."""
    shares = shares_kept(units.sizes, lambda_)
    return dot(shares, units.means) / sum(shares)


def pooled(units: Units, lambda_: float) -> list[float]:
    middle, shares = centre(units, lambda_), shares_kept(units.sizes, lambda_)
    pairs = zip(shares, units.means, strict=True)
    return [middle + share * (mean - middle) for share, mean in pairs]


def lowest_objective(units: Units, lambda_: float) -> float:
    """RSS + λ Σu², at the ridge fit."""
    middle = centre(units, lambda_)
    squares = [(mean - middle) ** 2 for mean in units.means]
    return units.within + lambda_ * dot(shares_kept(units.sizes, lambda_), squares)


def reml_criterion(units: Units, lambda_: float) -> float:
    """Minus twice the restricted log likelihood at its best σ, apart from a constant."""
    misfit = (sum(units.sizes) - 1) * log(lowest_objective(units, lambda_))
    for_the_effects = sum(log(1 + size / lambda_) for size in units.sizes)
    for_the_centre = log(lambda_ * sum(shares_kept(units.sizes, lambda_)))
    return misfit + for_the_effects + for_the_centre


def reml_lambda(units: Units) -> float:
    return min(SEARCHED, key=lambda lambda_: reml_criterion(units, lambda_))


def expected_error(sizes: Sequence[int], tau: float, sigma: float, lambda_: float) -> float:
    """The mean squared error of `pooled`, averaged exactly over the effects and the noise."""
    shares = shares_kept(sizes, lambda_)
    weights = [share / sum(shares) for share in shares]
    variances = [tau**2 + sigma**2 / size for size in sizes]
    of_centre = dot([weight**2 for weight in weights], variances)
    errors = []
    for share, weight, variance in zip(shares, weights, variances, strict=True):
        # The estimate is share * mean + rest * centre, and the centre holds some of that mean.
        rest = 1 - share
        of_estimate = (share**2 + 2 * share * rest * weight) * variance + rest**2 * of_centre
        with_truth = (share + rest * weight) * tau**2
        errors.append(of_estimate - 2 * with_truth + tau**2)
    return pycore.mean(errors)
