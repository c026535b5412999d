"""Shapes in the plane of two coefficients."""

from math import cos, sin, sqrt, tau

from pycore.sim import Axis

Curve = tuple[list[float], list[float]]
TURN = [(cos(tau * k / 72), sin(tau * k / 72)) for k in range(73)]
"""Points once round the unit circle, ending where they began."""


def ellipse(centre: tuple[float, float], r: float, level: float) -> Curve:
    """Where u² + 2ruv + v² = level, with (u, v) measured from the centre."""
    # The ellipse's axes are the two diagonals, along which the sum and the difference change.
    along, across = sqrt(level / (2 + 2 * r)), sqrt(level / (2 - 2 * r))
    return (
        [centre[0] + along * c + across * s for c, s in TURN],
        [centre[1] + along * c - across * s for c, s in TURN],
    )


def reach(linear: float, quadratic: float, total: float) -> float:
    """The distance d ≥ 0 at which linear·d + quadratic·d² = total."""
    if total == 0:
        return 0.0
    # This form of the quadratic formula also holds when there is no quadratic term.
    return 2 * total / (linear + sqrt(linear**2 + 4 * quadratic * total))


def region(l1_ratio: float, budget: float) -> Curve:
    """The edge of the set where pycore's penalty is within the budget."""
    radii = [reach(l1_ratio * (abs(c) + abs(s)), (1 - l1_ratio) / 2, budget) for c, s in TURN]
    return (
        [d * c for d, (c, _) in zip(radii, TURN, strict=True)],
        [d * s for d, (_, s) in zip(radii, TURN, strict=True)],
    )


def corner_zones(l1_ratio: float, t: float, r: float, length: float) -> list[Curve]:
    """For each corner, the wedge of least-squares points from which the fit lands on it."""
    outward = l1_ratio + (1 - l1_ratio) * t
    # A side's normal, with the features' correlation undone, is an edge of the wedge.
    edges = [(outward - r * side, side - r * outward) for side in (l1_ratio, -l1_ratio)]
    (x1, y1), (x2, y2) = ((x / sqrt(x * x + y * y), y / sqrt(x * x + y * y)) for x, y in edges)
    xs = [t, t + length * x1, t + length * (x1 + x2), t + length * x2]
    ys = [0.0, length * y1, length * (y1 + y2), length * y2]
    minus_xs, minus_ys = [-x for x in xs], [-y for y in ys]
    # That is the right-hand wedge. Its mirror images are the left, the top and the bottom.
    return [(xs, ys), (minus_xs, minus_ys), (ys, xs), (minus_ys, minus_xs)]


def crossing(b0: float, b1: float, b2: float, x: Axis, y: Axis) -> Curve:
    """The points on the chart's edge where b0 + b1·x + b2·y is zero."""
    ends = [(u, -(b0 + b1 * u) / b2) for u in x.ends if b2]
    ends += [(-(b0 + b2 * v) / b1, v) for v in y.ends if b1]
    seen = [(u, v) for u, v in ends if x.low <= u <= x.high and y.low <= v <= y.high]
    return [u for u, _ in seen], [v for _, v in seen]
