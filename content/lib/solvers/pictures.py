"""How solvers move, and how fast."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log

import pycore
from lib.small_pictures import ZERO
from pycore.sim import Axis, Chart, Color, Line, Mark, Points, Rule, curve

COLORS: tuple[Color, ...] = ("grey", "orange")


def sweeps_needed() -> Chart:
    """For two features, the sweeps that cut the error a millionfold."""
    marked = {0.5: "0.5", 0.1: "0.9", 0.01: "0.99", 0.001: "0.999"}
    x = Axis("Correlation r", 0.5, 0.001, log=True, ticks=marked)

    def needed(ridge_part: float, label: str, color: Color) -> Line:
        gaps = x.spread(50)
        sweeps = [log(1e-6) / (2 * log((1 - gap) / (1 + ridge_part))) for gap in gaps]
        return Line(gaps, sweeps, label=label, color=color, dashed=bool(ridge_part))

    marks = [needed(0, "lasso", "orange"), needed(0.1, "elastic net", "green")]
    return Chart(x, Axis("Sweeps", 5, 10_000, log=True), marks, height=200)


def jitter(runs: Mapping[str, Sequence[pycore.Sweep]], feature: int) -> Chart:
    """One coefficient that belongs at zero, under two solvers."""
    late = range(41)
    routes = {name: [sweeps[k].coef_std[feature] for k in late] for name, sweeps in runs.items()}
    marks: list[Mark] = [
        Line(late, route, label=name, color=color, weight=1.5)
        for (name, route), color in zip(routes.items(), COLORS, strict=True)
    ]
    y = Axis.around("Coefficient", *routes.values())
    return Chart(Axis("Sweep", late[0], late[-1]), y, marks, height=180)


def kkt_step() -> Chart:
    slope = Axis("Correlation g", -1.6, 1.6, ticks={-1: "−α", 0: "0", 1: "α"})
    marks: list[Mark] = [
        ZERO,
        Line([-2, 0, 0, 2], [-1, -1, 1, 1], color="orange"),
        Line([1.1, 1.1], [-0.45, 1], color="accent", dashed=True, weight=1.25),
        Points([1.1], [-0.45], color="accent"),
    ]
    return Chart(Axis("Coefficient b", -2, 2, ticks={0: "0"}), slope, marks, height=170)


def parabola(score: float) -> Chart:
    """A high row's log-loss, and the parabola that matches it at this score."""
    x, q = Axis("Score", -3, 5), pycore.sigmoid(score)

    def loss(s: float) -> float:
        return pycore.log_loss_from_scores([1], [s])

    def matched(s: float) -> float:
        return loss(score) - (1 - q) * (s - score) + q * (1 - q) * (s - score) ** 2 / 2

    marks: list[Mark] = [
        curve(loss, x.spread(60), "log-loss"),
        curve(matched, x.spread(60), "parabola", color="accent", dashed=True),
        Points([score], [loss(score)], color="accent"),
    ]
    return Chart(x, Axis("Loss", 0, 3), marks, height=190, labels="key")


def _largest_change(before: Sequence[float], after: Sequence[float]) -> float:
    return max(abs(new - old) for old, new in zip(before, after, strict=True))


def warm_starts(path: pycore.Path) -> Chart:
    """How far each fit of a path is from zero, and from the fit before."""
    alphas, coefs = path.alphas[1:], path.coefs_std
    cold = [max(map(abs, coef)) for coef in coefs[1:]]
    warm = [_largest_change(before, after) for before, after in pairwise(coefs)]
    marks: list[Mark] = [
        Rule(y=0, color="grey", guide=True),
        Line(alphas, cold, color="grey", label="from zero"),
        Line(alphas, warm, color="orange", label="from the last fit"),
    ]
    x = Axis("Penalty α", alphas[-1], alphas[0], log=True)
    return Chart(x, Axis.around("Distance to go", [0], cold), marks, height=190, labels="key")
