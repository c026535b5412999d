"""The group lasso's budget in three dimensions: two cones that meet at a rim."""

from math import cos, pi, sin, tau

from pycore.sim import Axis, Color, Line, Mark, Polygon

Point = tuple[float, float]
GROUPED: Color = "green"
ACROSS, UP = Axis.hidden(-1.25, 1.25), Axis.hidden(-1.15, 1.25)
TILT = 0.3  # how far above the rim the eye is, in radians


def seen(a: float, b: float, alone: float) -> Point:
    """Where a point falls on the page. The group is (a, b), and b points at the reader."""
    return round(a, 3), round(alone * cos(TILT) - b * sin(TILT), 3)


def _stroke(points: list[Point], color: Color, weight: float, dashed: bool = False) -> Line:
    x, y = zip(*points, strict=True)
    return Line(x, y, color=color, weight=weight, dashed=dashed, guide=True)


def ball(corners: int = 48, color: Color = GROUPED) -> list[Mark]:
    """With four corners to its rim, it is the lasso's."""
    is_lasso = corners == 4
    start = pi / 9 if is_lasso else 0.0  # turned a little, so that no edge hides another
    angles = [start + tau * k / corners for k in range(corners + 1)]
    rim = [seen(cos(angle), sin(angle), 0) for angle in angles]
    near, far = rim[: corners // 2 + 1], rim[corners // 2 :]
    top, bottom = seen(0, 0, 1), seen(0, 0, -1)

    x, y = zip(near[0], top, near[-1], bottom, strict=True)
    marks: list[Mark] = [Polygon(x, y, color=color, guide=True)]
    if is_lasso:
        marks += [_stroke([top, corner, bottom], color, 2) for corner in near]
        marks.append(_stroke([top, far[1], bottom], color, 1.2, dashed=True))
    else:
        marks += [_stroke([top, point, bottom], color, 0.6) for point in near[::4]]
    marks += [_stroke(far, color, 1.2, dashed=True), _stroke(near, color, 2.6)]
    return marks
