"""Regression on the first p of many independent standard Gaussian features, with no intercept.

An error is the mean squared error on endless fresh rows.
"""

from math import sqrt

import pycore
from data import Dataset
from pycore.linalg import dot, norm

ROWS, FEATURES = 30, 90
DECAY = {"first": 0.75, "even": 0.0}


def true_coef(signal: str) -> list[float]:
    """Their squares add up to 1."""
    sizes = [j ** -DECAY[signal] for j in range(1, FEATURES + 1)]
    length = norm(sizes)
    return [size / length for size in sizes]


def sample(coef: list[float], noise: float, seed: int) -> Dataset:
    random = pycore.Random(seed, "interpolation")
    X = [random.normals(FEATURES) for _ in range(ROWS)]
    y = [random.normal(dot(row, coef), noise) for row in X]
    return Dataset.of((f"x{j + 1}" for j in range(FEATURES)), X, y)


def seen_and_unseen(coef: list[float], noise: float, p: int) -> tuple[float, float]:
    """The variance that the first p features explain, and the rest, which acts as noise."""
    return dot(coef[:p], coef[:p]), noise**2 + dot(coef[p:], coef[p:])


def plain_error(seen: float, unseen: float, p: int, n: int = ROWS) -> float | None:
    """The exact expected error of least squares of minimum norm, or None where it is infinite."""
    if abs(p - n) < 2:
        return None
    return seen * max(0, 1 - n / p) + unseen * (1 + min(n, p) / (abs(p - n) - 1))


def ridge_error(seen: float, unseen: float, p: int, lambda_: float, n: int = ROWS) -> float:
    """Ridge's expected error, in the limit as n, p and λ grow in proportion."""
    # The penalty that is felt, per row, solves felt * (n - p / (1 + felt)) = λ.
    slack = lambda_ + p - n
    felt = (slack + sqrt(slack**2 + 4 * n * lambda_)) / (2 * n)
    kept = 1 / (1 + felt)
    return (unseen + seen * (1 - kept) ** 2) / (1 - kept**2 * p / n)


def best_lambda(seen: float, unseen: float, p: int) -> float:
    """σ²/τ², where τ² is the mean square of the p true coefficients."""
    return unseen / (seen / p)
