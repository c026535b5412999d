"""One slope, estimated again and again from synthetic samples: how far off, and why."""

from dataclasses import dataclass
from typing import NamedTuple

import pycore
from lib.estimators import OLS, RIDGE, TRUTH, Estimator, say
from lib.panels import level
from pycore.linalg import dot
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Export,
    NewSample,
    Points,
    Segments,
    Slider,
    Table,
    View,
    csv_text,
    curve,
    number,
    sim,
    stage,
)

SAMPLES, DRAWN = 300, 30
LAMBDA = Slider("lambda", "Penalty λ", 0.1, 1000, 3.16, log=True, play=True)
X, Y = Axis("x", -2, 2), Axis("Fitted y", -6, 6)


class Error(NamedTuple):
    squared_bias: float
    variance: float
    total: float


@dataclass(frozen=True)
class Study:
    """Rows of y = effect·x + noise, with x evenly spaced and Σx² = n."""

    n: int
    effect: float
    noise: float
    seed: int

    @property
    def xs(self) -> list[float]:
        return [x for (x,) in pycore.standardize([[row] for row in range(self.n)])]


@stage
def draw_samples(study: Study) -> list[list[float]]:
    """The targets of each sample. The x stay fixed, and only the noise is drawn afresh."""
    random, xs, samples = pycore.Random(study.seed, "refits"), study.xs, []
    for _ in range(SAMPLES):
        draws = random.normals(study.n)
        samples.append([study.effect * x + study.noise * e for x, e in zip(xs, draws, strict=True)])
    return samples


@stage
def ridge_slopes(study: Study, lambda_: float) -> list[float]:
    """Σxy / (Σx² + λ), for each sample."""
    xs = study.xs
    return [dot(xs, ys) / (study.n + lambda_) for ys in draw_samples(study)]


def exact_error(study: Study, lambda_: float) -> Error:
    """Ridge keeps a share of least squares, which is unbiased and has the variance σ² / Σx²."""
    kept = study.n / (study.n + lambda_)
    squared_bias = ((1 - kept) * study.effect) ** 2
    variance = kept**2 * study.noise**2 / study.n
    return Error(squared_bias, variance, squared_bias + variance)


def simulated_error(study: Study, lambda_: float) -> Error:
    slopes = ridge_slopes(study, lambda_)
    squared_bias = (pycore.mean(slopes) - study.effect) ** 2
    variance = pycore.sd(slopes) ** 2
    return Error(squared_bias, variance, squared_bias + variance)


def fan_panel(method: Estimator, study: Study, lambda_: float) -> Chart:
    slopes = ridge_slopes(study, lambda_)[:DRAWN]
    starts, ends = [X.low * slope for slope in slopes], [X.high * slope for slope in slopes]
    average = study.n / (study.n + lambda_) * study.effect
    marks = [
        Segments(
            [X.low] * DRAWN,
            starts,
            [X.high] * DRAWN,
            ends,
            color=method.color,
            opacity=0.35,
            weight=1,
        ),
        curve(lambda x: average * x, X.ends, "average", color=method.color),
        curve(lambda x: study.effect * x, X.ends, "truth", color=TRUTH, weight=3, dashed=True),
    ]
    return Chart(X, Y, marks, title=method.label, width="half", height=220)


def trade_panel(study: Study, lambda_: float, simulated: Error) -> Chart:
    along = Along(LAMBDA, lambda_, LAMBDA.axis.spread(81), "grey", width="half")
    errors = [exact_error(study, each) for each in along.x]
    unpenalized = exact_error(study, 0).total
    marks = [
        level(OLS.label, unpenalized, OLS.color),
        along.line([error.squared_bias for error in errors], "bias²", dashed=True, weight=1.5),
        along.line([error.variance for error in errors], "variance", weight=1.5),
        along.line([error.total for error in errors], "their sum", color=RIDGE.color, weight=2.5),
        Points(
            [lambda_] * 3, list(simulated), color=RIDGE.color, shape="diamond", label="simulated"
        ),
    ]
    up = Axis("Expected squared error of the slope", 0, 1.6 * unpenalized)
    return along.chart(up, *marks, title="The trade", height=250)


def samples_as_csv(study: Study) -> str:
    xs, rows = study.xs, []
    for sample, ys in enumerate(draw_samples(study), 1):
        rows += [[sample, x, y] for x, y in zip(xs, ys, strict=True)]
    return csv_text(["sample", "x", "y"], rows)


@sim(
    "Biased can win",
    caption=rf"Synthetic samples of $y = \beta x + \text{{noise}}$, with $\sum x^2 = n$. Each fan "
    rf"shows {DRAWN} refits, and the simulated figures use {SAMPLES}. The penalty is $\lambda$ in "
    r"$\RSS + \lambda b^2$.",
    controls=[
        LAMBDA,
        Slider("noise", "Noise σ", 0.5, 5, 3, step=0.1),
        Slider("n", "Rows n", 4, 50, 10, whole=True),
        Slider("effect", "True slope β", 0, 3, 1, step=0.05),
        NewSample(label="New samples"),
    ],
    presets={"A strong signal": {"effect": 3, "noise": 1}, "No signal": {"effect": 0}},
)
def view(lambda_: float, noise: float, n: int, effect: float, seed: int) -> View:
    study = Study(n, effect, noise, seed)
    ols, ridge = exact_error(study, 0), exact_error(study, lambda_)
    simulated = simulated_error(study, lambda_)
    if effect:
        best = (noise / effect) ** 2
        advice = f"The best λ is σ²/β² = {number(best)}."
    else:
        best = None
        advice = "With no signal, more λ is always better."

    columns = ["", OLS.label, "Ridge, exact", "Simulated"]
    rows = list(zip(("Bias²", "Variance", "Sum"), ols, ridge, simulated, strict=True))
    return View(
        [
            fan_panel(OLS, study, 0),
            fan_panel(RIDGE, study, lambda_),
            trade_panel(study, lambda_, simulated),
            Table(columns, rows, strong=["Sum"], decimals=3, width="half"),
            say(
                f"At λ = {number(lambda_)} the expected error of ridge is "
                f"{ridge.total / ols.total:.0%} of that of least squares. {advice}"
            ),
        ],
        landmarks={"lambda": {"best": best} if best else {}},
        exports=[Export("Data", "data.csv", lambda: samples_as_csv(study))],
        facts={
            "exact": list(ridge),
            "simulated": list(simulated),
            "ols": ols.total,
            "best": best,
            "x": study.xs,
            "slopes": ridge_slopes(study, lambda_),
            "ols_slopes": ridge_slopes(study, 0),
        },
    )
