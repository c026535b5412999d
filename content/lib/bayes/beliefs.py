"""Beliefs as shapes. One about two numbers is given by its surprise: minus its log density."""

from collections.abc import Callable, Sequence
from math import exp
from typing import Unpack

from lib.plane import TURN, Curve
from pycore.sim import Band, Line, Stroke, curve

Surprise = Callable[[float, float], float]


def contour(surprise: Surprise, mode: Sequence[float], rise: float) -> Curve:
    """Where a convex surprise is `rise` above its lowest, found along rays from the mode."""
    (a, b), level = mode, surprise(*mode) + rise
    xs, ys = [], []
    for c, s in TURN:
        near, far = 0.0, 1.0
        while surprise(a + far * c, b + far * s) < level:
            far *= 2
        for _ in range(12):
            middle = (near + far) / 2
            inside = surprise(a + middle * c, b + middle * s) < level
            near, far = (middle, far) if inside else (near, middle)
        xs.append(a + far * c)
        ys.append(b + far * s)
    return xs, ys


def centre_of_mass(surprise: Surprise, mode: Sequence[float]) -> list[float]:
    """The mean, summed over a grid that is centred on the mode and holds nearly all the belief."""
    lowest, edge = surprise(*mode), contour(surprise, mode, 10)
    first, second = (
        [centre + max(abs(value - centre) for value in side) * k / 30 for k in range(-30, 31)]
        for centre, side in zip(mode, edge, strict=True)
    )
    cells = [(a, b, exp(lowest - surprise(a, b))) for a in first for b in second]
    total = sum(weight for _, _, weight in cells)
    return [sum(cell[j] * cell[2] for cell in cells) / total for j in (0, 1)]


def bell(centre: float, sd: float, label: str, peak: float = 1, **stroke: Unpack[Stroke]) -> Line:
    """A Gaussian belief about one number."""
    x = [centre + k / 8 * sd for k in range(-32, 33)]
    return curve(lambda at: peak * exp(-(((at - centre) / sd) ** 2) / 2), x, label, **stroke)


def shade(line: Line) -> Band:
    """The area under a curve."""
    heights = [y or 0 for y in line.y]
    return Band(line.x, [0] * len(heights), heights, color=line.color, guide=True)
