"""Logistic regression on two features: a slope of probability, and the line where it is a half."""

import pycore
from data import SURGE_CUT
from lib.classification.surge_classes import MEASURED, TWO_DIFFERENT, class_points, feature_axis
from lib.estimators import ESTIMATORS, LASSO, NET, OLS, RIDGE, options, say
from lib.exports import OWN_UNITS, model_exports
from lib.plane import crossing
from lib.trips import alpha_grid, alpha_slider, feature_menu, size_slider, split
from pycore.sim import Chart, Equation, Heat, Line, Menu, Note, View, number, sampled, signed, sim

SEPARABLE: dict[str, object] = {"first": "drivers-nearby", "second": "bad-weather"}
FORMULA = r"\text{log-odds} = \live{b0}\ \live{b1}\,x_1\ \live{b2}\,x_2"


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
    method, trips = ESTIMATORS[estimator], split(n)[0].columns([MEASURED[first], MEASURED[second]])
    labels, idle = trips.labels(SURGE_CUT), ["alpha"] * (method is OLS)
    fit = pycore.fit(trips.X, labels, 0 if idle else alpha, method.l1_ratio, "binomial")
    if fit.separated:
        why = (
            f"A straight line separates the two classes among these {n} trips. Steeper always fits "
            "better, so without a penalty there is no best fit."
        )
        return View([Note(why, {"Add a penalty": {"estimator": RIDGE.key}})], idle=idle)
    x, y = feature_axis(trips.names[0], "x₁"), feature_axis(trips.names[1], "x₂")
    b0, (b1, b2) = fit.intercept, fit.coef
    chances = sampled(lambda u, v: round(pycore.sigmoid(b0 + b1 * u + b2 * v), 3), x, y, 25)
    line, counts = crossing(b0, b1, b2, x, y), pycore.confusion(labels, fit.predict(trips.X))
    marks = [
        Heat(chances, middle=0.5, reach=0.5, color=method.color, opacity=0.65, label="probability"),
        *class_points(trips.column(0), trips.column(1), labels),
        Line(*line, color=method.color, label="probability ½"),
    ]
    side = (
        f"The line has {counts.tp + counts.tn} of the {n} training trips on their own side."
        if line[0]
        else "The probability does not cross one half anywhere on this chart."
    )
    terms = {"b0": number(b0, 2), "b1": signed(b1, 2), "b2": signed(b2, 2)}
    return View(
        [
            Equation(FORMULA, terms, width="two-thirds"),
            Chart(x, y, marks, labels="key", width="two-thirds", height=380),
            say(f"{side}\nThe mean log-loss is {number(fit.loss)}.", "third"),
        ],
        idle=idle,
        exports=model_exports(fit, trips.classes(SURGE_CUT), OWN_UNITS),
        facts={"fit": fit, "accuracy": counts.accuracy, "crosses": bool(line[0])},
    )
