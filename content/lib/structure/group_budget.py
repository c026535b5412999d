"""The group lasso's budget in three dimensions: two cones that meet at a rim."""

from math import cos, pi, sin, tau

from pycore.sim import Axis, Color, Line, Mark, Polygon

GROUPED: Color = "green"
ACROSS, UP = Axis.hidden(-1.25, 1.25), Axis.hidden(-1.15, 1.25)
TILT = 0.3  # how far above the rim the eye is, in radians


def seen(a: float, b: float, alone: float) -> tuple[float, float]:
    """Where a point falls on the page. The group is (a, b), and b points at the reader."""
    return a, alone * cos(TILT) - b * sin(TILT)


def ball(corners: int = 48, color: Color = GROUPED) -> list[Mark]:
    """With four corners to its rim, it is the lasso's."""
    first = 0.0 if corners > 4 else pi / 9
    rim = [
        seen(cos(turn), sin(turn), 0)
        for turn in (first + tau * k / corners for k in range(corners + 1))
    ]
    near, far = rim[: corners // 2 + 1], rim[corners // 2 :]
    poles = seen(0, 0, 1), seen(0, 0, -1)

    def stroke(points: list[tuple[float, float]], weight: float, dashed: bool = False) -> Line:
        x, y = zip(*points, strict=True)
        return Line(x, y, color=color, weight=weight, dashed=dashed, guide=True)

    x, y = zip(near[0], poles[0], near[-1], poles[1], strict=True)
    ribs = [
        stroke([poles[0], point, poles[1]], 0.6 if corners > 4 else 2)
        for point in near[:: max(corners // 12, 1)]
    ]
    if corners == 4:
        ribs.append(stroke([poles[0], far[1], poles[1]], 1.2, dashed=True))
    return [
        Polygon(x, y, color=color, guide=True),
        *ribs,
        stroke(far, 1.2, dashed=True),
        stroke(near, 2.6),
    ]
