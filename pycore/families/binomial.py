"""Two classes: the mean loss is that of log(1 + exp(-side * score)), for a side of +1 or -1."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pycore.errors import InputError
from pycore.families.likelihood import Likelihood
from pycore.inputs.labels import as_labels
from pycore.linalg.entrywise import Array, exp, log1p, maximum


def sigmoid(score: float) -> float:
    """The probability whose log-odds is the score."""
    if score >= 0:
        return 1 / (1 + math.exp(-score))
    odds = math.exp(score)
    return odds / (1 + odds)


class Binomial(Likelihood):
    """Each formula keeps its digits far into both tails."""

    error_name = "Mean log-loss"
    separation = "The classes are separated", "The classes are partly separated"
    read = staticmethod(as_labels)

    @staticmethod
    def strata(y: list[Any]) -> Sequence[Any]:
        return y

    @staticmethod
    def mean(scores: Array, classes: list[Any] | None) -> list[Any]:
        return list(map(sigmoid, scores.tolist()))

    @cached_property
    def sides(self) -> Array:
        return self.y * 2.0 - 1.0

    @cached_property
    def signed_shares(self) -> Array:
        return self.sides * self.shares

    def null_scores(self) -> list[float]:
        second, first = self.shares @ self.y, self.shares @ (self.y < 0.5)
        if self.classes and not (first and second):
            raise InputError(
                f"Every row of class {self.classes[bool(first)]!r} has a weight of zero. "
                "Give some row of each class a positive weight."
            )
        return [math.log(second / first)]

    def loss(self, scores: Array) -> float:
        wrong_by = maximum(self.sides * scores * -1.0, 0.0)
        return self.shares @ (wrong_by + log1p(exp(abs(scores) * -1.0)))

    def residuals(self, scores: Array) -> Array:
        """Each row's label less its probability."""
        return self.signed_shares / (exp(self.sides * scores) + 1.0)

    def curvatures(self, scores: Array) -> Array:
        """p (1 - p)."""
        odds = exp(scores)
        return self.shares * odds / (odds * (odds + 2.0) + 1.0)

    def margins(self, moves: Array) -> Array:
        return self.sides * moves

    @classmethod
    def in_sklearn(cls, alpha: float, n: float, l1_ratio: float) -> tuple[str, dict[str, float]]:
        arguments = {"C": 1 / (n * alpha), "l1_ratio": l1_ratio} if alpha else {"C": math.inf}
        return "LogisticRegression", arguments
