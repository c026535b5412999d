"""Residuals, centring, correlation and overfitting."""

import pycore
from lib.least_squares.studies import errors
from lib.small_pictures import ZERO, Numbers
from lib.trips import split
from pycore.linalg import dot
from pycore.sim import (
    Axis,
    Brace,
    Chart,
    Line,
    Mark,
    Panel,
    Points,
    Rects,
    Rule,
    Segments,
    Sentence,
    Slider,
    Text,
    curve,
)

SIZES = (10, 11, 12, 14, 16, 20, 25, 30, 40, 50, 70, 100, 150)
TRIPS = Slider("n", "Training trips", 10, 150, 10, log=True, whole=True, stops=SIZES)
X, Y = Axis("x", 0, 10), Axis("y", 0, 10)


def _best_line(xs: Numbers, ys: Numbers) -> tuple[float, float]:
    fit = pycore.fit([[x] for x in xs], ys, alpha=0)
    return fit.intercept, fit.coef[0]


def residual() -> Chart:
    marks: list[Mark] = [
        Line([0, 10], [1, 6], color="accent"),
        Brace(5, 3.6, 5, 7.9, "residual"),
        Points([5.4], [8], names=["actual, y"], named=True),
        Points([5.4], [3.7], color="accent"),
        Text(7, 2.4, "predicted, ŷ", color="accent"),
    ]
    return Chart(Axis.hidden(0, 10), Axis.hidden(0, 9), marks, height=140)


def stray(xs: Numbers, ys: Numbers, height: float) -> Chart:
    """The best line, with the last point moved to this height."""
    moved = [*ys[:-1], height]
    (a0, b0), (a, b) = _best_line(xs, ys), _best_line(xs, moved)
    marks: list[Mark] = [
        curve(lambda x: a0 + b0 * x, X.ends, "before it strayed", color="grey", dashed=True),
        Segments(xs, moved, xs, [a + b * x for x in xs], color="grey", weight=1),
        curve(lambda x: a + b * x, X.ends, "best line", color="accent", weight=2.5),
        Points(xs[:-1], ys[:-1], size=4.5),
        Points(xs[-1:], [height], color="accent", size=6),
    ]
    return Chart(X, Y, marks, height=240, labels="key")


def products(dx: Numbers, dy: Numbers) -> Chart:
    """Each centred point's product, as the area of a box."""
    zeros = [0] * len(dx)
    marks: list[Mark] = [
        Rects(zeros, zeros, dx, dy, color="accent", outline=True),
        ZERO,
        Rule(x=0, color="grey"),
        Points(dx, dy),
        *(Text(x, y, "adds", color="accent") for x, y in ((2.7, 4.4), (-2.7, -4.4))),
        *(Text(x, y, "subtracts", color="grey") for x, y in ((-2.7, 4.4), (2.7, -4.4))),
    ]
    return Chart(
        Axis("x − x̄", -5, 5),
        Axis("y − ȳ", -5.4, 5.4, ticks={-3: "−3", 0: "0", 3: "3"}),
        marks,
        height=210,
    )


def left_over(xs: Numbers, ys: Numbers, slope: float) -> Chart:
    """The residuals of a line through the means, and the trend that is left in them."""
    x_bar, y_bar = pycore.mean(xs), pycore.mean(ys)
    residuals = [y - y_bar - slope * (x - x_bar) for x, y in zip(xs, ys, strict=True)]
    a, b = _best_line(xs, residuals)
    marks: list[Mark] = [
        ZERO,
        Segments(xs, [0] * len(xs), xs, residuals, color="grey"),
        curve(lambda x: a + b * x, X.ends, "their trend", color="accent"),
        Points(xs, residuals),
    ]
    return Chart(X, Axis("Residual", -4, 4), marks, height=190, labels="key")


def overfitting(guessing: float, trips: int) -> list[Chart]:
    """The predictions of a fit to this many trips, and its place on the curves of error."""
    train, test = split(trips)
    fit, actual = pycore.fit(train.X, train.y, alpha=0), Axis("Actual surge (₹)", 0, 180)
    cloud: list[Mark] = [
        Line(actual.ends, actual.ends, color="grey", dashed=True, weight=1, guide=True),
        Points(test.y, fit.predict(test.X), color="accent", size=2.5, key="held out"),
        Points(train.y, fit.predict(train.X), size=2.5, opacity=0.7, key="training"),
    ]
    seen, unseen = zip(*map(errors, SIZES), strict=True)
    rows = Axis(TRIPS.label, 10, 150, log=True, ticks={n: str(n) for n in (10, 20, 50, 150)})
    now = SIZES.index(trips)
    curves: list[Mark] = [
        Rule(y=guessing, color="grey", dashed=True, label="guessing the mean"),
        Rule(x=trips, color="grey", drags=TRIPS.name),  # the accent is taken by the held-out trips
        Line(SIZES, seen, label="training"),
        Line(SIZES, unseen, color="accent", label="held out"),
        Points([trips], [seen[now]], size=4.5),
        Points([trips], [unseen[now]], color="accent", size=4.5),
    ]
    return [
        Chart(actual, Axis("Predicted (₹)", -100, 300), cloud, width="half", height=210),
        Chart(rows, Axis("RMSE (₹)", 0, 60), curves, width="half", height=210),
    ]


def cloud(r: float) -> Chart:
    """Points whose correlation is exactly r, with those of one narrow strip picked out."""
    random, count = pycore.Random(3, "clouds"), 120
    xs = [x for (x,) in pycore.standardize([[x] for x in random.normals(count)])]
    noise = random.normals(count)
    shared = dot(xs, noise) / count
    apart = pycore.standardize([[e - shared * x] for x, e in zip(xs, noise, strict=True)])
    ys = [r * x + (1 - r * r) ** 0.5 * e for x, (e,) in zip(xs, apart, strict=True)]
    left, right = 0.3, 0.7
    strip = [(x, y) for x, y in zip(xs, ys, strict=True) if left < x < right]
    marks: list[Mark] = [
        Rects([left], [-3.5], [right], [3.5], color="accent", opacity=0.6, guide=True),
        Points(xs, ys, color="grey", size=2.5),
        Points([x for x, _ in strip], [y for _, y in strip], color="accent", size=3),
    ]
    across, up = Axis("One feature", -3.5, 3.5), Axis("The other", -3.5, 3.5)
    return Chart(across, up, marks, height=290, square=True)


def see_saw(xs: Numbers, ys: Numbers, width: float) -> list[Panel]:
    """The points drawn in to this width, and the best lines with the last one nudged each way."""
    middle, squeeze = pycore.mean(xs), width / (max(xs) - min(xs))
    bunched = [middle + squeeze * (x - middle) for x in xs]
    (a0, b0), (a1, b1) = (_best_line(bunched, [*ys[:-1], ys[-1] + nudge]) for nudge in (-1, 1))
    marks: list[Mark] = [
        curve(lambda x: a0 + b0 * x, X.ends, "nudged down", color="accent", dashed=True),
        curve(lambda x: a1 + b1 * x, X.ends, "nudged up", color="accent"),
        Segments(bunched[-1:], [ys[-1] - 1], bunched[-1:], [ys[-1] + 1], color="accent", weight=3),
        Points(bunched, ys, size=3.5),
    ]
    swing = Sentence(f"The slope swings by {b1 - b0:.2f}.")
    return [Chart(X, Axis("y", -6, 6), marks, height=240, labels="key"), swing]


def inflation() -> Chart:
    x = Axis("Correlation r", 0, 1)
    line = curve(lambda r: 1 / (1 - r * r), [k / 200 for k in range(196)])
    return Chart(x, Axis("Variance inflation", 0, 20), [line], height=170)
