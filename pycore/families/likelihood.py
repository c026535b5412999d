"""What a family must say of itself. All else is worked out from that.

A row's *score* is its linear predictor. A family with several scores for each row lists all the
rows' first scores, then their second, and so on.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add
from typing import Any, ClassVar, NamedTuple

from pycore.errors import InputError
from pycore.inputs.values import Values, as_vector
from pycore.linalg.entrywise import Array, Grid, array_like, gram, grid_of, sqrt
from pycore.linalg.kernels import take_rows

BLOCK_ROWS = 5000


class Survival(NamedTuple):
    times: list[float]
    curves: list[list[float]]  # for each row, its chance of lasting past each time

    def __repr__(self) -> str:
        return f"Survival({len(self.curves)} curves, at {len(self.times)} times)"


class Likelihood(ABC):
    """The responses of some rows, and the mean loss of any scores against them."""

    error_name: ClassVar[str] = "Mean deviance"
    has_intercept: ClassVar[bool] = True
    adds_over_rows: ClassVar[bool] = True  # False if a row's loss depends on the other rows
    # What it means that no finite fit is best, for all the rows and for some of them.
    separation: ClassVar[tuple[str, str]] = ("Some rows are fitted ever better",) * 2
    scores_per_row = 1

    def __init__(self, y: list[Any], weights: Array, classes: list[Any] | None) -> None:
        """The weights are positive, and come in the form that the scores will have."""
        self.y, self.classes = array_like(weights, y), classes
        self.mass = float(weights.sum())
        self.shares = weights / self.mass

    @staticmethod
    def read(y: Values) -> tuple[list[Any], list[Any] | None]:
        """One checked response for each row, and the classes that they stand for, if any."""
        return as_vector(y, "y"), None

    @staticmethod
    def strata(y: list[Any]) -> Sequence[Any] | None:
        """The kinds of row of which each fold or resample should have its share."""
        return None

    @staticmethod
    @abstractmethod
    def mean(scores: Array, classes: list[Any] | None) -> list[Any]:
        """What `predict` gives for each row."""

    @abstractmethod
    def null_scores(self) -> list[float]:
        """The intercepts that are best with no features. It refuses rows that have none."""

    @abstractmethod
    def loss(self, scores: Array) -> float: ...

    @abstractmethod
    def residuals(self, scores: Array) -> Array:
        """Minus the derivative of the mean loss by each score."""

    @abstractmethod
    def curvatures(self, scores: Array) -> Array:
        """Its second derivative by each score."""

    def margins(self, moves: Array) -> Array:
        """If none of these is negative, the scores can move so for ever and the loss never rise."""
        return abs(moves) * -1.0

    def error(self, scores: Array) -> float:
        """What cross-validation compares."""
        return self.loss(scores)

    def hessian_roots(self, blocks: list[Grid], scores: Array) -> Iterator[Grid]:
        """Columns whose dot products add up to the Hessian, some rows at a time so that the data
        is not copied whole. `blocks` has the columns that make up each score."""
        # Far out in the tails a curvature underflows, and a Newton step needs some.
        roots = sqrt(self.curvatures(scores) + 1e-200)
        for start in range(0, len(roots), BLOCK_ROWS):
            rows = range(start, min(start + BLOCK_ROWS, len(roots)))
            yield grid_of(take_rows(blocks[0], rows)) * roots[start : rows.stop]

    def hessian(self, blocks: list[Grid], scores: Array) -> Grid:
        return reduce(add, map(gram, self.hessian_roots(blocks, scores)))

    def survival(self, fitted: Array, scores: Array, times: Values | None) -> Survival:
        """For rows with these scores, given those of the fitted rows."""
        raise InputError("Only a fit of the cox family has survival curves.")

    @classmethod
    def in_sklearn(cls, alpha: float, n: float, l1_ratio: float) -> tuple[str, dict[str, float]]:
        """The estimator and arguments for the same fit."""
        raise InputError(
            f"There is no export to scikit-learn for the {cls.__name__.lower()} family."
        )
