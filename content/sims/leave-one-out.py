"""Leave one row out and refit, or get the same miss from the fit to every row."""

import pycore
from data import Dataset
from lib.estimators import RIDGE, say
from lib.exports import OWN_UNITS, model_exports
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Equation,
    NewSample,
    Points,
    Segments,
    Slider,
    View,
    curve,
    number,
    sim,
    stage,
)

XS = (-2.2, -1.8, -1.4, -1.0, -0.6, -0.2, 0.3, 0.8, 1.3, 4.8)
N = len(XS)
X, Y = Axis("x", -3, 5.5), Axis("y", -5, 6)
LAMBDA = Slider("lambda", "Penalty λ", 0.1, 1000, 3, log=True)
LAMBDAS = LAMBDA.axis.spread(33)[::-1]
SHORT_CUT = r"\frac{y_i - \hat y_i}{1 - h_i} = \frac{\live{e}}{1 - \live{h}} = \moved{\live{miss}}"


@stage
def ten_rows(seed: int) -> Dataset:
    noise = pycore.Random(seed, "ten points").normals(N, sd=1.2)
    ys = [0.6 * x + e for x, e in zip(XS, noise, strict=True)]
    return Dataset.of(["x"], [[x] for x in XS], ys)


def ridge(data: Dataset, lambda_: float) -> pycore.Fit:
    """The short cut needs the same λ and scaling in every fit, so α follows the number of rows."""
    return pycore.fit(data.X, data.y, lambda_ / data.n, l1_ratio=0, standardize=False)


def leverages(lambda_: float) -> list[float]:
    """A target moves its own prediction through the mean, by 1/n, and through the slope."""
    centre = pycore.mean(XS)
    squares = [(x - centre) ** 2 for x in XS]
    return [1 / N + square / (sum(squares) + lambda_) for square in squares]


@stage
def error_estimates(data: Dataset) -> dict[str, list[float]]:
    """Three estimates of the error at each λ."""
    on_all_rows = [lambda_ / N for lambda_ in LAMBDAS]
    on_four_folds = [lambda_ / (0.8 * N) for lambda_ in LAMBDAS]
    one_out = pycore.leave_one_out(data.X, data.y, on_all_rows, standardize=False)
    five_fold = pycore.cross_validate(
        data.X, data.y, l1_ratio=0, alphas=on_four_folds, standardize=False
    )
    return {"leave-one-out": one_out.mean, "GCV": one_out.gcv, "5-fold": five_fold.mean}


def rows_panel(data: Dataset, left_out: int, fit: pycore.Fit, refit: pycore.Fit) -> Chart:
    x, y = XS[left_out], data.y[left_out]
    marks = [
        curve(lambda at: fit.predict([[at]])[0], X.ends, "all ten rows", color=RIDGE.color),
        curve(lambda at: refit.predict([[at]])[0], X.ends, "refit", color="accent", dashed=True),
        Segments([x], [y], [x], refit.predict([[x]]), color="accent", weight=2.5),
        Points(XS, data.y, size=4.5, hollow=[i == left_out for i in range(N)]),
    ]
    return Chart(X, Y, marks, labels="key", width="half", height=300)


def scores_panel(scores: dict[str, list[float]], lambda_: float, now: float) -> Chart:
    along = Along(LAMBDA, lambda_, LAMBDAS, RIDGE.color, width="half")
    lines = [
        along.line(scores["5-fold"], "5-fold", color="grey"),
        along.line(scores["GCV"], "GCV", color="ink", dashed=True, weight=1.5),
        along.line(scores["leave-one-out"], "leave-one-out"),
    ]
    up = Axis.around("Estimated MSE", [0], *scores.values())
    return along.chart(up, *lines, now=[now], labels="key", height=300)


@sim(
    "Leave one out",
    caption=r"Ten synthetic rows, with a true slope of 0.6. The ring is the row left out, and the "
    r"stroke beside it is the refit's miss. The penalty is $\lambda$ in $\RSS + \lambda b^2$, and "
    "is the same in every refit. The second chart scores each penalty by the mean square of all "
    "ten misses, beside 5-fold and generalized cross-validation (GCV).",
    controls=[
        Slider("row", "Row left out", 1, N, N, whole=True, play=True),
        LAMBDA,
        NewSample(default=1),
    ],
    presets={"No penalty to speak of": {"lambda": 0.1}, "A row in the middle": {"row": 6}},
)
def view(row: int, lambda_: float, seed: int) -> View:
    data, left_out = ten_rows(seed), row - 1

    # The long way: fit again without the row.
    refit = ridge(data.rows(i for i in range(N) if i != left_out), lambda_)
    miss = data.y[left_out] - refit.predict(data.X)[left_out]

    # The short cut: one fit gives every row's miss.
    fit, hat = ridge(data, lambda_), leverages(lambda_)
    residuals = [y - guess for y, guess in zip(data.y, fit.predict(data.X), strict=True)]
    misses = [residual / (1 - leverage) for residual, leverage in zip(residuals, hat, strict=True)]
    score = pycore.mean([each**2 for each in misses])

    scores = error_estimates(data)
    terms = {
        "e": number(residuals[left_out]),
        "h": number(hat[left_out]),
        "miss": number(misses[left_out]),
    }
    return View(
        [
            rows_panel(data, left_out, fit, refit),
            scores_panel(scores, lambda_, score),
            Equation(SHORT_CUT, terms, width="half"),
            say(
                f"Refitted without row {row}, ridge misses it by {number(miss)}. The formula gets "
                "the same number from the fit to all ten rows.",
                "half",
            ),
        ],
        exports=model_exports(fit, data, OWN_UNITS, standardize=False),
        facts={
            "miss": miss,
            "residual": residuals[left_out],
            "short_cut": misses[left_out],
            "data": data,
            "leverage": hat[left_out],
            "leverages": hat,
            "scores": scores,
            "lambdas": LAMBDAS,
            "loo": score,
            "gcv": fit.rss / N / (1 - pycore.mean(hat)) ** 2,
        },
    )
