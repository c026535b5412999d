"""Penalties that level off, beside the lasso. The data are synthetic."""

from math import dist

import pycore
from data import Dataset
from data.theory import three_of_eight
from lib.estimators import COLORS, LASSO, truth
from lib.exports import code_exports, data_export
from lib.panels import path_chart
from lib.recovery.concave_penalties import COLOR, NAMES, coefficients, rule, shape
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Line,
    Menu,
    NewSample,
    Sentence,
    Series,
    Slider,
    View,
    count,
    curve,
    number,
    sim,
    stage,
)

ALPHAS = [float(f"{alpha:.3g}") for alpha in pycore.log_grid(5, 0.05, 41)]
ALPHA = Slider("alpha", "Penalty α", 0.05, 5, 0.397, log=True, stops=ALPHAS, play=True)
COEFFICIENT, SIZE = Axis("Standardized coefficient", -3, 4), Axis("Coefficient", 0, 2)
PLAIN, COST = Axis("Least-squares value", 0, 2), Axis("Penalty", 0, 1)


@stage
def traced(
    penalty: str, gamma: float, correlation: float, seed: int
) -> tuple[Dataset, list[list[float]]]:
    data = three_of_eight(seed, correlation)
    return data, coefficients(data, penalty, ALPHAS, gamma)


def costs(penalty: str, alpha: float, gamma: float) -> list[Line]:
    if penalty == "adaptive":
        rises = {f"z = {z:g}": [0, alpha**2 / z * SIZE.high] for z in (0.2, 2)}
        return [Line(SIZE.ends, y, color=COLOR, label=z, label_at=1) for z, y in rises.items()]
    price, name = shape(penalty, gamma).value, NAMES[penalty]
    bent = curve(lambda b: price(b, alpha), SIZE.spread(31), name, color=COLOR, label_at=1.7)
    return [bent] * (penalty != "lasso")


@sim(
    "Penalties that level off",
    caption=r"Forty synthetic rows, and three real features among eight. The penalty is $\alpha$, "
    r"on the mean-loss scale, and the lasso is drawn in orange for comparison. The adaptive lasso "
    r"charges $\alpha^2 |b| / |z|$, where $z$ is that feature's least-squares coefficient.",
    controls=[
        ALPHA,
        Menu("penalty", "Penalty", NAMES),
        Slider("gamma", "Reach γ", 2.1, 50, 3, log=True),
        Slider("correlation", "Correlation of neighbours", 0, 0.95, 0.5, step=0.05),
        NewSample(default=5),
    ],
    presets={"Nearly the lasso": {"gamma": 50}, "Two answers": {"correlation": 0.9}},
    precompute=["penalty"],
)
def view(alpha: float, penalty: str, gamma: float, correlation: float, seed: int) -> View:
    (data, path), name = traced(penalty, gamma, correlation, seed), NAMES[penalty]
    above = [stop for stop in ALPHAS if stop > alpha]
    now = (
        path[len(above)]
        if alpha in ALPHAS
        else coefficients(data, penalty, [*above, alpha], gamma)[-1]
    )
    lasso, real = pycore.fit(data.X, data.y, alpha), data.true_coef_std
    kept = count(sum(map(bool, now)), "feature")
    words = (
        f"At α = {number(alpha)} the fit keeps {kept}, and is {dist(now, real):.2f} from the truth"
    )
    words += (
        "." if penalty == "lasso" else f", against {dist(lasso.coef_std, real):.2f} for the lasso."
    )
    other = now
    if concave := penalty in ("mcp", "scad"):
        start = pycore.fit(data.X, data.y, 0).coef
        other = pycore.fit_concave(
            data.X, data.y, alpha, shape(penalty).kind, gamma, start=start
        ).coef_std
    if two := dist(now, other) > 1e-6:
        words += " Started from least squares, the solver finds a different local minimum."
    color = LASSO.color if penalty == "lasso" else COLOR
    series = [LASSO.series(lasso.coef_std), *[Series(name, now, color)] * (penalty != "lasso")]
    rules = [
        Line(PLAIN.ends, PLAIN.ends, color="grey", dashed=True, weight=1, guide=True),
        curve(
            lambda z: rule("lasso", z, alpha),
            PLAIN.spread(61),
            color=LASSO.color,
            weight=1.25,
            key=LASSO.label,
        ),
        curve(
            lambda z: rule(penalty, z, alpha, gamma),
            PLAIN.spread(61),
            color=color,
            key=name,
        ),
    ]
    straight = curve(
        lambda b: alpha * b, SIZE.ends, color=LASSO.color, weight=1.25, key=LASSO.label
    )
    along = Along(ALPHA, alpha, ALPHAS, color, width="half")
    return View(
        [
            path_chart(along, COEFFICIENT, data.names, path, now, title=name, height=290),
            Bars(
                data.names,
                series,
                COEFFICIENT,
                reference=truth(real),
                title="At this penalty",
                width="half",
            ),
            Chart(
                SIZE,
                COST,
                [straight, *costs(penalty, alpha, gamma)],
                title="The price",
                width="third",
                height=180,
            ),
            Chart(PLAIN, SIZE, rules, title="One feature", width="third", height=180),
            Sentence(words, COLORS, width="third"),
        ],
        idle=["gamma"] * (not concave),
        exports=[data_export(data), *code_exports(lasso, data, label=LASSO.label)],
        facts={"coef": now, "lasso": lasso.coef_std, "other": other, "two": two, "data": data},
    )
