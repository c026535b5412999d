"""Penalties that level off, beside the lasso. The data are synthetic."""

from math import dist

import pycore
from data import Dataset
from data.theory import three_of_eight
from lib.estimators import COLORS, LASSO, truth
from lib.exports import data_export
from lib.panels import path_chart
from lib.recovery.concave_penalties import COLOR, NAMES, coefficients, rule, shape
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Color,
    Line,
    Mark,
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
COEFFICIENT = Axis("Standardized coefficient", -3, 4)
SIZE = Axis("Coefficient", 0, 2)
CONCAVE = ("mcp", "scad")


@stage
def traced(
    penalty: str, gamma: float, correlation: float, seed: int
) -> tuple[Dataset, list[list[float]]]:
    data = three_of_eight(seed, correlation)
    return data, coefficients(data, penalty, ALPHAS, gamma)


def down_the_path(
    data: Dataset, path: list[list[float]], penalty: str, alpha: float, gamma: float
) -> list[float]:
    """A concave fit depends on where it starts, so come down to α through the larger stops."""
    if alpha in ALPHAS:
        return path[ALPHAS.index(alpha)]
    larger = [stop for stop in ALPHAS if stop > alpha]
    return coefficients(data, penalty, [*larger, alpha], gamma)[-1]


def from_least_squares(data: Dataset, penalty: str, alpha: float, gamma: float) -> list[float]:
    """The local minimum that is reached from the other end, where nothing is shrunk."""
    start = pycore.fit(data.X, data.y, 0).coef
    kind = shape(penalty).kind
    return pycore.fit_concave(data.X, data.y, alpha, kind, gamma, start=start).coef_std


def bars_panel(data: Dataset, penalty: str, coef: list[float], lasso: list[float]) -> Bars:
    series = [LASSO.series(lasso)]
    if penalty != "lasso":
        series.append(Series(NAMES[penalty], coef, COLOR))
    ticks = truth(data.true_coef_std)
    return Bars(
        data.names, series, COEFFICIENT, reference=ticks, title="At this penalty", width="half"
    )


def price_panel(penalty: str, alpha: float, gamma: float) -> Chart:
    marks: list[Mark] = [
        curve(lambda b: alpha * b, SIZE.ends, color=LASSO.color, weight=1.25, key=LASSO.label)
    ]
    if penalty == "adaptive":
        for first_fit in (0.2, 2):
            prices = [0, alpha**2 / first_fit * SIZE.high]
            label = f"z = {first_fit:g}"
            marks.append(Line(SIZE.ends, prices, color=COLOR, label=label, label_at=1))
    elif penalty in CONCAVE:
        price, sizes = shape(penalty, gamma).value, SIZE.spread(31)
        marks.append(
            curve(lambda b: price(b, alpha), sizes, NAMES[penalty], color=COLOR, label_at=1.7)
        )
    return Chart(SIZE, Axis("Penalty", 0, 1), marks, title="The price", width="third", height=180)


def rule_panel(penalty: str, alpha: float, gamma: float, color: Color) -> Chart:
    across = Axis("Least-squares value", 0, 2)
    values = across.spread(61)
    lasso = [rule("lasso", z, alpha) for z in values]
    chosen = [rule(penalty, z, alpha, gamma) for z in values]
    marks = [
        Line(across.ends, across.ends, color="grey", dashed=True, weight=1, guide=True),
        Line(values, lasso, color=LASSO.color, weight=1.25, key=LASSO.label),
        Line(values, chosen, color=color, key=NAMES[penalty]),
    ]
    return Chart(across, SIZE, marks, title="One feature", width="third", height=180)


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
    data, path = traced(penalty, gamma, correlation, seed)
    coef = down_the_path(data, path, penalty, alpha, gamma)
    lasso = pycore.fit(data.X, data.y, alpha).coef_std
    other = from_least_squares(data, penalty, alpha, gamma) if penalty in CONCAVE else coef
    two_minima = dist(coef, other) > 1e-6

    kept = count(sum(b != 0 for b in coef), "feature")
    words = f"At α = {number(alpha)} the fit keeps {kept}, "
    words += f"and is {dist(coef, data.true_coef_std):.2f} from the truth"
    if penalty != "lasso":
        words += f", against {dist(lasso, data.true_coef_std):.2f} for the lasso"
    words += "."
    if two_minima:
        words += " Started from least squares, the solver finds a different local minimum."

    color = LASSO.color if penalty == "lasso" else COLOR
    along = Along(ALPHA, alpha, ALPHAS, color, width="half")
    title = NAMES[penalty]
    return View(
        [
            path_chart(along, COEFFICIENT, data.names, path, coef, title=title, height=290),
            bars_panel(data, penalty, coef, lasso),
            price_panel(penalty, alpha, gamma),
            rule_panel(penalty, alpha, gamma, color),
            Sentence(words, COLORS, width="third"),
        ],
        idle=[] if penalty in CONCAVE else ["gamma"],
        exports=[data_export(data)],
        facts={"coef": coef, "lasso": lasso, "other": other, "two": two_minima, "data": data},
    )
