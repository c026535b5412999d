"""Ten digits at once: a picture of weights for each, and where the mistakes fall."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Any

import numpy  # noqa: F401  (With 640 weights, pycore needs it to be quick.)

import pycore
from lib.counts.ten_digits import EACH, ten_digits, ten_tiles
from lib.estimators import ESTIMATORS, LASSO, RIDGE, options
from lib.exports import data_export
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Line,
    Mark,
    Menu,
    Rects,
    Sentence,
    Slider,
    View,
    count,
    precomputed,
    sim,
    stage,
)

ALPHAS = [1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.3, 1]
ALPHA = Slider("alpha", "Penalty α", 1e-5, 1, 0.01, log=True, stops=ALPHAS, snaps=True, play=True)
TRAIN, HELD_OUT = ten_digits()
Mistakes = Counter[tuple[int, int]]


def settings(estimator: str) -> dict[str, Any]:
    # Pixels share a unit, and standardizing would magnify those that are nearly always blank.
    mix = ESTIMATORS[estimator].l1_ratio
    return {"family": "multinomial", "l1_ratio": mix, "alphas": ALPHAS, "standardize": False}


@stage
def path(estimator: str) -> pycore.Path:
    return pycore.fit_path(TRAIN.X, TRAIN.y, **settings(estimator))


@stage
def forecasts(estimator: str, alpha: float) -> list[Any]:
    """For each held-out image, ten probabilities that add up to 1."""
    return path(estimator).at(alpha).predict(HELD_OUT.X)


def mistakes_in(probabilities: Sequence[list[float]]) -> Mistakes:
    """How often each digit is read as each other, if we name the most probable."""
    readings = [row.index(max(row)) for row in probabilities]
    pairs = zip(HELD_OUT.y, readings, strict=True)
    return Counter((int(digit), reading) for digit, reading in pairs if reading != digit)


@precomputed
def held_out_losses(estimator: str) -> list[float]:
    return [pycore.log_loss(HELD_OUT.y, forecasts(estimator, alpha)) for alpha in ALPHAS]


def mistakes_panel(mistakes: Mistakes) -> Chart:
    """A square for each kind of mistake, with an area in proportion to its count."""
    ticks: dict[float, str] = {digit: str(digit) for digit in range(10)}
    fills_a_cell = max([25, *mistakes.values()])
    marks: list[Mark] = [Line([-0.5, 9.5], [-0.5, 9.5], color="grey", weight=0.75, guide=True)]
    for (digit, reading), times in sorted(mistakes.items()):
        half = round(0.48 * sqrt(times / fills_a_cell), 3)
        corners = [reading - half], [digit - half], [reading + half], [digit + half]
        marks.append(Rects(*corners, color="red", solid=True, key=f"{digit} as {reading}"))
    across = Axis("Read as", -0.5, 9.5, ticks=ticks, discrete=True)
    down = Axis("True digit", 9.5, -0.5, ticks=ticks, discrete=True)
    return Chart(across, down, marks, title="Mistakes", width="half", height=260, square=True)


def loss_panel(alpha: float, estimator: str, now: float) -> Chart:
    along = Along(ALPHA, alpha, ALPHAS, ESTIMATORS[estimator].color, width="half")
    lines = [
        along.line(held_out_losses(one.key), one.label, color=one.color, dashed=one is RIDGE)
        for one in (LASSO, RIDGE)
    ]
    axis = Axis("Held-out log-loss", 0, 2.5)
    return along.chart(axis, *lines, now=[now], title="Log-loss", height=260, labels="key")


def summary(kept: int, mistakes: Mistakes) -> Sentence:
    if not kept:
        return Sentence("Every weight is zero, so every digit has a probability of one tenth.")
    (digit, reading), times = mistakes.most_common(1)[0]
    return Sentence(
        f"With {count(kept, 'weight')} in use, {mistakes.total()} of {HELD_OUT.n:,} held-out "
        f"images are misread. The commonest mistake, made {times} times, is to read {digit} as "
        f"{reading}."
    )


@sim(
    "Ten digits at once",
    caption=rf"Real data: {EACH} images of each digit to learn from, with the penalty on the "
    r"$\alpha$ scale. Ink on a coloured pixel counts for that digit, and on a grey one against it. "
    "Each picture has its own scale. A red square's area shows how often that mistake is made.",
    controls=[ALPHA, Menu("estimator", "Penalty", options(LASSO, RIDGE))],
    presets={
        "A few pixels": {"alpha": 0.03},
        "Average digits": {"estimator": "ridge", "alpha": 1},
    },
    precompute=["estimator"],
)
def view(alpha: float, estimator: str) -> View:
    alpha = min(ALPHAS, key=lambda stop: abs(stop - alpha))
    fit = path(estimator).at(alpha)
    weights: list[Any] = fit.coef  # a list of 64 for each digit
    kept = sum(weight != 0 for image in weights for weight in image)
    # With no weights all ten digits tie, and none is named.
    mistakes = mistakes_in(forecasts(estimator, alpha)) if kept else Mistakes()
    loss = held_out_losses(estimator)[ALPHAS.index(alpha)]
    return View(
        [
            ten_tiles(weights, ESTIMATORS[estimator].color, "Weights"),
            mistakes_panel(mistakes),
            loss_panel(alpha, estimator, loss),
            summary(kept, mistakes),
        ],
        exports=[data_export(TRAIN), data_export(HELD_OUT, "Held-out data")],
        facts={"fit": fit, "kept": kept, "mistakes": mistakes, "loss": loss, "alphas": ALPHAS},
    )
