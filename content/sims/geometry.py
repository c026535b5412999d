"""A budget on two coefficients: the fit is where the contours of the RSS first touch it."""

from math import sqrt

import pycore
from data import Dataset
from lib.estimators import ESTIMATORS, OLS, say
from lib.exports import OWN_UNITS, model_exports
from lib.plane import corner_zones, ellipse, reach, region
from pycore.linalg import transpose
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

Point = tuple[float, float]


def four_rows(correlation: float, ols: Point) -> Dataset:
    """Two features with Σx² = 1 and this correlation, and a target that `ols` fits exactly."""
    apart = sqrt(1 - correlation * correlation)
    X = [[u, correlation * u + apart * v] for u in (-0.5, 0.5) for v in (-0.5, 0.5)]
    return Dataset.of(["x1", "x2"], X, [ols[0] * x1 + ols[1] * x2 for x1, x2 in X])


@stage
def fitted_path(shape: str, correlation: float, ols: Point) -> pycore.Path:
    data = four_rows(correlation, ols)
    if shape == "lasso":  # its path is straight between the knots, so they are enough to draw it
        unpenalized = pycore.fit_path(data.X, data.y, alphas=[0], standardize=False)
        alphas = pycore.lasso_knots(unpenalized).alphas
    else:
        alphas = [*pycore.log_grid(100, 1e-4, 60), 0]
    return pycore.fit_path(data.X, data.y, l1_ratio=MIXES[shape], alphas=alphas, standardize=False)


def size_at(t: float, mix: float) -> float:
    """pycore's measure of size at the point (t, 0), and so all round the region's edge."""
    return mix * t + (1 - mix) / 2 * t * t


def budgets_spent(path: pycore.Path, mix: float) -> list[float]:
    """For each fit, the t whose region has that fit on its edge."""
    sizes = [pycore.budget_for_alpha(path, alpha) for alpha in path.alphas]
    return [reach(mix, (1 - mix) / 2, size) for size in sizes]


def best_within(path: pycore.Path, t: float, mix: float) -> pycore.Fit:
    """A budget and a penalty give the same fits, so find the penalty that spends just this much."""
    alpha = pycore.alpha_for_budget(path, size_at(t, mix))
    # No finite penalty gives ridge a budget of zero, so a vast one stands in.
    return path.at(min(alpha, 1e12))


def plane_panel(
    shape: str, t: float, zones: bool, correlation: float, ols: Point, fit: pycore.Fit
) -> Chart:
    mix, color = MIXES[shape], ESTIMATORS[shape].color
    marks: list[Mark] = [
        Segments([0], [B2.low], [0], [B2.high], color="grey", weight=0.6, guide=True)
    ]
    if zones and mix > 0:  # a ball has no corners
        for wedge in corner_zones(mix, t, correlation, 100):
            marks.append(Polygon(*wedge, color="grey", outline=False))
    for radius in (0.5, 1.5, 2.5, 3.5):
        contour = ellipse(ols, correlation, radius**2)
        marks.append(Line(*contour, color="grey", weight=0.6, guide=True))
    firsts, seconds = transpose(fitted_path(shape, correlation, ols).coefs)
    marks += [
        Polygon(*region(mix, size_at(t, mix)), color=color),
        Line(firsts, seconds, color=color, dashed=True, weight=1.25),
        Line(*ellipse(ols, correlation, fit.rss), color=OLS.color, weight=1.5, guide=True),
        Handle(x=ols[0], y=ols[1], color=OLS.color, label=OLS.label, sets_x="b1", sets_y="b2"),
        Points(fit.coef[:1], fit.coef[1:], color=color, size=5.5),
    ]
    return Chart(B1, B2, marks, square=True, width="half", height=365)


def path_panel(
    shape: str, t: float, path: pycore.Path, spent: list[float], fit: pycore.Fit
) -> Chart:
    # Past the budget of least squares nothing changes, so each line runs on level to the edge.
    budgets = [*spent, max(BUDGET.high, *spent)]
    firsts, seconds = transpose([*path.coefs, path.coefs[-1]])
    along = Along(BUDGET, t, budgets, ESTIMATORS[shape].color, width="half")
    lines = along.line(firsts, "b₁"), along.line(seconds, "b₂", dashed=True)
    dots = along.dots(*fit.coef, zeros=True)
    return along.chart(Axis("Coefficient", -3, 3), *lines, dots, height=365)


def verdict(t: float, lambda_: float, fit: pycore.Fit) -> str:
    if t == 0:
        return "There is nothing to spend."
    if lambda_ == 0:
        return "The budget does not bind, so λ = 0."
    price = f"The penalty that gives the same fit is λ = {number(lambda_)}."
    if len(fit.active) == 1 and fit.l1_ratio > 0:
        return f"That is a corner: one coefficient is exactly zero. {price}"
    return price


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
    mix, ols = MIXES[shape], (b1, b2)
    data, path = four_rows(correlation, ols), fitted_path(shape, correlation, ols)
    spent = budgets_spent(path, mix)
    enough = round(spent[-1], 9)  # what least squares spends
    fit = path.at(0) if t >= enough else best_within(path, t, mix)
    lambda_ = pycore.to_lambda(fit.alpha, data.n, mix)
    return View(
        [
            plane_panel(shape, t, zones, correlation, ols, fit),
            path_panel(shape, t, path, spent, fit),
            say(
                f"With a budget of {t:g}, {ESTIMATORS[shape].phrase} gives b₁ = {fit.coef[0]:.2f} "
                f"and b₂ = {fit.coef[1]:.2f}. {verdict(t, lambda_, fit)}"
            ),
        ],
        landmarks={"t": {"least squares": enough}},
        exports=model_exports(fit, data, OWN_UNITS, standardize=False),
        facts={
            "coef": fit.coef,
            "lambda": lambda_,
            "free": spent[-1],
            "X": [list(row) for row in data.X],
            "y": list(data.y),
        },
    )
