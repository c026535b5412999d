"""Coordinate descent on two features."""

from collections.abc import Sequence
from itertools import pairwise
from math import log, sqrt

import pycore
from data import Dataset
from lib.plane import ellipse
from pycore.sim import Axis, Chart, Line, Mark, Points


def two_correlated(r: float, first: float, second: float) -> Dataset:
    """Four rows whose two features have correlation r, and these values of Σxy / n."""
    X = [[u, r * u + sqrt(1 - r * r) * v] for u in (-1, 1) for v in (-1, 1)]
    b1, b2 = (first - r * second) / (1 - r * r), (second - r * first) / (1 - r * r)
    return Dataset.of(["x1", "x2"], X, (b1 * u + b2 * v for u, v in X))


def staircase(r: float, answer: Sequence[float], alpha: float, moves: int) -> Chart:
    """The route to a lasso answer with two positive coefficients, whose contours are ellipses."""
    (b1, b2), route = answer, [(0.0, 0.0)]
    while len(route) <= moves:
        _, v = route[-1]
        u = pycore.soft_threshold(b1 + r * (b2 - v) + alpha, alpha)
        route += [(u, v), (u, pycore.soft_threshold(b2 + r * (b1 - u) + alpha, alpha))]
    route = route[: moves + 1]
    marks: list[Mark] = [
        *(Line(*ellipse((b1, b2), r, k * k), color="grey", weight=0.7) for k in (0.4, 1, 2, 3)),
        Line([u for u, _ in route], [v for _, v in route], color="orange"),
        Points([0], [0], names=["start"], named=True),
        Points([b1], [b2], names=["answer"], named=True),
        Points([route[-1][0]], [route[-1][1]], color="orange", size=4.5),
    ]
    x, y = Axis("b₁", 0, 5), Axis("b₂", 0, 5)
    return Chart(x, y, marks, square=True, height=320)


def never_rises(sweeps: Sequence[pycore.Sweep]) -> bool:
    return all(after.objective <= before.objective + 1e-12 for before, after in pairwise(sweeps))


def bend(values: Sequence[float]) -> float:
    """How far a curve strays from straight on a logarithmic axis, as a share of its fall."""
    logs = [log(value) for value in values]
    fall = logs[0] - logs[-1]
    return max(abs(logs[0] - fall * k / (len(logs) - 1) - at) for k, at in enumerate(logs)) / fall
