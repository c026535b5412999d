"""Where the lasso's zeros come from, and when they are the right ones."""

from collections.abc import Mapping

import pycore
from data import Dataset
from lib.estimators import say
from lib.lasso.studies import knots
from lib.small_pictures import ZERO, Numbers, box, columns, diagram, named
from pycore.linalg import dot, transpose
from pycore.sim import (
    Axis,
    Band,
    Bars,
    Chart,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Segments,
    Series,
    Text,
    curve,
)


def prices(b: float) -> list[Panel]:
    """Both charges, and how steep each is at a positive b."""
    size, ends = Axis("Coefficient b", -0.5, 1.25), [b - 0.2, b + 0.2]
    bs = size.spread(71)
    marks: list[Mark] = [
        curve(lambda v: v * v, bs, "b²", color="blue", dashed=True, weight=1.25),
        curve(abs, bs, "|b|", color="orange", weight=1.25),
        curve(lambda v: b * b + 2 * b * (v - b), ends, color="blue", weight=3, guide=True),
        curve(lambda v: v, ends, color="orange", weight=3, guide=True),
        Points([b], [b * b], color="blue"),
        Points([b], [b], color="orange"),
    ]
    chart = Chart(size, Axis("Charge", -0.2, 1.5), marks, height=190, labels="key")
    return [chart, say(f"Ridge pushes with {2 * b:.2f}, and the lasso with 1.")]


def friction(data: Dataset, lam: float) -> Chart:
    """Each feature's correlation with the residual, beside the KKT conditions' limit of λ/2."""
    fit = pycore.fit(data.X, data.y, lam / (2 * data.n))
    residuals = [y - guess for y, guess in zip(data.y, fit.predict(data.X), strict=True)]
    correlations = [dot(column, residuals) for column in transpose(pycore.standardize(data.X))]
    places, x, limit = range(1, data.p + 1), named(data.names), lam / 2
    marks: list[Mark] = [
        Band(x.ends, [-limit] * 2, [limit] * 2, color="grey"),
        Rule(y=limit, color="grey", dashed=True, label="λ/2"),
        ZERO,
        Segments(places, [0] * data.p, places, correlations, color="orange"),
        Points(places, correlations, color="orange", size=4.5, hollow=[b == 0 for b in fit.coef]),
    ]
    return Chart(x, Axis("Correlation with the residual, g", -120, 120), marks, height=260)


def straight_path(data: Dataset) -> Chart:
    path = pycore.fit_path(data.X, data.y, alphas=knots(data).alphas)
    lams = [2 * data.n * alpha for alpha in path.alphas]
    lines = [Line(lams, route, color="orange", weight=1.5) for route in transpose(path.coefs)]
    x, y = Axis.around("Penalty λ", [0], lams), Axis.around("Coefficient", *path.coefs)
    return Chart(x, y, lines, height=220)


def recoveries(tally: Mapping[float, Numbers], samples: int) -> Bars:
    few, many = (
        [100 * found / samples for found in each] for each in zip(*tally.values(), strict=True)
    )
    series = [Series("40 rows", few, "grey"), Series("400 rows", many, "orange")]
    axis = Axis("Samples with such a penalty (%)", 0, 100)
    return Bars([f"Correlation {r:g}" for r in tally], series, axis, decimals=0)


def stand_in() -> Chart:
    marks = [
        *box((0.1, 4.6, 3.5, 5.9), "rain", "purple"),
        *box((4.5, 4.6, 9.9, 5.9), "slow traffic", "purple"),
        *box((2.1, 2.2, 7.3, 3.5), "bad weather"),
        *box((0.1, 0.1, 9.9, 1.3), "surge", "purple"),
        Segments([2.8, 6], [4.6] * 2, [3.6, 5.4], [3.6] * 2, arrows=True, color="grey"),
        Segments([1, 8.8], [4.6] * 2, [1, 8.8], [1.4] * 2, arrows=True, color="purple"),
        Text(4.7, 1.75, "no effect", color="grey"),
    ]
    return diagram(10, 6, marks, 170)


def truths() -> list[Chart]:
    """Two sets of true coefficients with the same sum of squares."""
    sparse = [0.0, 2, 0, 0, 0, 0, 1.5, 0, 0, 1, 0, 0]
    even = [(sum(b * b for b in sparse) / len(sparse)) ** 0.5] * len(sparse)
    x, y = Axis("Feature", 0.3, 12.7, ticks={1: "1", 12: "12"}), Axis("True coefficient", 0, 2.2)

    def chart(title: str, truth: Numbers) -> Chart:
        real = {j: b for j, b in enumerate(truth, 1) if b}
        marks: list[Mark] = [columns(list(real), list(real.values()), 0.7, "purple")]
        if zeros := [j for j, b in enumerate(truth, 1) if not b]:
            marks.append(Points(zeros, [0] * len(zeros), color="purple", hollow=True))
        return Chart(x, y, marks, title=title, width="half", height=150)

    return [chart("Sparse", sparse), chart("Spread out", even)]
