"""The lasso with one feature: a parabola plus a V, whose lowest point can sit on the kink."""

import pycore
from data import Dataset
from lib.estimators import LASSO, RIDGE, say
from lib.exports import OWN_UNITS, model_exports
from pycore.sim import Along, Axis, Chart, Equation, Line, Points, Rects, Slider, View, curve, sim

Z = Slider("z", "Least-squares estimate z", -4, 4, 2, step=0.1, play=True)
B, OBJECTIVE = Axis("Coefficient b", -4, 4), Axis("Objective", 0, 16)
X = [[-0.5], [-0.5], [0.5], [0.5]]  # centred, with Σx² = 1
RULE = r"""\lasso{b} = \sign(z) \max\big(\underbrace{\moved{\live{size}}}_{|z|}
    - \underbrace{\live{cut}}_{\lambda/2},\ 0\big)
    = \lasso{\live{b}}"""


def lasso_rule(z: float, lambda_: float) -> float:
    """At zero the misfit has the slope −2z. Unless that outweighs the V's slope of λ, b stays."""
    cut = lambda_ / 2
    if z > cut:
        return z - cut
    if z < -cut:
        return z + cut
    return 0.0


def ridge_rule(z: float, lambda_: float) -> float:
    return z / (1 + lambda_)


def hard_rule(z: float, lambda_: float) -> float:
    return z if abs(z) > lambda_ / 2 else 0.0


def objective_panel(z: float, lambda_: float) -> Chart:
    def misfit(b: float) -> float:
        return (b - z) ** 2

    def penalty(b: float) -> float:
        return lambda_ * abs(b)

    def total(b: float) -> float:
        return misfit(b) + penalty(b)

    lowest = lasso_rule(z, lambda_)
    marks = [
        curve(misfit, B.spread(81), "misfit", dashed=True, weight=1.25),
        curve(penalty, B.spread(3), "penalty", color="grey", weight=1.25),
        curve(total, B.spread(81), "their sum", color=LASSO.color, weight=2.5),
        Points([lowest], [total(lowest)], color=LASSO.color, size=5.5, hollow=lowest == 0),
    ]
    return Chart(B, OBJECTIVE, marks, labels="key", width="half", height=310)


def rules_panel(z: float, lambda_: float) -> Chart:
    cut = lambda_ / 2
    along = Along(Z, z, [Z.low, -cut, cut, Z.high], LASSO.color, width="half")
    # None lifts the pen, at each of the hard rule's two jumps.
    hard_x = [Z.low, -cut, -cut, -cut, cut, cut, cut, Z.high]
    hard_y = [Z.low, -cut, None, 0, 0, None, cut, Z.high]
    marks = [
        Rects([-cut], [B.low], [cut], [B.high], color=LASSO.color, opacity=0.5),
        Line(hard_x, hard_y, color="grey", label="Hard", dashed=True),
        curve(lambda each: ridge_rule(each, lambda_), Z.axis.ends, RIDGE.label, color=RIDGE.color),
        along.line([lasso_rule(each, lambda_) for each in along.x], LASSO.label, weight=2.5),
        along.dots(ridge_rule(z, lambda_), color=RIDGE.color),
        along.dots(lasso_rule(z, lambda_), zeros=True),
    ]
    return along.chart(B, *marks, height=310)


@sim(
    "Soft thresholding",
    caption=r"One feature with $\sum x^2 = 1$. The lasso minimizes $(b - z)^2 + \lambda |b|$, and "
    r"ridge ${(b - z)^2 + \lambda b^2}$. Hard thresholding has the lasso's cut, $\lambda/2$.",
    controls=[Z, Slider("lambda", "Penalty λ", 0, 6, 2, step=0.1)],
    presets={"Caught on the kink": {"z": 0.6}, "A strong signal": {"z": 4}},
)
def view(z: float, lambda_: float) -> View:
    lasso, ridge, hard = lasso_rule(z, lambda_), ridge_rule(z, lambda_), hard_rule(z, lambda_)
    cut = lambda_ / 2
    # For the downloads: four rows whose least-squares slope is z, and pycore's lasso on them.
    data = Dataset.of(["x"], X, [z * x for (x,) in X])
    fit = pycore.fit(data.X, data.y, LASSO.alpha(lambda_, data.n), standardize=False)
    return View(
        [
            objective_panel(z, lambda_),
            rules_panel(z, lambda_),
            Equation(RULE, {"size": abs(z), "cut": cut, "b": lasso}),
            say(
                f"From an estimate of {z:g}, the lasso makes {lasso:.3g}, "
                f"ridge makes {ridge:.3g}, and hard thresholding makes {hard:g}."
            ),
        ],
        landmarks={"z": {"−λ/2": -cut, "λ/2": cut}},
        exports=model_exports(fit, data, OWN_UNITS, standardize=False),
        facts={"lasso": lasso, "ridge": ridge, "hard": hard},
    )
