"""The chance that the lasso keeps exactly the real features, found without fitting it.

Features are standard Gaussian, each real one has an effect of 1, and there is no intercept. Fit the
real features alone: that is the whole lasso's answer if no useless feature pulls harder than α.
Given the real ones and the noise, the useless pulls are independent Gaussians.
"""

from math import erf, log, sqrt

import pycore
from lib.quantiles import normal_share_below
from pycore.linalg import dot

NOISE, ALPHA, SAMPLES, GROUPS = 0.5, 0.5, 300, 20


def chi_squared(random: pycore.Random, freedom: int) -> float:
    """By Marsaglia and Tsang's method, whose cost does not grow with the degrees of freedom."""
    shape = freedom / 2 - 1 / 3
    while True:
        z = random.normal()
        cube = (1 + z / sqrt(9 * shape)) ** 3
        if cube > 0 and log(1 - random.random()) < z * z / 2 + shape * (1 - cube + log(cube)):
            return 2 * shape * cube


def witness(random: pycore.Random, n: int, k: int) -> float | None:
    """In one sample, the standard deviation of a useless pull. None if a real feature is lost."""
    # X'X = LL' for the real columns, and L can be drawn directly, so n rows cost no more than k.
    lower = [[*random.normals(i), sqrt(chi_squared(random, n - i))] for i in range(k)]
    shrinkage: list[float] = []  # solves L v = nα for each feature
    for row in lower:
        shrinkage.append((n * ALPHA - dot(row[:-1], shrinkage)) / row[-1])
    errors = [random.normal(0, NOISE) - v for v in shrinkage]  # then solves L' (b - 1) = these
    for i in reversed(range(k)):
        errors[i] = (errors[i] - sum(lower[j][i] * errors[j] for j in range(i + 1, k))) / lower[i][
            i
        ]
    rss = dot(shrinkage, shrinkage) + NOISE**2 * chi_squared(random, n - k)
    return sqrt(rss) / n if min(errors) > -1 else None


def spreads(n: int, k: int) -> list[float]:
    """Many samples in brief: the share that keep every real feature, then their `witness` values.

    Those are sorted into equal groups, and each group gives its middle one.
    """
    random = pycore.Random(k, "witness")
    found = sorted(filter(None, (witness(random, n, k) for _ in range(SAMPLES))))
    middles = [found[int((g + 0.5) * len(found) / GROUPS)] for g in range(GROUPS if found else 0)]
    return [len(found) / SAMPLES, *(round(middle, 5) for middle in middles)]


def chance(summary: list[float], k: int, p: float, borrowed: float = 0.0) -> float:
    """One useless feature has a correlation of `borrowed` / k with each real one."""
    share, *middles = summary

    def all_out(sd: float) -> float:
        mean, spread = borrowed * ALPHA, sd * sqrt(1 - borrowed**2 / k)
        low, high = (normal_share_below((edge - mean) / spread) for edge in (-ALPHA, ALPHA))
        others = erf(ALPHA / sd / sqrt(2)) ** (p - k - 1)
        return float((high - low) * others)

    return share * sum(map(all_out, middles)) / GROUPS


def rows_needed(k: int, p: float) -> float:
    return 2 * k * log(p - k)
