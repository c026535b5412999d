"""Beliefs as shapes. One about two numbers is given by its surprise: minus its log density."""

from collections.abc import Callable, Sequence
from math import cos, exp, floor, log10, sin, tau
from typing import Unpack

from pycore.sim import Band, Line, Stroke

Surprise = Callable[[float, float], float]
Curve = tuple[list[float], list[float]]

# Where a bell is drawn, in standard deviations from its centre: closest where it bends most.
HALF = (0.12, 0.25, 0.4, 0.58, 0.8, 1.1, 1.35, 1.6, 1.8, 2, 2.25, 2.5, 2.8, 3.1, 3.5, 4)
PLACES = (*(-z for z in reversed(HALF)), 0, *HALF)


def distance_to_rise(surprise: Surprise, mode: Sequence[float], angle: float, rise: float) -> float:
    """How far to go from the mode, in one direction, before a convex surprise has risen so much."""
    level = surprise(*mode) + rise

    def is_inside(distance: float) -> bool:
        return surprise(mode[0] + distance * cos(angle), mode[1] + distance * sin(angle)) < level

    near, far = 0.0, 1.0
    while is_inside(far):
        far *= 2
    for _ in range(12):
        middle = (near + far) / 2
        if is_inside(middle):
            near = middle
        else:
            far = middle
    return far


def contour(surprise: Surprise, mode: Sequence[float], rise: float, rays: int = 48) -> Curve:
    """The ring on which the surprise is `rise` above its lowest, to a fraction of a pixel."""
    xs, ys = [], []
    for ray in range(rays):
        angle = tau * ray / rays
        distance = distance_to_rise(surprise, mode, angle, rise)
        xs.append(round(mode[0] + distance * cos(angle), 3))
        ys.append(round(mode[1] + distance * sin(angle), 3))
    return xs, ys


def centre_of_mass(surprise: Surprise, mode: Sequence[float]) -> list[float]:
    """The mean, summed over a grid that is centred on the mode and holds nearly all the belief."""
    grids = []
    for centre, edge in zip(mode, contour(surprise, mode, rise=10), strict=True):
        reach = max(abs(value - centre) for value in edge)
        grids.append([centre + reach * step / 30 for step in range(-30, 31)])

    lowest = surprise(*mode)
    total = first = second = 0.0
    for b1 in grids[0]:
        for b2 in grids[1]:
            density = exp(lowest - surprise(b1, b2))
            total += density
            first += density * b1
            second += density * b2
    return [first / total, second / total]


def bell(centre: float, sd: float, label: str, peak: float = 1, **stroke: Unpack[Stroke]) -> Line:
    """A Gaussian belief about one number."""
    decimals = 2 - floor(log10(sd))  # finer than the eye can see, and no heavier to download
    x = [round(centre + z * sd, decimals) for z in PLACES]
    return Line(x, [peak * exp(-z * z / 2) for z in PLACES], label=label, **stroke)


def shade(line: Line) -> Band:
    """The area under a curve."""
    heights = [y or 0 for y in line.y]
    return Band(line.x, [0] * len(heights), heights, color=line.color, guide=True)
