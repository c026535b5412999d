"""Counts, whose mean is exp(score): the mean loss is that of exp(score) - y * score."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pycore.errors import InputError
from pycore.families.likelihood import Likelihood
from pycore.inputs.values import Values, as_vector
from pycore.linalg.entrywise import Array, exp, log


class Poisson(Likelihood):
    separation = ("Some rows with counts of zero are separated from the rest",) * 2

    @staticmethod
    def read(y: Values) -> tuple[list[Any], None]:
        counts = as_vector(y, "y")
        if (least := min(counts)) < 0:
            raise InputError(
                f"y has a negative count ({least:g}) at row {counts.index(least)} "
                "(counting from 0)."
            )
        if max(counts) > 1e100:
            raise InputError("y has a count above 1e100: use larger units.")
        return counts, None

    @staticmethod
    def strata(y: list[Any]) -> Sequence[Any]:
        return [count > 0 for count in y]

    @staticmethod
    def mean(scores: Array, classes: list[Any] | None) -> list[Any]:
        return exp(scores).tolist()

    def null_scores(self) -> list[float]:
        if not (mean := self.shares @ self.y):
            raise InputError(
                "Every count is zero, so the best mean is zero, which has no logarithm."
            )
        return [math.log(mean)]

    def loss(self, scores: Array) -> float:
        return self.shares @ (exp(scores) - self.y * scores)

    def residuals(self, scores: Array) -> Array:
        return (self.y - exp(scores)) * self.shares

    def curvatures(self, scores: Array) -> Array:
        return exp(scores) * self.shares

    def margins(self, moves: Array) -> Array:
        """A count of zero is fitted ever better as its score falls. Any other must stay put."""
        return (moves * (self.y > 0) < 0) * moves * 2.0 - moves

    def error(self, scores: Array) -> float:
        """The mean deviance: twice the loss, less that of a mean equal to each count."""
        return 2 * (self.shares @ (exp(scores) - self.y + self.y * (self._log_counts - scores)))

    @cached_property
    def _log_counts(self) -> Array:
        return log(self.y + 1e-300)  # That of a zero is only ever multiplied by it.

    @classmethod
    def in_sklearn(cls, alpha: float, n: float, l1_ratio: float) -> tuple[str, dict[str, float]]:
        if alpha and l1_ratio:
            raise InputError(
                "scikit-learn's PoissonRegressor is ridge only, with an l1_ratio of 0."
            )
        return "PoissonRegressor", {"alpha": alpha}
