"""Bowls, budgets and corners."""

from collections.abc import Sequence
from math import copysign, cos, radians, sin, tau

import pycore
from lib.geometry.studies import rss
from lib.plane import TURN, corner_zones, ellipse
from lib.small_pictures import PERCENT, Numbers
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Color,
    Line,
    Mark,
    Panel,
    Points,
    Polygon,
    Segments,
    Sentence,
    Slider,
    Text,
    curve,
)

BUDGET = Slider("t", "Budget t", 0, 2.4, 0.6, step=0.1)


def _axes(reach: float) -> Segments:
    return Segments(
        [-reach, 0], [0, -reach], [reach, 0], [0, reach], color="grey", weight=0.6, guide=True
    )


def bowl(r: float) -> list[Panel]:
    """Contours about least squares, and the cost of two steps of the same length."""
    marks: list[Mark] = [
        _axes(3),
        *(
            Line(*ellipse((0, 0), r, k * k), color="grey", weight=1, guide=True)
            for k in (0.5, 1, 1.5, 2)
        ),
        Segments([0, 0], [0, 0], [1, 1], [1, -1], color="accent", arrows=True),
        Points([0], [0], size=4.5),
        Text(1.9, 1.3, "add to both", color="accent"),
        Text(1.6, -1.3, "trade", color="accent"),
    ]
    chart = Chart(Axis("u", -3, 3), Axis("v", -3, 3), marks, height=290, square=True)
    costs = f"Adding 1 to both costs {2 + 2 * r:.1f}. Trading 1 between them costs {2 - 2 * r:.1f}."
    return [chart, Sentence(costs)]


def exchange_rate(X: Sequence[Numbers], y: Numbers, spent: float) -> list[Panel]:
    """The lowest RSS within each lasso budget, and its tangent at this one."""
    path, budget = pycore.fit_path(X, y, alphas=[0], standardize=False), Axis("Budget t", 0, 3)

    def lowest(t: float) -> float:
        return rss(X, y, path.at(pycore.alpha_for_budget(path, t)).coef)

    lam = pycore.to_lambda(pycore.alpha_for_budget(path, spent), len(y), 1)
    ends = [spent - 0.6, spent + 0.6]
    marks: list[Mark] = [
        curve(lowest, budget.spread(40), color="orange"),
        curve(
            lambda t: lowest(spent) - lam * (t - spent),
            ends,
            color="accent",
            weight=1.25,
            guide=True,
        ),
        Points([spent], [lowest(spent)], color="accent"),
    ]
    chart = Chart(budget, Axis.around("Lowest RSS", [0, lowest(0)]), marks, height=180)
    return [chart, Sentence(f"The price is λ = {lam:.2f}.")]


def touching(degrees: float) -> Chart:
    """A line at this tilt from upright, brought up against a ball and against a diamond."""
    out, up = cos(radians(degrees)), sin(radians(degrees))

    def line_through(x: float, y: float, color: Color) -> list[Mark]:
        line = Segments([x + up], [y - out], [x - up], [y + out], weight=1.25)
        return [line, Points([x], [y], color=color, size=5)]

    apart = 3
    marks: list[Mark] = [
        Segments([-1.2], [0], [apart + 1.7], [0], color="grey", weight=0.6, guide=True),
        Polygon([c for c, _ in TURN], [s for _, s in TURN], color="blue"),
        Polygon([apart + 1, apart, apart - 1, apart], [0, 1, 0, -1], color="orange"),
        *line_through(out, up, "blue"),
        *line_through(apart + 1, 0, "orange"),
    ]
    return Chart(Axis.hidden(-1.2, 4.8), Axis.hidden(-1.5, 1.5), marks, height=190, square=True)


def valley() -> Chart:
    """The wedges of a budget of 1.5, and the valley of two near copies that both count 1."""
    t, side = 1.5, Axis.hidden(-2.2, 4.2)
    marks: list[Mark] = [
        *(Polygon(*wedge, color="grey", outline=False) for wedge in corner_zones(1, t, 0, 20)),
        Polygon([t, 0, -t, 0], [0, t, 0, -t], color="orange"),
        Line(*ellipse((1, 1), 0.99, 0.14), weight=1),
        Points([3, -1], [-1, 3], names=["(3, −1)", "(−1, 3)"], named=True),
        Points([t, 0], [0, t], color="orange", size=4.5),
    ]
    return Chart(side, side, marks, height=210, square=True)


def journeys(X: Sequence[Numbers], y: Numbers, t: float) -> list[Chart]:
    """The lasso's fit as its budget grows: in the plane beside that of ridge, and as a path."""
    plain = pycore.fit_path(X, y, alphas=[0], standardize=False)
    turns = [plain.at(alpha).coef for alpha in pycore.lasso_knots(plain).alphas]
    ridge = pycore.fit_path(
        X, y, l1_ratio=0, alphas=[*pycore.log_grid(100, 1e-4, 60), 0], standardize=False
    ).coefs
    firsts, seconds = zip(*turns, strict=True)
    b1, b2 = plain.at(pycore.alpha_for_budget(plain, t)).coef
    plane: list[Mark] = [
        Polygon([t, 0, -t, 0], [0, t, 0, -t], color="orange", opacity=0.6, guide=True),
        Line(
            [b[0] for b in ridge], [b[1] for b in ridge], color="blue", dashed=True, label="ridge"
        ),
        Line(firsts, seconds, color="orange", label="lasso"),
        Points(firsts[-1:], seconds[-1:], names=["least squares"], named=True),
        Points([b1], [b2], color="orange", size=5),
    ]
    across, up = Axis("b₁", 0, 2.5), Axis("b₂", -0.2, 1, ticks={0: "0", 1: "1"})
    along = Along(BUDGET, t, [abs(u) + abs(v) for u, v in turns], "orange", width="half")
    paths = along.line(firsts, "b₁"), along.line(seconds, "b₂", dashed=True)
    return [
        Chart(across, up, plane, width="half", height=190, labels="key"),
        along.chart(Axis("Coefficient", 0, 2), *paths, along.dots(b1, b2, zeros=True), height=190),
    ]


def corner_shares(points: Sequence[tuple[float, float]]) -> Chart:
    x = Axis("Budget, as a share of least squares’ size", 0, 1, ticks=PERCENT)

    def cornered(spending: float) -> float:
        sizes = [(abs(a), abs(b)) for a, b in points]
        return pycore.mean([abs(a - b) >= spending * (a + b) for a, b in sizes])

    y = Axis("Fits on a corner", 0, 1, ticks=PERCENT)
    return Chart(x, y, [curve(cornered, x.spread(41), color="orange")], height=180)


def octahedron() -> Chart:
    # The middle four corners, seen from slightly above, with the hidden one last.
    ring = [(-1.0, 0.1), (-0.35, -0.28), (1.0, -0.1), (0.35, 0.28)]
    edges = [(a, b) for a in ring for b in ((0.0, 1.0), (0.0, -1.0))]
    edges += zip(ring, [*ring[1:], ring[0]], strict=True)
    marks: list[Mark] = [Polygon([-1, 0, 1, 0], [0.1, 1, -0.1, -1], color="orange", outline=False)]
    for hidden in (True, False):
        x, y, x2, y2 = zip(*(a + b for a, b in edges if (ring[3] in (a, b)) == hidden), strict=True)
        marks.append(Segments(x, y, x2, y2, color="orange", dashed=hidden, weight=1.25))
    marks.append(Points([0, 0.5], [1, 0.45], names=["two zeros", "one zero"], named=True))
    return Chart(Axis.hidden(-1.2, 1.5), Axis.hidden(-1.1, 1.3), marks, height=180, square=True)


def ball(q: float) -> Chart:
    """The region Σ|b|^q ≤ 1, and the contour that first touches it."""
    turn = [(round(cos(tau * k / 720), 12), round(sin(tau * k / 720), 12)) for k in range(720)]
    # Powers of a circle's coordinates give points on the edge, closest together at the corners.
    edge = [(copysign(abs(c) ** (2 / q), c), copysign(abs(s) ** (2 / q), s)) for c, s in turn]
    plain, r = (1.8, 0.6), 0.4

    def misfit(b: tuple[float, float]) -> float:
        u, v = b[0] - plain[0], b[1] - plain[1]
        return u * u + 2 * r * u * v + v * v

    b1, b2 = fit = min(edge, key=misfit)
    known: dict[float, tuple[str, Color]] = {1: (", the lasso", "orange"), 2: (", ridge", "blue")}
    name, color = known.get(q, ("", "accent"))
    marks: list[Mark] = [
        _axes(3),
        Polygon([x for x, _ in edge[::6]], [y for _, y in edge[::6]], color=color),
        Line(*ellipse(plain, r, misfit(fit)), weight=1.25, guide=True),
        Points([plain[0]], [plain[1]], names=["least squares"], named=True),
        Points([b1], [b2], color=color, size=5, hollow=b2 == 0),
    ]
    across, up = Axis("b₁", -1.4, 3.2), Axis("b₂", -1.3, 2)
    return Chart(across, up, marks, title=f"q = {q:g}{name}", height=280, square=True)
