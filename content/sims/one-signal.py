"""Ridge with one feature: the penalty acts as one more row of data."""

from math import sqrt

import pycore
from data import Dataset, five_points
from lib.estimators import OLS, RIDGE, say
from lib.exports import OWN_UNITS, model_exports
from lib.panels import level
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Equation,
    Points,
    Segments,
    Slider,
    View,
    curve,
    number,
    sim,
)

X, Y, SLOPE = Axis("x", -4.5, 7.5), Axis("y", -7, 7), Axis("Slope b", -1, 4)
LAMBDA = Slider("lambda", "Penalty λ", 0, 50, 5, step=0.5, play=True)
FORMULA = r"""\ridge{b} = \frac{\sum xy}{\sum x^2 + \moved{\lambda}}
    = \frac{\live{sxy}}{\live{sxx} + \moved{\live{lambda}}} = \ridge{\live{b}}"""


def ridge_slope(sxx: float, sxy: float, lambda_: float) -> float:
    """Least squares, with a row at (√λ, 0). That row adds λ to Σx², and nothing to Σxy."""
    return sxy / (sxx + lambda_)


def rows_panel(data: Dataset, ols: float, ridge: float, lambda_: float) -> Chart:
    extra = sqrt(lambda_)
    marks = [
        curve(lambda x: ols * x, X.ends, OLS.label, color=OLS.color, dashed=True),
        curve(lambda x: ridge * x, X.ends, RIDGE.label, color=RIDGE.color, weight=2.5),
        Segments([extra], [0], [extra], [ridge * extra], color="accent"),
        Points(data.column(0), data.y, color="grey", size=4.5),
        Points([extra], [0], color="accent", size=5.5, names=["extra row"], named=True),
    ]
    return Chart(X, Y, marks, labels="key", width="half")


def slope_panel(sxx: float, sxy: float, lambda_: float) -> Chart:
    along = Along(LAMBDA, lambda_, color=RIDGE.color, width="half")
    slopes = along.line([ridge_slope(sxx, sxy, each) for each in LAMBDA.grid()], weight=2.5)
    unpenalized = level(OLS.label, ridge_slope(sxx, sxy, 0), OLS.color)
    return along.chart(SLOPE, unpenalized, slopes, now=[ridge_slope(sxx, sxy, lambda_)])


@sim(
    "One signal",
    caption=r"Ridge fits the five points and one more, at $(\sqrt\lambda, 0)$, which tilts the "
    r"line towards flat. The penalty is $\lambda$ in $\RSS + \lambda b^2$.",
    controls=[
        LAMBDA,
        Slider("sxx", "Σx²", 5, 40, 10, step=1),
        Slider("sxy", "Σxy", -5, 20, 15, step=1),
    ],
)
def view(lambda_: float, sxx: float, sxy: float) -> View:
    data = five_points(sxx, sxy)
    ols, ridge = ridge_slope(sxx, sxy, 0), ridge_slope(sxx, sxy, lambda_)
    kept = sxx / (sxx + lambda_)
    # The same slope from pycore, which the downloads turn into code for other libraries.
    fit = pycore.fit(data.X, data.y, alpha=lambda_ / data.n, l1_ratio=0, standardize=False)
    return View(
        [
            rows_panel(data, ols, ridge, lambda_),
            slope_panel(sxx, sxy, lambda_),
            Equation(FORMULA, {"sxy": sxy, "sxx": sxx, "lambda": lambda_, "b": number(ridge)}),
            say(
                f"Least squares gives a slope of {number(ols)}. "
                f"Ridge keeps {kept:.0%} of it, which is {number(ridge)}."
            ),
        ],
        landmarks={"lambda": {"halves b": sxx}},
        exports=model_exports(fit, data, OWN_UNITS, standardize=False),
        facts={"b": ridge, "ols": ols, "kept": kept, "x": data.column(0), "y": list(data.y)},
    )
