"""Curves through every point, and double descent on real data."""

from typing import Any, NamedTuple

import numpy as np

import pycore
from data import Dataset

GRID = np.linspace(-1, 1, 121)
POINTS = 14


class Wiggle(NamedTuple):
    """A sample, the curve that is fitted to it over `GRID`, and that curve's error."""

    x: list[float]
    y: list[float]
    curve: list[float]
    error: float


def true_curve(x: Any) -> Any:
    return np.sin(3 * x)


def wiggle(features: int, seed: int) -> Wiggle:
    """Least squares of minimum norm, on waves of random frequency and phase."""
    random = np.random.RandomState(seed)
    spaced = np.linspace(0, len(GRID) - 1, POINTS).astype(int)
    jittered = spaced + random.randint(-2, 3, POINTS)
    x = GRID[jittered.clip(0, len(GRID) - 1)]
    y = random.normal(true_curve(x), 0.2)
    frequency, phase = (random.normal(size=(features, 2)) * [7, 100]).T
    seen, everywhere = (np.cos(np.outer(at, frequency) + phase) for at in (x, GRID))
    curve = everywhere @ np.linalg.lstsq(seen, y)[0]
    error = float(np.mean((curve - true_curve(GRID)) ** 2))
    return Wiggle(x.tolist(), y.tolist(), curve.tolist(), error)


def median_errors(data: Dataset, rows: int) -> list[float]:
    """Held-out errors of least squares and of tuned ridge, over five random training sets."""
    X, y = np.array(data.X), np.array(data.y)
    errors = []
    for seed in range(5):
        order = np.random.RandomState(seed).permutation(data.n)
        train, test = order[:rows], order[rows:]
        plain = pycore.fit(X[train], y[train], 0)
        ridge = pycore.leave_one_out(X[train], y[train], [10, 1, 0.1, 0.01]).fit_min
        errors.append([pycore.mse(y[test], fit.predict(X[test])) for fit in (plain, ridge)])
    return [float(error) for error in np.median(errors, axis=0)]
