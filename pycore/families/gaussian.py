"""A number with constant noise: the mean loss is RSS / 2n."""

from typing import Any

from pycore.errors import InputError
from pycore.families.likelihood import Likelihood
from pycore.inputs.values import Values, as_flat_list, as_numbers
from pycore.linalg.entrywise import Array


class Gaussian(Likelihood):
    """Fits take a short cut, through `problem/squares.py`."""

    error_name = "Mean squared error"

    @staticmethod
    def read(y: Values) -> tuple[list[Any], None]:
        items = as_flat_list(y, "y")
        if all(type(item).__name__.startswith("bool") for item in items):
            raise InputError(
                'y holds True and False. For two classes give family="binomial", or for least '
                "squares on zeros and ones give y as numbers."
            )
        try:
            return as_numbers(items, "y"), None
        except InputError as error:
            if not all(isinstance(item, str) for item in items):
                raise
            raise InputError(
                f'{error} For classes give family="binomial" or "multinomial".'
            ) from None

    @staticmethod
    def mean(scores: Array, classes: list[Any] | None) -> list[Any]:
        return scores.tolist()

    def null_scores(self) -> list[float]:
        return [self.shares @ self.y]

    def loss(self, scores: Array) -> float:
        return self.residuals(scores) @ (self.y - scores) / 2

    def residuals(self, scores: Array) -> Array:
        return (self.y - scores) * self.shares

    def curvatures(self, scores: Array) -> Array:
        return self.shares

    def error(self, scores: Array) -> float:
        return 2 * self.loss(scores)

    @classmethod
    def in_sklearn(cls, alpha: float, n: float, l1_ratio: float) -> tuple[str, dict[str, float]]:
        if not alpha:
            return "LinearRegression", {}
        if not l1_ratio:
            return "Ridge", {"alpha": n * alpha}
        if l1_ratio == 1:
            return "Lasso", {"alpha": alpha}
        return "ElasticNet", {"alpha": alpha, "l1_ratio": l1_ratio}
