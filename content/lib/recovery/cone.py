"""The lasso's error on a sparse truth, and the cone in which that error lies.

The first k features are the real ones. The cone holds each v whose absolute sum over the useless
features is at most `OPENING` times its absolute sum over the real ones.
"""

from functools import lru_cache
from math import log, sqrt
from typing import Any, NamedTuple

import numpy as np

import pycore

SIGMA, OPENING = 0.5, 3
MOST_ROWS, MOST_FEATURES = 400, 512
SEARCH_STEPS = 120


class Design(NamedTuple):
    features: int
    real: int
    correlation: float = 0.0


def rate(design: Design, rows: int) -> float:
    return SIGMA**2 * design.real * log(design.features) / rows


def noise_threshold(design: Design, rows: int) -> float:
    return SIGMA * sqrt(2 * log(design.features) / rows)


@lru_cache(maxsize=8)
def draws(seed: int) -> Any:
    """Every size of problem is a corner of this one table, so that curves are smooth."""
    return np.random.RandomState(seed).normal(size=(MOST_ROWS, 2 + MOST_FEATURES))


def sample(design: Design, rows: int, seed: int) -> tuple[Any, Any, Any]:
    """Equally correlated columns with a mean square of 1, effects of +1 and −1, and the noise."""
    table = draws(seed)[:rows]
    noise, shared, own = table[:, 0], table[:, 1:2], table[:, 2 : 2 + design.features]
    X = sqrt(design.correlation) * shared + sqrt(1 - design.correlation) * own
    truth = np.zeros(design.features)
    truth[: design.real] = np.resize([1, -1], design.real)
    return X / np.sqrt((X**2).mean(axis=0)), truth, SIGMA * noise


def lasso_error(X: Any, truth: Any, noise: Any, alpha: float) -> Any:
    """Δ = b − β."""
    fit = pycore.fit(X, X @ truth + noise, alpha, standardize=False, intercept=False)
    return np.array(fit.coef) - truth


def curvature(X: Any, direction: Any) -> float:
    """How sharply RSS / 2n bends along this direction."""
    return float(np.mean((X @ direction) ** 2) / (direction @ direction))


def nearest_in_cone(point: Any, real: int) -> Any:
    """Soft-threshold the useless entries by t, and lengthen each real one by `OPENING` times t."""
    inside, outside = point[:real], point[real:]
    allowed, sizes = OPENING * np.abs(inside).sum(), np.sort(np.abs(outside))[::-1]
    # If the m largest useless entries survive, this t puts the point on the cone's surface.
    # Any other m gives too small a t, so the largest is the right one.
    trials = (sizes.cumsum() - allowed) / (np.arange(1, len(sizes) + 1) + OPENING**2 * real)
    cut = max(trials.max(), 0)
    shrunk = np.sign(outside) * np.maximum(np.abs(outside) - cut, 0)
    return np.concatenate([inside + np.copysign(OPENING * cut, inside), shrunk])


def flattest_in_cone(X: Any, real: int) -> Any:
    """Walk downhill in curvature, with momentum, and return to the cone after every step.

    The cone is not convex, so this may miss the very flattest direction. The curvature that it
    finds is an upper bound on the restricted eigenvalue.
    """
    rows, features = X.shape
    gram = X.T @ X / rows
    step = 1 / np.linalg.eigvalsh(gram if features < rows else X @ X.T / rows)[-1]
    direction = np.zeros(features)
    direction[:real] = np.linalg.eigh(gram[:real, :real])[1][:, 0]
    previous = direction
    for taken in range(SEARCH_STEPS):
        ahead = direction + taken / (taken + 3) * (direction - previous)
        bent = gram @ ahead
        gradient = bent - (ahead @ bent) / (ahead @ ahead) * ahead
        previous, direction = direction, nearest_in_cone(ahead - step * gradient, real)
        direction /= np.linalg.norm(direction)
    return direction
