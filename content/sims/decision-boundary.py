"""Logistic regression on two features: a slope of probability, and the line where it is a half."""

import pycore
from data import SURGE_CUT, Dataset
from lib.classification.surge_classes import MEASURED, TWO_DIFFERENT, class_points, feature_axis
from lib.estimators import ESTIMATORS, LASSO, NET, OLS, RIDGE, Estimator, options, say
from lib.exports import OWN_UNITS, model_exports
from lib.plane import crossing
from lib.trips import alpha_grid, alpha_slider, feature_menu, size_slider, split
from pycore.sim import (
    Chart,
    Color,
    Equation,
    Heat,
    Line,
    Menu,
    Note,
    View,
    number,
    sampled,
    signed,
    sim,
)

SEPARABLE: dict[str, object] = {"first": "drivers-nearby", "second": "bad-weather"}
FORMULA = r"\text{log-odds} = \live{b0}\ \live{b1}\,x_1\ \live{b2}\,x_2"


def classify(trips: Dataset, method: Estimator, alpha: float) -> pycore.Fit:
    # The binomial family swaps squared error for the log-loss, and keeps the penalty.
    penalty = 0 if method is OLS else alpha
    return pycore.fit(trips.X, trips.y, penalty, method.l1_ratio, family="binomial")


def probability_map(fit: pycore.Fit, trips: Dataset, color: Color) -> tuple[Chart, bool]:
    """The chart, and whether the boundary crosses it."""
    across, up = feature_axis(trips.names[0], "x₁"), feature_axis(trips.names[1], "x₂")
    b0 = fit.intercept
    b1, b2 = fit.coef

    def probability(x1: float, x2: float) -> float:
        return round(pycore.sigmoid(b0 + b1 * x1 + b2 * x2), 2)

    # The probability is one half where the score is zero, which is along a straight line.
    line_x, line_y = crossing(b0, b1, b2, across, up)
    shades = sampled(probability, across, up, 19)
    marks = [
        Heat(shades, middle=0.5, reach=0.5, color=color, opacity=0.65, label="probability"),
        *class_points(trips.column(0), trips.column(1), trips.y),
        Line(line_x, line_y, color=color, label="probability ½"),
    ]
    return Chart(across, up, marks, labels="key", width="two-thirds", height=380), bool(line_x)


def no_best_fit(n: int) -> Note:
    return Note(
        f"A straight line separates the two classes among these {n} trips. Steeper always fits "
        "better, so without a penalty there is no best fit.",
        {"Add a penalty": {"estimator": RIDGE.key}},
    )


@sim(
    "The decision boundary",
    caption=r"Synthetic trips: solid dots are above ₹100, and rings are not. The colour deepens as "
    r"the probability nears 1, and the grey as it nears 0. The penalty is $\alpha$, added to the "
    r"mean log-loss, on standardized features; the equation is in the features' own units.",
    controls=[
        alpha_slider(0.01, alpha_grid(1e-4, 10, 26)),
        size_slider(sizes=(10, 15, 20, 30, 50, 100, 150)),
        Menu("estimator", "Penalty", options(RIDGE, LASSO, NET) | {OLS.key: "None"}),
        feature_menu("first", "Across", among=MEASURED),
        feature_menu("second", "Up", "open-requests", MEASURED),
    ],
    presets={
        "One feature left": {"estimator": "lasso", "alpha": 0.158},
        "Separated classes": {"n": 10, "alpha": 1e-4} | SEPARABLE,
    },
    precompute=["estimator"],
)
def view(alpha: float, n: int, estimator: str, first: str, second: str) -> View:
    if first == second:
        return View([TWO_DIFFERENT])
    method = ESTIMATORS[estimator]
    train, _ = split(n)
    trips = train.columns([MEASURED[first], MEASURED[second]]).classes(SURGE_CUT)
    fit = classify(trips, method, alpha)
    idle = ["alpha"] if method is OLS else []
    if fit.separated:
        return View([no_best_fit(n)], idle=idle)
    counts = pycore.confusion(trips.y, fit.predict(trips.X))

    terms = {
        "b0": number(fit.intercept, 2),
        "b1": signed(fit.coef[0], 2),
        "b2": signed(fit.coef[1], 2),
    }
    chart, crosses = probability_map(fit, trips, method.color)
    if crosses:
        sides = f"The line has {counts.tp + counts.tn} of the {n} training trips on their own side."
    else:
        sides = "The probability does not cross one half anywhere on this chart."
    sentence = say(f"{sides}\nThe mean log-loss is {number(fit.loss)}.", "third")
    return View(
        [Equation(FORMULA, terms, width="two-thirds"), chart, sentence],
        idle=idle,
        exports=model_exports(fit, trips, OWN_UNITS),
        facts={"fit": fit, "accuracy": counts.accuracy, "crosses": crosses},
    )
