"""Ridge, principal components regression and partial least squares, side by side."""

from collections.abc import Mapping, Sequence
from math import hypot

import pycore
from data import Dataset
from lib.estimators import OLS, RIDGE
from pycore.linalg import dot
from pycore.sim import Color, Segments

COLORS: dict[str, Color] = {OLS.label: OLS.color, RIDGE.label: RIDGE.color}
COLORS |= {"PCR": "red", "PLS": "green"}
ROWS, THICKNESS = 30, 0.4
Pair = tuple[float, float]


def cloud(tip: Pair, truth: Pair, seed: int) -> Dataset:
    """Two features, with one standard deviation reaching to `tip`, and THICKNESS across that."""
    random = pycore.Random(seed, "cloud")
    along, across = _spreads(tip)
    X, y = [], []
    for _ in range(ROWS):
        lengthways, sideways, noise = random.normals(3)
        row = [lengthways * along[j] + sideways * across[j] for j in (0, 1)]
        X.append(row)
        y.append(dot(row, truth) + noise)
    return Dataset.of(["x1", "x2"], X, y)


def fresh_rmse(coef: Sequence[float], intercept: float, tip: Pair, truth: Pair) -> float:
    """Over endless fresh rows of that cloud, whose noise has a standard deviation of 1."""
    miss = [coef[0] - truth[0], coef[1] - truth[1]]
    along, across = _spreads(tip)
    # The noise and the two axes are independent, so the squares of their errors add.
    return hypot(1, intercept, dot(miss, along), dot(miss, across))


def _spreads(tip: Pair) -> tuple[Pair, Pair]:
    """One standard deviation along the cloud, and one across it."""
    x, y = tip if hypot(*tip) > 0.05 else (0.05, 0)  # a cloud with no width has no slope to fit
    length = hypot(x, y)
    return (x, y), (-y * THICKNESS / length, x * THICKNESS / length)


def principal_axes(data: Dataset) -> Mapping[str, Segments]:
    """For two features: a stroke along each axis, two standard deviations each way."""
    directions = pycore.pcr(data.X, data.y, 2, standardize=False).directions
    values = pycore.spectrum(data.X, standardize=False).singular_values
    x, y = pycore.mean(data.column(0)), pycore.mean(data.column(1))
    strokes = {}
    for name, direction, value in zip(("first", "second"), directions, values, strict=True):
        reach = 2 * value / data.n**0.5  # a singular value is √n standard deviations
        dx, dy = reach * direction[0], reach * direction[1]
        strokes[name] = Segments([x - dx], [y - dy], [x + dx], [y + dy], weight=2, key=name)
    return strokes
