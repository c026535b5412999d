"""The pictures in the chapter on structure."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import cos, hypot, sin, tau

import pycore
from data.flats import DISTRICTS
from data.series import SIGNALS, nile
from lib.estimators import LASSO, TRUTH
from lib.structure.group_budget import ACROSS, GROUPED, UP, ball
from pycore.sim import Annotation, Axis, Band, Chart, Line, Mark, Points, Polygon, Rule, Segments

YEAR = Axis("Year", 1870, 1971, ticks={year: str(year) for year in range(1880, 1971, 20)})


def from_baseline(baseline: str) -> Chart:
    rents, rows = [*DISTRICTS.values()], range(1, 6)
    base = DISTRICTS[baseline]
    marks = [
        Rule(x=base, color="grey", dashed=True),
        Segments([base] * 5, rows, rents, rows, color=LASSO.color, weight=3),
        Points(rents, rows, color=TRUTH, shape="diamond", size=4.5),
    ]
    title = f"From {baseline}: £{sum(abs(rent - base) for rent in rents):,} in all"
    return Chart(
        Axis("Extra rent (£)", -320, 360),
        Axis.rows([*DISTRICTS]),
        marks,
        title=title,
        height=180,
    )


def budgets() -> list[Chart]:
    pole = Annotation(0.03, 0.97, "group is zero", at=(0.85, 1.12))
    rim = Annotation(0.72, -0.23, "third is zero", at=(0.9, -0.85))
    return [
        Chart(ACROSS, UP, marks, title=title, square=True, height=240, width="half")
        for title, marks in [("Lasso", ball(4, LASSO.color)), ("Group lasso", [*ball(), pole, rim])]
    ]


def dead_zones(z: tuple[float, float], held: float) -> Chart:
    """The group lasso's disc and the lasso's square, and where each sends the point z."""
    side, turns = held / 2**0.5, [tau * k / 48 for k in range(48)]
    share = max(0, 1 - held / hypot(*z))
    ends = [share * value for value in z], [pycore.soft_threshold(value, side) for value in z]
    marks: list[Mark] = [
        Polygon([held * cos(t) for t in turns], [held * sin(t) for t in turns], color=GROUPED),
        Polygon([side, side, -side, -side], [side, -side, -side, side], color=LASSO.color),
    ]
    for (x, y), color, label in zip(
        ends, (GROUPED, LASSO.color), ("Group lasso", LASSO.label), strict=True
    ):
        marks.append(
            Segments([z[0]], [z[1]], [x], [y], color=color, arrows=True, weight=2, label=label)
        )
    marks.append(Points([z[0]], [z[1]], size=4))
    return Chart(
        Axis("z₁", -6, 14), Axis("z₂", -6, 8), marks, square=True, height=200, labels="key"
    )


def contests(errors: Mapping[str, Sequence[tuple[float, float]]]) -> list[Chart]:
    x, y = (Axis(f"Squared error of the {name}", 0, 2.5) for name in ("lasso", "group lasso"))
    even = Line(x.ends, y.ends, color="grey", dashed=True, weight=1, guide=True)
    return [
        Chart(
            x,
            y,
            [even, Points([a for a, _ in pairs], [b for _, b in pairs], color=GROUPED, size=3)],
            title=title,
            height=230,
            width="half",
        )
        for title, pairs in errors.items()
    ]


def flows_alone() -> Chart:
    years, flows = nile()
    marks = [Line(years, flows, color="ink", weight=1.25)]
    return Chart(YEAR, Axis("Flow (10⁸ m³)", 250, 1600), marks, height=240)


def differences() -> list[Chart]:
    levels, x = SIGNALS["steps"], Axis("Position", 0, 101)
    edges = [0, *(i for i in range(1, len(levels)) if levels[i] != levels[i - 1]), len(levels)]
    starts, ends = [edge + 1 for edge in edges[:-1]], edges[1:]
    heights = [levels[end - 1] for end in ends]
    pieces = Segments(starts, heights, ends, heights, color=GROUPED, weight=2.5)
    jumps = [after - before for before, after in pairwise(heights)]
    stems = Segments(starts[1:], [0] * len(jumps), starts[1:], jumps, color=GROUPED, weight=2.5)
    return [
        Chart(
            x,
            Axis("Value", 0, 1300),
            [pieces],
            title="No zeros",
            height=150,
            width="half",
        ),
        Chart(
            x,
            Axis("Change", -600, 600),
            [Rule(y=0, color="grey"), stems],
            title="Nearly all zeros",
            height=150,
            width="half",
        ),
    ]


def merging(y: Sequence[float], lam: float) -> Chart:
    places, fit = range(1, len(y) + 1), [*pycore.fused_lasso(y, lam)]
    left, right = ([place + side for place in places] for side in (-0.5, 0.5))
    marks = [Segments(left, fit, right, fit, color=GROUPED, weight=2.5), Points(places, y, size=3)]
    x = Axis("Position", 0.5, len(y) + 0.5, ticks={place: str(place) for place in places})
    return Chart(x, Axis("Value", 0, 11), marks, height=190)


def running_total(lam: float) -> Chart:
    years, flows = nile()
    fit = pycore.fused_lasso(flows, lam)
    residuals = [y - b for y, b in zip(flows, fit, strict=True)]
    totals = [round(total) for total in accumulate(residuals)]
    touches = [at for at, (here, after) in enumerate(pairwise(fit)) if here != after]
    marks = [
        Band([1871, 1970], [-lam] * 2, [lam] * 2, color="grey", label="within λ of zero"),
        Line(years, totals, color=GROUPED),
        Points([years[at] for at in touches], [totals[at] for at in touches], label="a jump"),
    ]
    return Chart(YEAR, Axis("Running total of residuals", -3200, 3200), marks, height=240)


def piece_counts(counts: Mapping[str, Sequence[int]]) -> Chart:
    marks: list[Mark] = [Rule(x=4, color=TRUTH, dashed=True, label="truth")]
    for row, own in enumerate(counts.values(), 1):
        marks.append(
            Points(
                own,
                [row + 0.5 * (k / len(own) - 0.5) for k in range(len(own))],
                color=GROUPED,
                size=2.5,
                opacity=0.7,
            )
        )
    return Chart(
        Axis("Pieces", 2, 80, log=True, ticks={4: "4", 10: "10", 30: "30"}),
        Axis.rows([*counts]),
        marks,
        height=150,
    )
