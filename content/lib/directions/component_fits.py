"""Ridge, principal components regression and partial least squares, side by side."""

from collections.abc import Mapping, Sequence
from math import hypot

import pycore
from data import Dataset
from lib.estimators import OLS, RIDGE
from pycore.sim import Color, Segments

COLORS: dict[str, Color] = {OLS.label: OLS.color, RIDGE.label: RIDGE.color}
COLORS |= {"PCR": "red", "PLS": "green"}
ROWS, THICKNESS = 30, 0.4
Pair = tuple[float, float]


def cloud(tip: Pair, truth: Pair, seed: int) -> Dataset:
    """Two features, with one standard deviation reaching to `tip`, and THICKNESS across that."""
    random, (along, across) = pycore.Random(seed, "cloud"), _spreads(tip)
    draws = [random.normals(3) for _ in range(ROWS)]
    X = [(u * along[0] + v * across[0], u * along[1] + v * across[1]) for u, v, _ in draws]
    y = (a * truth[0] + b * truth[1] + e for (a, b), (*_, e) in zip(X, draws, strict=True))
    return Dataset.of(["x1", "x2"], X, y)


def fresh_rmse(coef: Sequence[float], intercept: float, tip: Pair, truth: Pair) -> float:
    """Over endless fresh rows of that cloud, whose noise has a standard deviation of 1."""
    a, b = coef[0] - truth[0], coef[1] - truth[1]
    return hypot(1, intercept, *(a * u + b * v for u, v in _spreads(tip)))


def _spreads(tip: Pair) -> tuple[Pair, Pair]:
    x, y = tip if hypot(*tip) > 0.05 else (0.05, 0)  # a cloud with no width has no slope to fit
    return (x, y), (-y * THICKNESS / hypot(x, y), x * THICKNESS / hypot(x, y))


def principal_axes(data: Dataset) -> Mapping[str, Segments]:
    """For two features: a stroke along each axis, two standard deviations each way."""
    directions = pycore.pcr(data.X, data.y, 2, standardize=False).directions
    values = pycore.spectrum(data.X, standardize=False).singular_values
    (x, y), strokes = (pycore.mean(data.column(j)) for j in (0, 1)), {}
    for name, (u, v), d in zip(("first", "second"), directions, values, strict=True):
        dx, dy = (2 * d / data.n**0.5 * part for part in (u, v))
        strokes[name] = Segments([x - dx], [y - dy], [x + dx], [y + dy], weight=2, key=name)
    return strokes
