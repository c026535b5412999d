"""Held-out scores, and how far each could be off."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pycore.analysis.study import Study
from pycore.errors import InputError
from pycore.linalg.vectors import Vector
from pycore.stats.metrics import log_loss, mean, r2, rmse
from pycore.stats.roc import roc_auc
from pycore.stats.scores import concordance, poisson_deviance


@dataclass(frozen=True)
class Measure:
    name: str
    function: Callable[[list[Any], list[Any], Vector | None], float]
    higher_is_better: bool = False


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. With too few rows for one, its ends are infinite."""

    value: float
    low: float
    high: float


def _log_loss(y: list[float], chances: list[Any], weights: Vector | None) -> float:
    classes = len(chances[0]) if isinstance(chances[0], list) else 2
    return log_loss(y, chances, weights, range(classes))


def _accuracy(y: list[float], chances: list[Any], weights: Vector | None) -> float:
    guesses = (c.index(max(c)) if isinstance(c, list) else c >= 0.5 for c in chances)
    return mean([float(guess == label) for guess, label in zip(guesses, y, strict=True)], weights)


R2 = Measure("R²", r2, higher_is_better=True)
LOG_LOSS, ACCURACY = Measure("log-loss", _log_loss), Measure("accuracy", _accuracy, True)
MEASURES = {
    "gaussian": [Measure("RMSE", rmse), R2],
    "binomial": [LOG_LOSS, Measure("AUC", roc_auc, higher_is_better=True), ACCURACY],
    "multinomial": [LOG_LOSS, ACCURACY],
    "poisson": [Measure("deviance", poisson_deviance), R2],
    "cox": [Measure("concordance", concordance, higher_is_better=True)],
}
"""For each family, the one that judges it and then some that are easier to picture."""


def cv_measure(study: Study) -> str:
    return "partial log-loss" if study.family == "cox" else MEASURES[study.family][0].name


def score(study: Study, measure: Measure, predictions: list[Any]) -> float | None:
    """It is None if the held-out rows cannot give it, as when they are all of one class."""
    try:
        return measure.function(study.y(study.held), predictions, study.weights(study.held))
    except InputError:
        return None


class Jackknife:
    """Scores with each block of the held-out rows left out in turn.

    A block holds whole groups, or a spell of time, so rows that are alike count as one.
    """

    def __init__(self, study: Study) -> None:
        rows = study.held
        if study.is_by_time:
            blocks = study.pool.in_turn(rows, min(len(rows), 10)) if len(rows) > 1 else [0]
        else:
            blocks = study.pool.dealt(rows, 20 if len(rows) > 1000 else 40)
        self.y, self.weights = study.y(rows), study.weights(rows)
        self.kept = [[i for i, b in enumerate(blocks) if b != block] for block in sorted({*blocks})]

    def scores(self, measure: Measure, predictions: list[Any]) -> Vector:
        """On all the rows, and then without each block. An undefined one is NaN."""

        def on(rows: Sequence[int]) -> float:
            weights = self.weights and [self.weights[i] for i in rows]
            try:
                y, guesses = [self.y[i] for i in rows], [predictions[i] for i in rows]
                return measure.function(y, guesses, weights) if rows else math.nan
            except InputError:
                return math.nan

        return [on(rows) for rows in (range(len(self.y)), *self.kept)]


def estimate(scores: Vector) -> Estimate | None:
    """From a jackknife's scores, or from the differences between two models' scores."""
    value, *others = scores
    if math.isnan(value):
        return None
    if len(others) < 3 or any(map(math.isnan, others)):
        return Estimate(value, -math.inf, math.inf)
    middle, blocks = math.fsum(others) / len(others), len(others)
    margin = student(blocks - 1) * math.dist(others, [middle] * blocks) * (1 - 1 / blocks) ** 0.5
    return Estimate(value, value - margin, value + margin)


def student(df: int) -> float:
    """The 97.5% point of Student's t, to within 1% from two degrees of freedom."""
    return 1.96 + 2.37 / df + 2.82 / df**2 + 2.56 / df**3 + 2.0 / df**4
