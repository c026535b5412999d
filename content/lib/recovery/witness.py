"""The chance that the lasso keeps exactly the real features, found without fitting it.

Features are standard Gaussian, each real one has an effect of 1, and there is no intercept. Fit the
real features alone: that is the whole lasso's answer if the KKT conditions hold, so that no useless
feature has a gradient larger than α. Given the real features and the noise, those gradients are
independent Gaussians.
"""

from math import erf, log, sqrt

import pycore
from lib.quantiles import normal_share_below
from pycore.linalg import dot

NOISE, ALPHA = 0.5, 0.5
SAMPLES, GROUPS = 300, 20


def chi_squared(random: pycore.Random, freedom: int) -> float:
    """By Marsaglia and Tsang's method, whose cost does not grow with the degrees of freedom."""
    shape = freedom / 2 - 1 / 3
    while True:
        z = random.normal()
        cube = (1 + z / sqrt(9 * shape)) ** 3
        if cube > 0 and log(1 - random.random()) < z * z / 2 + shape * (1 - cube + log(cube)):
            return 2 * shape * cube


def solve_lower(lower: list[list[float]], right: list[float]) -> list[float]:
    """Solve L v = right, from the top row down. Each row of L ends on the diagonal."""
    solved: list[float] = []
    for row, value in zip(lower, right, strict=True):
        solved.append((value - dot(row[:-1], solved)) / row[-1])
    return solved


def solve_transposed(lower: list[list[float]], right: list[float]) -> list[float]:
    """Solve L' v = right, from the bottom row up."""
    solved = [0.0] * len(right)
    for i in reversed(range(len(right))):
        known = sum(lower[j][i] * solved[j] for j in range(i + 1, len(right)))
        solved[i] = (right[i] - known) / lower[i][i]
    return solved


def witness(random: pycore.Random, n: int, k: int) -> float | None:
    """In one sample, the standard deviation of a useless gradient. None if a real one is lost."""
    # X'X = LL' for the real columns, and L can be drawn directly, so n rows cost no more than k.
    lower = [[*random.normals(i), sqrt(chi_squared(random, n - i))] for i in range(k)]
    shrinkage = solve_lower(lower, [n * ALPHA] * k)
    errors = solve_transposed(lower, [random.normal(0, NOISE) - part for part in shrinkage])
    # The residuals hold the signal that was shrunk away, and the noise that was not fitted.
    rss = dot(shrinkage, shrinkage) + NOISE**2 * chi_squared(random, n - k)
    return sqrt(rss) / n if min(errors) > -1 else None


def spreads(n: int, k: int) -> list[float]:
    """Many samples in brief: the share that keep every real feature, then their `witness` values.

    Those are sorted into equal groups, and each group gives its middle one.
    """
    random = pycore.Random(k, "witness")
    drawn = [witness(random, n, k) for _ in range(SAMPLES)]
    found = sorted(spread for spread in drawn if spread is not None)
    if not found:
        return [0.0]
    middles = [found[int((group + 0.5) * len(found) / GROUPS)] for group in range(GROUPS)]
    return [len(found) / SAMPLES, *(round(middle, 5) for middle in middles)]


def chance(summary: list[float], k: int, p: float, borrowed: float = 0.0) -> float:
    """One useless feature has a correlation of `borrowed` / k with each real one."""
    share, *middles = summary

    def all_out(sd: float) -> float:
        mean, spread = borrowed * ALPHA, sd * sqrt(1 - borrowed**2 / k)
        low, high = (normal_share_below((edge - mean) / spread) for edge in (-ALPHA, ALPHA))
        impostor_out = high - low
        others_out = erf(ALPHA / sd / sqrt(2)) ** (p - k - 1)
        return float(impostor_out * others_out)

    return share * sum(map(all_out, middles)) / GROUPS


def rows_needed(k: int, p: float) -> float:
    return 2 * k * log(p - k)
