"""Least squares on more and more features, up to the number of rows and far beyond it."""

from collections.abc import Mapping
from math import dist, sqrt

import pycore
from data import Dataset
from lib.double_descent.growing_model import (
    FEATURES,
    ROWS,
    best_lambda,
    plain_error,
    ridge_error,
    sample,
    seen_and_unseen,
    true_coef,
)
from lib.estimators import OLS, RIDGE, say
from lib.exports import data_export
from lib.panels import landmark, level
from pycore.linalg import norm
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Mark,
    Menu,
    NewSample,
    Points,
    Segments,
    Slider,
    Text,
    View,
    Work,
    number,
    precomputed,
    sim,
    stage,
)

STOPS = [*range(1, 6), *range(6, 26, 2), *range(26, 36), *range(36, 48, 3), *range(48, 91, 6)]
WIDTH = Slider("features", "Features p", 1, FEATURES, 8, whole=True, stops=STOPS, play=True)
ERROR = Axis("Error on fresh rows", 0.2, 40, log=True)
LENGTH = Axis("Length of b", 0.3, 10, log=True)
WEAKEST = Axis("Smallest singular value", 0, 7)
SQUARE = landmark("p = n", ROWS)
NOISES = {"some": 0.3, "none": 0.0, "much": 1.0}


@stage
def rows(signal: str, noise: str, seed: int) -> Dataset:
    return sample(true_coef(signal), NOISES[noise], seed)


def trial(signal: str, noise: str, seed: int, p: int) -> dict[str, float]:
    """Least squares of minimum norm, on the first p features of one sample."""
    data = rows(signal, noise, seed).columns(range(p))
    coef = pycore.fit(data.X, data.y, 0, standardize=False, intercept=False).coef
    # The features are independent with variance 1, so a fresh row's error is σ² + |b − β|².
    padded = coef + [0] * (FEATURES - p)
    error = NOISES[noise] ** 2 + dist(padded, true_coef(signal)) ** 2
    # `spectrum` centres the columns, which does nothing once each row has its mirror image.
    mirrored = [*data.X, *([-x for x in row] for row in data.X)]
    weakest = pycore.spectrum(mirrored, standardize=False).singular_values[min(p, ROWS) - 1]
    return {"error": error, "length": norm(coef), "weakest": weakest / sqrt(2)}


@precomputed
def trials(signal: str, noise: str, seed: int) -> Work[list[dict[str, float]]]:
    found = []
    for p in STOPS:
        found.append(trial(signal, noise, seed, p))
        yield len(found) / len(STOPS)
    return found


def averages(
    signal: str, noise: str, widths: list[int], lambda_: float | None
) -> tuple[dict[int, float | None], dict[int, float], dict[int, float]]:
    """At each width: the error of least squares, ridge's λ (the best if none is set), its error."""
    coef = true_coef(signal)
    plain, penalties, shrunk = {}, {}, {}
    for p in widths:
        # To a model that lacks a feature, that feature's signal is more noise.
        seen, unseen = seen_and_unseen(coef, NOISES[noise], p)
        plain[p] = plain_error(seen, unseen, p)
        penalties[p] = best_lambda(seen, unseen, p) if lambda_ is None else lambda_
        shrunk[p] = ridge_error(seen, unseen, p, penalties[p])
    return plain, penalties, shrunk


def asymptotes(average: Mapping[int, float | None]) -> list[Mark]:
    """Within one feature of p = n the average is infinite, which a gap alone would not show."""
    finite, infinite = [ROWS - 2, ROWS + 2], [ROWS - 1, ROWS + 1]
    ends = [average[p] or ERROR.high for p in finite]
    tops = [ERROR.high] * 2
    rises = Segments(finite, ends, infinite, tops, dashed=True, key="on average", guide=True)
    return [rises, Text(ROWS - 5, ERROR.high, "∞", key="on average")]


def error_marks(
    along: Along, errors: list[float], plain: Mapping[int, float | None], guessing: float
) -> list[Mark]:
    return [
        SQUARE,
        level("guessing 0", guessing),
        Points(STOPS, errors, color="grey", size=2.5, label="Least squares, in this sample"),
        along.line([plain[p] for p in STOPS], "on average"),
        *asymptotes(plain),
    ]


def small_panel(along: Along, title: str, axis: Axis, values: list[float], now: float) -> Chart:
    line = along.line(values, color="grey")
    return along.chart(axis, SQUARE, line, now=[now], title=title, width="half", height=160)


@sim(
    "Double descent",
    caption=r"Thirty synthetic rows, fitted on the first $p$ of 90 independent features. Errors "
    r"are mean squares. The curve for least squares is its exact average over samples, and that "
    r"for ridge a large-sample formula, with the $\lambda$ of $\RSS + \lambda \sum b_j^2$.",
    controls=[
        WIDTH,
        Menu(
            "signal", "The signal is", {"first": "Mostly in the first few", "even": "Spread evenly"}
        ),
        Menu("noise", "Noise σ", {key: f"{sd:g}" for key, sd in NOISES.items()}),
        Menu("ridge", "Ridge", {"off": "None", "best": "At its best λ", "fixed": "At my λ"}),
        Slider("lambda", "Penalty λ", 0.1, 1000, 1, log=True),
        NewSample(default=5),
    ],
    presets={
        "The peak": {"features": ROWS},
        "Widest is best": {"features": FEATURES, "signal": "even"},
        "No peak": {"features": ROWS, "ridge": "best"},
    },
    precompute=["signal", "ridge"],
)
def view(
    features: int, signal: str, noise: str, ridge: str, lambda_: float, seed: int
) -> Work[View]:
    found = yield from trials(signal, noise, seed)
    if features in STOPS:
        now = found[STOPS.index(features)]
    else:
        now = trial(signal, noise, seed, features)
    fixed = None if ridge == "best" else lambda_
    plain, penalties, shrunk = averages(signal, noise, [*STOPS, features], fixed)
    guessing = 1 + NOISES[noise] ** 2
    data = rows(signal, noise, seed)

    along = Along(WIDTH, features, STOPS, OLS.color)
    marks = error_marks(along, [one["error"] for one in found], plain, guessing)
    average = plain[features]
    words = f"At p = {features} least squares has an error of {number(now['error'])} in this "
    if average is None:
        words += "sample, and no finite average."
    else:
        words += f"sample, and {number(average)} on average."
    if ridge != "off":
        marks.append(along.line([shrunk[p] for p in STOPS], RIDGE.label, color=RIDGE.color))
        words += f" Ridge at λ = {number(penalties[features])} averages {number(shrunk[features])}."

    lengths, weakest = [one["length"] for one in found], [one["weakest"] for one in found]
    return View(
        [
            along.chart(ERROR, *marks, now=[now["error"]], labels="key", height=280),
            small_panel(along, "The coefficients", LENGTH, lengths, now["length"]),
            small_panel(along, "The weakest direction", WEAKEST, weakest, now["weakest"]),
            say(words),
        ],
        idle=[] if ridge == "fixed" else ["lambda"],
        exports=[data_export(data)],
        facts={**now, "plain": plain, "shrunk": shrunk, "guessing": guessing, "data": data},
    )
