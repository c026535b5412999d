"""A straight line and a logistic curve, each fitted to the same ones and zeros."""

import pycore
from lib.classification.surge_classes import MEASURED, TRAIN, class_points, cut_slider, feature_axis
from lib.exports import OWN_UNITS, model_exports
from lib.trips import feature_menu
from pycore.sim import Axis, Band, Chart, Line, Points, Sentence, View, count, sim

CHANCE = Axis("Chance of a high surge", -0.4, 1.4, ticks={0: "0", 0.5: "0.5", 1: "1"})
GROUP = 25


def shares(x: list[float], labels: list[int]) -> Points:
    """The share of high trips in each group of neighbours."""
    ordered = sorted(range(len(x)), key=x.__getitem__)
    groups = [ordered[start : start + GROUP] for start in range(0, len(x), GROUP)]
    centres, means = ([pycore.mean([v[i] for i in g]) for g in groups] for v in (x, labels))
    return Points(centres, means, shape="diamond", size=5, color="grey")


@sim(
    "A line and a curve",
    caption="Each synthetic trip is a 1 (high) or a 0 (low). A diamond is the share of high trips "
    "among 25 neighbours. No probability can lie in the shaded strips. Neither fit has a penalty.",
    controls=[cut_slider(40, 150), feature_menu("feature", "Feature", among=MEASURED)],
    presets={"A rarer event": {"cut": 130}, "A weak feature": {"feature": "open-requests"}},
    precompute=["feature"],
)
def view(cut: float, feature: str) -> View:
    name, labels = MEASURED[feature], TRAIN.labels(cut)
    x, X, axis = TRAIN.column(name), TRAIN.columns([name]).X, feature_axis(name)
    line, curve = pycore.fit(X, labels, 0), pycore.fit(X, labels, 0, family="binomial")
    behind = [
        Band(axis.ends, [1, 1], [CHANCE.high] * 2, color="grey", guide=True),
        Band(axis.ends, [CHANCE.low] * 2, [0, 0], color="grey", guide=True),
        *class_points(x, labels, labels),
        shares(x, labels),
    ]

    def chart(title: str, fit: pycore.Fit, at: list[float]) -> Chart:
        fitted = Line(at, fit.predict([[value] for value in at]))
        return Chart(axis, CHANCE, [*behind, fitted], title=title, width="half")

    charts = (
        chart("A straight line", line, axis.ends),
        chart("A logistic curve", curve, axis.spread(60)),
    )
    straight, bent = line.predict(X), curve.predict(X)
    outside = sum(not 0 <= chance <= 1 for chance in straight)
    low, high = (f"{chance:.2f}".replace("-", "−") for chance in (min(straight), max(straight)))
    sentence = Sentence(
        f"Over these trips the line runs from {low} to {high}, and gives an impossible probability "
        f"to {count(outside, 'trip')}. The logistic curve stays between 0 and 1."
    )
    return View(
        [*charts, sentence],
        exports=model_exports(curve, TRAIN.columns([name]).classes(cut), OWN_UNITS),
        facts={"outside": outside, "line": straight, "curve": bent, "fit": curve},
    )
