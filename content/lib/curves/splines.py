"""Cubic B-splines on even knots from 0 to 10, with a penalty on their heights' second differences.

That is ridge in disguise. The heights are a straight line plus a sum of bends, the bends are the
second differences, and only they are charged for.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import pycore
from pycore.linalg import dot
from pycore.sim import stage

Numbers = Sequence[float]
WIDTH = 10


def bump(t: float) -> float:
    """The cubic B-spline, at t knot spacings from its centre."""
    return (max(2 - abs(t), 0) ** 3 - 4 * max(1 - abs(t), 0) ** 3) / 6


def centres(knots: int) -> list[float]:
    """Of the bumps. One lies beyond each end, so that the bumps add up to 1 everywhere between."""
    return [WIDTH * j / (knots - 1) for j in range(-1, knots + 1)]


@stage
def basis(xs: tuple[float, ...], knots: int) -> list[list[float]]:
    """A row for each x, and a column for each bump."""
    spacing, places = WIDTH / (knots - 1), centres(knots)
    return [[bump((x - centre) / spacing) for centre in places] for x in xs]


@dataclass(frozen=True)
class Spline:
    knots: int
    heights: list[float]  # of the bumps
    df: float  # without the intercept, so a straight line has 1

    def predict(self, xs: Numbers) -> list[float]:
        return [dot(row, self.heights) for row in basis(tuple(xs), self.knots)]


def fit_spline(xs: Numbers, y: Numbers, knots: int, lambda_: float) -> Spline:
    """Minimizes RSS + λ Σ (second difference of the heights)²."""
    count = knots + 2
    # Ramp k is level up to bump k, and then climbs by 1 for each bump. So the first is a line,
    # and the coefficient of any other is the second difference at its corner.
    ramps = [[max(j - k, 0.0) for j in range(count)] for k in range(count - 1)]
    X = [[dot(row, ramp) for ramp in ramps] for row in basis(tuple(xs), knots)]
    free_slope = [0] + [1] * knots
    fit = pycore.fit(X, y, lambda_ / len(y), 0, standardize=False, penalty_factors=free_slope)
    heights = [fit.intercept + dot(fit.coef, ramp) for ramp in zip(*ramps, strict=True)]
    return Spline(knots, heights, fit.df)
