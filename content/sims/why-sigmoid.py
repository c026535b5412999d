"""A straight line and a logistic curve, each fitted to the same ones and zeros."""

import pycore
from data import Dataset
from lib.classification.surge_classes import MEASURED, TRAIN, class_points, cut_slider, feature_axis
from lib.exports import OWN_UNITS, code_exports, data_export
from lib.trips import feature_menu
from pycore.sim import Axis, Band, Chart, Line, Points, Sentence, View, count, sim

CHANCE = Axis("Chance of a high surge", -0.4, 1.4, ticks={0: "0", 0.5: "0.5", 1: "1"})
GROUP = 25


def line_and_curve(trips: Dataset) -> tuple[pycore.Fit, pycore.Fit]:
    # Both are linear in the feature: the first in the probability, the second in its log-odds.
    return pycore.fit(trips.X, trips.y, 0), pycore.fit(trips.X, trips.y, 0, family="binomial")


def local_shares(trips: Dataset) -> Points:
    """The share of high trips in each group of neighbours, which needs no model."""
    values = trips.column(0)
    ordered = sorted(range(trips.n), key=lambda i: values[i])
    groups = [trips.rows(ordered[start : start + GROUP]) for start in range(0, trips.n, GROUP)]
    centres = [pycore.mean(group.column(0)) for group in groups]
    shares = [pycore.mean(group.y) for group in groups]
    return Points(centres, shares, shape="diamond", size=5, color="grey")


def fit_chart(title: str, fit: pycore.Fit, trips: Dataset, points: int) -> Chart:
    axis = feature_axis(trips.names[0])
    places = axis.spread(points)
    marks = [
        Band(axis.ends, [1, 1], [CHANCE.high] * 2, color="grey", guide=True),
        Band(axis.ends, [CHANCE.low] * 2, [0, 0], color="grey", guide=True),
        *class_points(trips.column(0), trips.y, trips.y),
        local_shares(trips),
        Line(places, fit.predict([[value] for value in places])),
    ]
    return Chart(axis, CHANCE, marks, title=title, width="half")


@sim(
    "A line and a curve",
    caption="Each synthetic trip is a 1 (high) or a 0 (low). A diamond is the share of high trips "
    "among 25 neighbours. No probability can lie in the shaded strips. Neither fit has a penalty.",
    controls=[cut_slider(40, 150), feature_menu("feature", "Feature", among=MEASURED)],
    presets={"A rarer event": {"cut": 130}, "A weak feature": {"feature": "open-requests"}},
    precompute=["feature"],
)
def view(cut: float, feature: str) -> View:
    trips = TRAIN.columns([MEASURED[feature]]).classes(cut)
    line, curve = line_and_curve(trips)
    straight, bent = line.predict(trips.X), curve.predict(trips.X)
    outside = sum(not 0 <= chance <= 1 for chance in straight)

    reach = f"{min(straight):.2f} to {max(straight):.2f}".replace("-", "−")
    sentence = Sentence(
        f"Over these trips the line runs from {reach}, and gives an impossible probability "
        f"to {count(outside, 'trip')}. The logistic curve stays between 0 and 1."
    )
    return View(
        [
            fit_chart("A straight line", line, trips, points=2),
            fit_chart("A logistic curve", curve, trips, points=31),
            sentence,
        ],
        exports=[data_export(trips), *code_exports(curve, trips, OWN_UNITS, label="The curve")],
        facts={"outside": outside, "line": straight, "curve": bent, "fit": curve},
    )
