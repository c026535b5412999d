"""Small pictures of hazards, survival curves, ties and contests."""

from collections.abc import Mapping, Sequence
from math import ceil, exp, log

import pycore
from lib.estimators import LASSO
from lib.estimators import TRUTH as TRUE_COLOR
from lib.panels import cv_marks, landmark, level
from lib.small_pictures import Numbers
from lib.survival.pumps import SCALE, SHAPE, TRUTH
from pycore.sim import Axis, Bars, Chart, Color, Line, Mark, Points, Series, curve

MONTHS, LASTING = Axis("Months", 0, 40), Axis("Chance of lasting", 0, 1)
Outcomes = Sequence[tuple[float, int]]


def kaplan_meier(outcomes: Outcomes) -> dict[float, float]:
    """The chance of lasting past each time of failure."""
    lasting, steps = 1.0, {}
    for time in sorted({time for time, failed in outcomes if failed}):
        at_risk = sum(until >= time for until, _ in outcomes)
        lasting *= 1 - outcomes.count((time, 1)) / at_risk
        steps[time] = lasting
    return steps


def staircase(outcomes: Outcomes) -> Chart:
    def line(rows: Outcomes, label: str, color: Color) -> Line:
        steps = kaplan_meier(rows)
        heights = [1, *steps.values(), min(steps.values())]
        months = [0, *steps, max(time for time, _ in rows)]
        return Line(months, heights, steps=True, label=label, color=color, dashed=color == "grey")

    careless = line([(time, 1) for time, _ in outcomes], "if all had failed", "grey")
    marks = [careless, line(outcomes, "Kaplan–Meier", "ink")]
    return Chart(MONTHS, LASTING, marks, height=190, labels="key")


def biases(estimates: Mapping[str, Numbers]) -> Bars:
    colors: list[Color] = ["grey", "red", "ink"]
    series = [
        Series(name, values, color)
        for (name, values), color in zip(estimates.items(), colors, strict=True)
    ]
    truth = Series("Truth", list(TRUTH.values()), TRUE_COLOR)
    return Bars(list(TRUTH), series, Axis("Log hazard ratio", -0.2, 1.4), reference=truth)


def proportional(score: float) -> list[Chart]:
    """The pumps' true hazard and survival, at this score and at zero."""
    months = MONTHS.spread(41)

    def hazard(s: float) -> list[float]:
        return [SHAPE / SCALE * (t / SCALE) ** (SHAPE - 1) * exp(s) for t in months]

    def lasting(s: float) -> list[float]:
        return [exp(-((t / SCALE) ** SHAPE) * exp(s)) for t in months]

    charts = []
    for axis, height in ((Axis("Hazard per month", 0, 0.3), hazard), (LASTING, lasting)):
        baseline = Line(months, height(0), color="grey", dashed=True)
        marks = [baseline, Line(months, height(score), color="accent")]
        charts.append(Chart(MONTHS, axis, marks, width="half", height=180))
    return charts


def four_pumps(alpha: float) -> Chart:
    """The objective of the worked example, and its lowest point."""
    axis = Axis("Coefficient b", -0.6, 1)

    def objective(b: float) -> float:
        w = exp(b)
        return -log(w / (2 * w + 2) / (w + 2)) / 4 + alpha * abs(b)

    outcomes = [(2, 1), (4, 1), (6, 0), (9, 1)]
    (best,) = pycore.fit(
        [[1], [0], [1], [0]], outcomes, alpha, family="cox", standardize=False
    ).coef
    marks: list[Mark] = [
        curve(objective, axis.spread(65), color=LASSO.color),
        Points([best], [objective(best)], color=LASSO.color, size=4.5, hollow=best == 0),
    ]
    return Chart(axis, Axis("Objective", 0.6, 0.7), marks, height=180)


def even_lives(scale: float, shape: float, n: int = 100) -> list[float]:
    """Weibull lives at evenly spaced quantiles: a sample with no luck in it."""
    return [scale * (-log((rank + 0.5) / n)) ** (1 / shape) for rank in range(n)]


def hazard_ratio(first: Outcomes, second: Outcomes) -> float:
    """Cox's estimate, for the second group against the first."""
    group = [[0.0]] * len(first) + [[1.0]] * len(second)
    return exp(pycore.fit(group, [*first, *second], 0, family="cox").coef[0])


def ratio_if_inspected(every: float) -> float:
    """The true ratio is 3, but a failure is only noticed at the next inspection."""
    clean, sandy = (
        [(every * ceil(life / every), 1) for life in even_lives(scale, SHAPE)]
        for scale in (SCALE, SCALE / 3 ** (1 / SHAPE))
    )
    return hazard_ratio(clean, sandy)


def ties() -> Chart:
    gaps = [0.1, 1, 3, 6, 9, 12, 18, 24]
    ratios = [ratio_if_inspected(gap) for gap in gaps]
    marks: list[Mark] = [level("truth", 3, TRUE_COLOR), Line(gaps, ratios), Points(gaps, ratios)]
    across = Axis("Months between inspections", 0, 24)
    return Chart(across, Axis("Fitted hazard ratio", 1, 3.5), marks, height=180)


WEARS_OUT, FAILS_YOUNG = (22, 2.5), (40, 0.7)  # each a scale and a shape


def ratio_if_ended(end: float) -> float:
    first, second = (
        [(min(life, end), int(life <= end)) for life in even_lives(*kind)]
        for kind in (WEARS_OUT, FAILS_YOUNG)
    )
    return hazard_ratio(first, second)


def crossing(end: float) -> Chart:
    months = MONTHS.spread(81)

    def lasting(scale: float, shape: float) -> list[float]:
        return [exp(-((t / scale) ** shape)) for t in months]

    marks: list[Mark] = [
        Line(months, lasting(*WEARS_OUT), color="ink", label="wears out"),
        Line(months, lasting(*FAILS_YOUNG), color="ink", dashed=True, label="fails young"),
        Line([end, end], [0, 1], color="accent", guide=True),
    ]
    title = f"Fitted hazard ratio, dashed to solid: {ratio_if_ended(end):.2f}"
    return Chart(MONTHS, LASTING, marks, title=title, height=200, labels="key")


def tuning(cv: pycore.CrossValidation, names: Sequence[str]) -> list[Chart]:
    """The path, with the first two features named, and the cross-validation curve."""
    alphas = Axis("Penalty α", min(cv.alphas), max(cv.alphas), log=True)
    chosen = landmark("lowest", cv.alpha_min)
    paths = list(zip(*cv.path.coefs_std, strict=True))
    lines: list[Mark] = [Line(cv.alphas, path, color="grey", weight=0.9) for path in paths[2:]]
    for name, path in zip(names[:2], paths, strict=False):
        lines.append(Line(cv.alphas, path, color=LASSO.color, label=name))
    weights, loss = Axis("Per standard deviation", -0.5, 1), Axis("Held-out loss", 2.3, 2.8)
    return [
        Chart(alphas, weights, [chosen, *lines], width="half", height=220, labels="left"),
        Chart(alphas, loss, [chosen, *cv_marks(cv, LASSO.color)], width="half", height=220),
    ]


def concordances(results: Mapping[str, Numbers]) -> Chart:
    """A small dot for each training sample, and a diamond for their mean."""
    marks: list[Mark] = []
    for row, values in enumerate(results.values(), 1):
        marks.append(Points(values, [row] * len(values), color="grey", size=2.5))
        marks.append(Points([pycore.mean(values)], [row], size=5, shape="diamond"))
    return Chart(Axis("Concordance", 0.48, 0.76), Axis.rows(list(results)), marks, height=220)
