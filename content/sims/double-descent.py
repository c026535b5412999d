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
P = Slider("features", "Features p", 1, FEATURES, 8, whole=True, stops=STOPS, play=True)
ERROR = Axis("Error on fresh rows", 0.2, 40, log=True)
LENGTH, WEAKEST = Axis("Length of b", 0.3, 10, log=True), Axis("Smallest singular value", 0, 7)
NOISES = {"some": 0.3, "none": 0.0, "much": 1.0}


@stage
def rows(signal: str, noise: str, seed: int) -> Dataset:
    return sample(true_coef(signal), NOISES[noise], seed)


def trial(signal: str, noise: str, seed: int, p: int) -> list[float]:
    """The error, length and smallest singular value of least squares on one sample."""
    data = rows(signal, noise, seed).columns(range(p))
    coef = pycore.fit(data.X, data.y, 0, standardize=False, intercept=False).coef
    error = NOISES[noise] ** 2 + dist(coef + [0] * (FEATURES - p), true_coef(signal)) ** 2
    # `spectrum` centres the columns, which does nothing once each row has its mirror image.
    mirrored = [*data.X, *([-x for x in row] for row in data.X)]
    weakest = pycore.spectrum(mirrored, standardize=False).singular_values[min(p, ROWS) - 1]
    return [error, norm(coef), weakest / sqrt(2)]


@precomputed
def trials(signal: str, noise: str, seed: int) -> Work[list[list[float]]]:
    found = []
    for p in STOPS:
        found.append(trial(signal, noise, seed, p))
        yield len(found) / len(STOPS)
    return found


def asymptotes(average: Mapping[int, float | None]) -> list[Mark]:
    """Within one feature of p = n the average is infinite, which a gap alone would not show."""
    finite, infinite = [ROWS - 2, ROWS + 2], [ROWS - 1, ROWS + 1]
    ends = [average[p] or ERROR.high for p in finite]
    tops = [ERROR.high] * 2
    rises = Segments(finite, ends, infinite, tops, dashed=True, key="on average", guide=True)
    return [rises, Text(ROWS - 5, ERROR.high, "∞", key="on average")]


@sim(
    "Double descent",
    caption=r"Thirty synthetic rows, fitted on the first $p$ of 90 independent features. Errors "
    r"are mean squares. The curve for least squares is its exact average over samples, and that "
    r"for ridge a large-sample formula, with the $\lambda$ of $\RSS + \lambda \sum b_j^2$.",
    controls=[
        P,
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
    found, coef, sd = (yield from trials(signal, noise, seed)), true_coef(signal), NOISES[noise]
    now = (
        found[STOPS.index(features)] if features in STOPS else trial(signal, noise, seed, features)
    )
    parts = {p: (*seen_and_unseen(coef, sd, p), p) for p in (*STOPS, features)}
    prices = {p: best_lambda(*parts[p]) if ridge == "best" else lambda_ for p in parts}
    plain = {p: plain_error(*parts[p]) for p in parts}
    shrunk = {p: ridge_error(*parts[p], prices[p]) for p in parts}
    errors, lengths, weakest = zip(*found, strict=True)
    along, square = Along(P, features, STOPS, OLS.color), landmark("p = n", ROWS)
    marks = [
        square,
        level("guessing 0", 1 + sd**2),
        Points(STOPS, errors, color="grey", size=2.5, label="Least squares, in this sample"),
        along.line([plain[p] for p in STOPS], "on average"),
        *asymptotes(plain),
        *[along.line([shrunk[p] for p in STOPS], RIDGE.label, color=RIDGE.color)]
        * (ridge != "off"),
    ]
    average = plain[features]
    small = [
        along.chart(
            axis,
            square,
            along.line(values, color="grey"),
            now=[at],
            title=title,
            width="half",
            height=160,
        )
        for title, axis, values, at in (
            ("The coefficients", LENGTH, lengths, now[1]),
            ("The weakest direction", WEAKEST, weakest, now[2]),
        )
    ]
    return View(
        [
            along.chart(ERROR, *marks, now=now[:1], labels="key", height=280),
            *small,
            say(
                f"At p = {features} least squares has an error of {number(now[0])} in this sample, "
                + (f"and {number(average)} on average." if average else "and no finite average.")
                + f" Ridge at λ = {number(prices[features])} averages {number(shrunk[features])}."
                * (ridge != "off")
            ),
        ],
        idle=["lambda"] * (ridge != "fixed"),
        exports=[data_export(rows(signal, noise, seed))],
        facts={"error": now[0], "length": now[1], "weakest": now[2], "plain": plain}
        | {"shrunk": shrunk, "guessing": 1 + sd**2, "data": rows(signal, noise, seed)},
    )
