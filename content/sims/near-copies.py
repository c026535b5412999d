"""Two rain gauges that nearly agree, and the river that they predict. The data are synthetic."""

import pycore
from data import gauges
from lib.estimators import OLS, RIDGE, TRUTH, say
from lib.exports import Units, model_exports
from lib.panels import level
from pycore.linalg import transpose
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Menu,
    NewSample,
    Points,
    Slider,
    Toggle,
    View,
    number,
    sim,
    stage,
)

LAMBDA = Slider("lambda", "Penalty λ", 0.001, 1000, 0.1, log=True, play=True)
LAMBDAS = LAMBDA.axis.spread(61)[::-1]
COEFFICIENT = Axis("Coefficient, per cm of rain", -7, 9)
CORRELATIONS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99)
UNITS = {"cm": "centimetres", "mm": "millimetres", "m": "metres"}
PER_CM = {"cm": 1.0, "mm": 10.0, "m": 0.01}
REFITS = 24

Pair = list[float]  # the coefficients of gauge A and gauge B


@stage
def ridge_paths(correlation: float, units: str, standardize: bool, seed: int) -> list[pycore.Path]:
    """This sample's path, and then those of the same storms with fresh noise."""
    paths = []
    for redraw in range(1 + REFITS):
        storms = gauges(correlation, seed + redraw, PER_CM[units])
        # Only the first is drawn as a curve. A path can give its fit at any penalty later.
        alphas = [lambda_ / storms.n for lambda_ in LAMBDAS] if redraw == 0 else [1.0]
        paths.append(
            pycore.fit_path(storms.X, storms.y, l1_ratio=0, alphas=alphas, standardize=standardize)
        )
    return paths


def per_cm(fit: pycore.Fit, units: str) -> Pair:
    """Whatever gauge B reads in, its coefficient is shown for one centimetre of rain."""
    return [fit.coef[0], fit.coef[1] * PER_CM[units]]


def path_panel(names: tuple[str, ...], path: list[Pair], lambda_: float, now: Pair) -> Chart:
    along = Along(LAMBDA, lambda_, LAMBDAS, RIDGE.color, width="half")
    gauge_a, gauge_b = transpose(path)
    marks = [
        level("Truth", 1, TRUTH),
        along.line(gauge_a, names[0]),
        along.line(gauge_b, names[1], dashed=True),
    ]
    return along.chart(
        COEFFICIENT, *marks, now=now, title="Each coefficient", labels="left", height=330
    )


def pair_panel(names: tuple[str, ...], ols: list[Pair], ridge: list[Pair]) -> Chart:
    """The first pair of each method is this sample's, and the rest are its refits."""
    ols_a, ols_b = transpose(ols)
    ridge_a, ridge_b = transpose(ridge)
    marks = [
        Points(ols_a[1:], ols_b[1:], color=OLS.color, size=2.5, opacity=0.5, key=OLS.label),
        Points(ridge_a[1:], ridge_b[1:], color=RIDGE.color, size=2.5, opacity=0.5, key=RIDGE.label),
        Points(ols_a[:1], ols_b[:1], color=OLS.color, size=5.5, shape="square", label=OLS.label),
        Points(ridge_a[:1], ridge_b[:1], color=RIDGE.color, size=5.5, label=RIDGE.label),
        Points([1], [1], shape="diamond", size=4, color=TRUTH, label="Truth"),
    ]
    across = Axis(f"{names[0]} coefficient", COEFFICIENT.low, COEFFICIENT.high)
    up = Axis(f"{names[1]} coefficient", COEFFICIENT.low, COEFFICIENT.high)
    return Chart(across, up, marks, title="The pair", square=True, width="half", height=330)


def in_words(pair: Pair) -> str:
    return f"{pair[0]:.2f} and {pair[1]:.2f}, which add to {sum(pair):.2f}"


@sim(
    "Near copies",
    caption=r"Synthetic data: 30 storms, two gauges, and both true coefficients equal to 1. Small "
    r"dots are refits with fresh noise. The penalty is $\lambda$ in $\RSS + \lambda \sum b_j^2$.",
    controls=[
        LAMBDA,
        Slider("correlation", "Correlation", 0, 0.997, 0.997, stops=(*CORRELATIONS, 0.995)),
        NewSample(default=2),
        Menu("units", "Gauge B reads in", UNITS),
        Toggle("standardize", "Standardize", True),
    ],
    presets={
        "Unrelated gauges": {"correlation": 0},
        "A fair share": {"lambda": 3.16},
        "Metres, unstandardized": {"lambda": 3.16, "units": "m", "standardize": False},
    },
    precompute=["units", "standardize"],
)
def view(lambda_: float, correlation: float, seed: int, units: str, standardize: bool) -> View:
    storms = gauges(correlation, seed, PER_CM[units])
    paths = ridge_paths(correlation, units, standardize, seed)
    fits = [path.at(lambda_ / storms.n) for path in paths]
    ridge = [per_cm(fit, units) for fit in fits]
    ols = [per_cm(path.at(0), units) for path in paths]

    whole_path = [per_cm(fit, units) for fit in paths[0]]
    shown_in = Units("per cm of rain", [1, PER_CM[units]])
    return View(
        [
            path_panel(storms.names, whole_path, lambda_, ridge[0]),
            pair_panel(storms.names, ols, ridge),
            say(
                f"Least squares gives the gauges {in_words(ols[0])}. "
                f"At λ = {number(lambda_)} ridge gives them {in_words(ridge[0])}."
            ),
        ],
        exports=model_exports(fits[0], storms, shown_in, standardize=standardize),
        facts={
            "ridge": ridge[0],
            "ols": ols[0],
            "X": storms.X,
            "y": storms.y,
            "ridge_refits": transpose(ridge[1:]),
            "ols_refits": transpose(ols[1:]),
            "rss": fits[0].rss,
        },
    )
