"""Odds, log-loss, separation and costs."""

from itertools import accumulate
from math import log

import pycore
from lib.small_pictures import Numbers
from pycore.sim import (
    Axis,
    Chart,
    Color,
    Histogram,
    Line,
    Mark,
    Points,
    Rects,
    Rule,
    Segments,
    curve,
)

CHANCE = Axis("Probability q", 0, 1)
INSIDE = [k / 200 for k in range(1, 200)]


def log_odds(chance: float) -> Chart:
    odds = chance / (1 - chance)
    said = f"{odds:.3g} to 1" if odds >= 1 else f"1 to {1 / odds:.3g}"
    marks: list[Mark] = [
        curve(lambda q: log(q / (1 - q)), INSIDE, color="accent"),
        Points([chance], [log(odds)], size=4.5, names=[said], named=True),
    ]
    return Chart(CHANCE, Axis("Log-odds", -5, 5), marks, height=180)


def log_loss(forecast: float) -> Chart:
    def cost(label: int, name: str) -> Line:
        losses = [pycore.log_loss([label], [q]) for q in INSIDE]
        return Line(INSIDE, losses, label=name, dashed=not label, label_at=0.85 - 0.7 * label)

    high, low = (pycore.log_loss([label], [forecast]) for label in (1, 0))
    now = Points([forecast] * 2, [high, low], color="accent", size=4.5)
    marks: list[Mark] = [cost(1, "if it is high"), cost(0, "if it is low"), now]
    title = f"It costs {high:.2f} if high, and {low:.2f} if low"
    return Chart(
        Axis("Forecast probability of a high trip", 0, 1),
        Axis("Log-loss", 0, 5),
        marks,
        title=title,
        height=200,
    )


def runaway(xs: Numbers, labels: Numbers, middle: float, now: float) -> list[Chart]:
    """A curve of slope `now` through separated classes, and the loss at every slope."""
    x, steepness = Axis("x", 0.5, 6.5), Axis("Slope", 0, 8)

    def loss(slope: float) -> float:
        return pycore.log_loss_from_scores(labels, [slope * (at - middle) for at in xs])

    chances = curve(lambda at: pycore.sigmoid(now * (at - middle)), x.spread(90), color="accent")
    curves: list[Mark] = [chances, Points(xs, labels, hollow=[not y for y in labels])]
    losses: list[Mark] = [
        curve(loss, steepness.spread(60)),
        Points([now], [loss(now)], color="accent", names=[f"{loss(now):.3f}"], named=True),
    ]
    return [
        Chart(x, Axis("Probability", -0.05, 1.05), curves, width="half", height=180),
        Chart(steepness, Axis("Mean log-loss", 0, 0.7), losses, width="half", height=180),
    ]


def pairs(ranking: str) -> Chart:
    """The ROC curve of trips ranked as H for high and L for low, over a square for each pair."""
    lows, highs = ([*accumulate((t == kind for t in ranking), initial=0)] for kind in "LH")
    under = [(lows[k], y) for k, trip in enumerate(ranking) if trip == "L" for y in range(highs[k])]
    corners = zip(*((x, y, x + 1, y + 1) for x, y in under), strict=True)
    marks: list[Mark] = [
        Rects(*corners, color="grey", outline=True, guide=True),
        Line(lows, highs, color="accent", weight=2.5),
    ]
    across, up = (
        Axis(label, 0, total, ticks={k: str(k) for k in range(total + 1)})
        for label, total in (("Low trips passed", lows[-1]), ("High trips passed", highs[-1]))
    )
    return Chart(across, up, marks, square=True, height=200)


def costs(miss: float) -> Chart:
    threshold = 1 / (1 + miss)
    marks: list[Mark] = [
        Line([0, 1], [1, 0], color="accent", label="warn"),
        Line([0, 1], [0, miss], dashed=True, label="stay silent"),
        Segments([threshold], [0], [threshold], [1 - threshold], color="grey", guide=True),
        Points([threshold], [1 - threshold], names=[f"{threshold:.2g}"], named=True),
    ]
    return Chart(CHANCE, Axis("Expected cost", 0, 2), marks, height=190, labels="key")


def advantages(penalty: Numbers, regression: Numbers) -> list[Chart]:
    x = Axis.around("Fall in log-loss on fresh trips", penalty, regression)

    def pile(title: str, gains: Numbers, color: Color) -> Chart:
        marks = [Histogram(gains, 0.01, color=color), Rule(x=0, dashed=True, label="no gain")]
        return Chart(x, Axis("Samples", 0, 12), marks, title=title, width="half", height=180)

    return [
        pile("Ridge, against no penalty", penalty, "blue"),
        pile("Regression, against ridge", regression, "grey"),
    ]
