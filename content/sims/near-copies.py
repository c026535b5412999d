"""Two rain gauges that nearly agree, and the river that they predict. The data are synthetic."""

import pycore
from data import gauges
from lib.estimators import OLS, RIDGE, TRUTH, say
from lib.exports import Units, model_exports
from lib.panels import level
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
LAMBDAS, COEFFICIENT = LAMBDA.axis.spread(61)[::-1], Axis("Coefficient, per cm of rain", -7, 9)
CORRELATIONS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99)
UNITS = {"cm": "centimetres", "mm": "millimetres", "m": "metres"}
PER_CM, REFITS = {"cm": 1.0, "mm": 10.0, "m": 0.01}, 24


@stage
def paths(correlation: float, units: str, standardize: bool, seed: int) -> list[pycore.Path]:
    """This sample's path, and then those of other samples of the noise."""
    samples = [gauges(correlation, seed + k, PER_CM[units]) for k in range(1 + REFITS)]
    grids = [[lam / samples[0].n for lam in LAMBDAS], *[[1.0]] * REFITS]
    pairs = zip(samples, grids, strict=True)
    return [
        pycore.fit_path(data.X, data.y, l1_ratio=0, alphas=grid, standardize=standardize)
        for data, grid in pairs
    ]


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
    def per_cm(fits: list[pycore.Fit]) -> list[list[float]]:
        return [[f.coef[0] for f in fits], [f.coef[1] * PER_CM[units] for f in fits]]

    data, samples = (
        gauges(correlation, seed, PER_CM[units]),
        paths(correlation, units, standardize, seed),
    )
    fits = [path.at(lambda_ / data.n) for path in samples]
    (a, b), (a0, b0) = per_cm(fits), per_cm([path.at(0) for path in samples])
    along, curves = Along(LAMBDA, lambda_, LAMBDAS, RIDGE.color), per_cm(samples[0].fits)
    lines = (along.line(curves[j], name, dashed=j == 1) for j, name in enumerate(data.names))
    plane = [
        Points(a0[1:], b0[1:], color=OLS.color, size=2.5, opacity=0.5, key=OLS.label),
        Points(a[1:], b[1:], color=RIDGE.color, size=2.5, opacity=0.5, key=RIDGE.label),
        Points(a0[:1], b0[:1], color=OLS.color, size=5.5, shape="square", label=OLS.label),
        Points(a[:1], b[:1], color=RIDGE.color, size=5.5, label=RIDGE.label),
        Points([1], [1], shape="diamond", size=4, color=TRUTH, label="Truth"),
    ]
    x, y = (Axis(f"{name} coefficient", COEFFICIENT.low, COEFFICIENT.high) for name in data.names)
    shown = Units("per cm of rain", [1, PER_CM[units]])
    return View(
        [
            along.chart(
                COEFFICIENT,
                level("Truth", 1, TRUTH),
                *lines,
                now=[a[0], b[0]],
                title="Each coefficient",
                labels="left",
                width="half",
                height=330,
            ),
            Chart(x, y, plane, title="The pair", square=True, width="half", height=330),
            say(
                f"Least squares gives the gauges {a0[0]:.2f} and {b0[0]:.2f}, which add to "
                f"{a0[0] + b0[0]:.2f}. At λ = {number(lambda_)} ridge gives them {a[0]:.2f} and "
                f"{b[0]:.2f}, which add to {a[0] + b[0]:.2f}."
            ),
        ],
        exports=model_exports(fits[0], data, shown, standardize=standardize),
        facts={"ridge": [a[0], b[0]], "ols": [a0[0], b0[0]], "X": data.X, "y": data.y}
        | {"ridge_refits": [a[1:], b[1:]], "ols_refits": [a0[1:], b0[1:]], "rss": fits[0].rss},
    )
