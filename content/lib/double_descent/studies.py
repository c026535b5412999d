"""Curves through every point, and what weight decay does to two optimizers."""

from collections.abc import Sequence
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
    x = GRID[
        (np.linspace(0, len(GRID) - 1, POINTS).astype(int) + random.randint(-2, 3, POINTS)).clip(
            0, len(GRID) - 1
        )
    ]
    y = random.normal(true_curve(x), 0.2)
    frequency, phase = (random.normal(size=(features, 2)) * [7, 100]).T
    seen, everywhere = (np.cos(np.outer(at, frequency) + phase) for at in (x, GRID))
    curve = everywhere @ np.linalg.lstsq(seen, y)[0]
    error = float(np.mean((curve - true_curve(GRID)) ** 2))
    return Wiggle(x.tolist(), y.tolist(), curve.tolist(), error)


def settled(data: Dataset, decays: Sequence[float], method: str, steps: int = 4000) -> Any:
    """Where training ends for each decay, as the step size falls to nothing.

    The method is "descent", "adam" with the penalty in its gradient, or "adamw".
    """
    gram, decay = np.array(pycore.gram_matrix(data.X)), np.array(decays)[:, None]
    plain = pycore.fit(data.X, data.y, 0).coef_std
    b = mean = square = np.zeros((len(decays), data.p))
    for t in range(1, steps + 1):
        move = pull = (plain - b) @ gram - decay * b * (method == "adam")
        if method != "descent":
            mean, square = 0.9 * mean + 0.1 * pull, 0.99 * square + 0.01 * pull**2
            move = mean / (1 - 0.9**t) / (np.sqrt(square / (1 - 0.99**t)) + 1e-8)
        b = b + 0.1 * (1 - t / steps) ** 2 * (move - decay * b * (method != "adam"))
    return b
