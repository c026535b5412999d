"""A budget on two coefficients: the fit is where the contours of the RSS first touch it."""

from math import sqrt

import pycore
from data import Dataset
from lib.estimators import ESTIMATORS, OLS, say
from lib.exports import OWN_UNITS, model_exports
from lib.plane import corner_zones, ellipse, reach, region
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Handle,
    Line,
    Mark,
    Menu,
    Points,
    Polygon,
    Segments,
    Slider,
    Toggle,
    View,
    number,
    sim,
    stage,
)

BUDGET = Slider("t", "Budget t", 0, 4, 1, step=0.05, play=True)
B1, B2 = Axis("b₁", -3, 3), Axis("b₂", -3, 3)
MIXES = {"lasso": 1.0, "ridge": 0.0, "net": 1 / 3}  # a third weighs Σ|b| and Σb² equally
SHAPES = {"lasso": "Diamond (lasso)", "ridge": "Ball (ridge)", "net": "Elastic net"}
Rows = list[list[float]]


@stage
def trace(shape: str, r: float, b1: float, b2: float) -> tuple[Rows, list[float], pycore.Path]:
    """Four rows with Σx² = 1, correlation r, and (b1, b2) as their least-squares fit."""
    X = [[u, r * u + sqrt(1 - r * r) * v] for u in (-0.5, 0.5) for v in (-0.5, 0.5)]
    y = [b1 * x1 + b2 * x2 for x1, x2 in X]
    alphas = [*pycore.log_grid(100, 1e-4, 60), 0]
    if shape == "lasso":
        alphas = pycore.lasso_knots(pycore.fit_path(X, y, alphas=[0], standardize=False)).alphas
    return X, y, pycore.fit_path(X, y, l1_ratio=MIXES[shape], alphas=alphas, standardize=False)


@sim(
    "The budget and the contours",
    caption=r"Drag the least-squares point. The region reaches $t$ along each axis, and from a "
    r"shaded wedge the fit lands on a corner. Each feature has $\sum x^2 = 1$, and $\lambda$ is "
    r"that of $\RSS + \lambda \cdot \text{penalty}$.",
    controls=[
        BUDGET,
        Menu("shape", "Region", SHAPES),
        Toggle("zones", "Shade the wedges"),
        Slider("correlation", "Correlation", -0.95, 0.95, 0.4, step=0.05),
        Slider("b1", "Least-squares b₁", -3, 3, 1.8, step=0.05),
        Slider("b2", "Least-squares b₂", -3, 3, 0.6, step=0.05),
    ],
    presets={"On a side": {"t": 1.8, "zones": True}, "Within budget": {"t": 3}},
    precompute=["shape", "zones"],
)
def view(t: float, shape: str, zones: bool, correlation: float, b1: float, b2: float) -> View:
    X, y, path = trace(shape, correlation, b1, b2)
    mix, method, best = MIXES[shape], ESTIMATORS[shape], (b1, b2)
    budget, color = mix * t + (1 - mix) / 2 * t * t, method.color
    ts = [reach(mix, (1 - mix) / 2, pycore.budget_for_alpha(path, a)) for a in path.alphas]
    enough = round(ts[-1], 9)  # the budget that least squares spends
    # No finite penalty gives ridge a budget of zero, so a vast one stands in.
    fit = path.at(0 if t >= enough else min(pycore.alpha_for_budget(path, budget), 1e12))
    route = [[coef[j] for coef in path.coefs] for j in (0, 1)]
    wedges = corner_zones(mix, t, correlation, 100) if zones and mix else []
    plane: list[Mark] = [
        Segments([0], [B2.low], [0], [B2.high], color="grey", weight=0.6, guide=True),
        *(Polygon(*wedge, color="grey", outline=False) for wedge in wedges),
        *(
            Line(*ellipse(best, correlation, k * k), color="grey", weight=0.6, guide=True)
            for k in (0.5, 1.5, 2.5, 3.5)
        ),
        Polygon(*region(mix, budget), color=color),
        Line(*route, color=color, dashed=True, weight=1.25),
        Line(*ellipse(best, correlation, fit.rss), color=OLS.color, weight=1.5, guide=True),
        Handle(x=b1, y=b2, color=OLS.color, label=OLS.label, sets_x="b1", sets_y="b2"),
        Points(fit.coef[:1], fit.coef[1:], color=color, size=5.5),
    ]
    along = Along(BUDGET, t, [*ts, max(BUDGET.high, *ts)], color, width="half")
    paths = [along.line([*bs, bs[-1]], f"b{'₁₂'[j]}", dashed=j == 1) for j, bs in enumerate(route)]
    lambda_ = pycore.to_lambda(fit.alpha, len(X), mix)
    price = f"The penalty that gives the same fit is λ = {number(lambda_)}."
    if not (t and lambda_):
        price = "The budget does not bind, so λ = 0." if t else "There is nothing to spend."
    where = " That is a corner: one coefficient is exactly zero." * (
        len(fit.active) == 1 and mix > 0 < lambda_
    )
    return View(
        [
            Chart(B1, B2, plane, square=True, width="half", height=365),
            along.chart(
                Axis("Coefficient", -3, 3), *paths, along.dots(*fit.coef, zeros=True), height=365
            ),
            say(
                f"With a budget of {t:g}, {method.phrase} gives b₁ = {fit.coef[0]:.2f} and "
                f"b₂ = {fit.coef[1]:.2f}.{where} {price}"
            ),
        ],
        landmarks={"t": {"least squares": enough}},
        exports=model_exports(fit, Dataset.of(["x1", "x2"], X, y), OWN_UNITS, standardize=False),
        facts={"coef": fit.coef, "lambda": lambda_, "free": ts[-1], "X": X, "y": y},
    )
