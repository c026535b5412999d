"""The singular values of the data, and what ridge does along each of their directions."""

import math
from dataclasses import dataclass

from pycore.inputs.features import read_features
from pycore.inputs.values import Rows, non_negative
from pycore.linalg.kernels import (
    products,
)
from pycore.linalg.vectors import (
    Matrix,
    Vector,
    scaled,
)
from pycore.problem.sample import Sample
from pycore.problem.squares import LeastSquares
from pycore.work import finish


@dataclass(frozen=True)
class Spectrum:
    n: int
    singular_values: Vector  # one for each column, descending; exactly 0 beyond the rank

    @property
    def rank(self) -> int:
        return sum(map(bool, self.singular_values))

    @property
    def eigenvalues(self) -> Vector:
        """Of X'X / n."""
        return [d * d / self.n for d in self.singular_values]

    def shrinkage(self, alpha: float) -> Vector:
        """The share of each direction that ridge keeps: d^2 / (d^2 + lambda), lambda = n alpha."""
        penalty = self.n * non_negative(alpha, "alpha")
        return [d / (d + penalty / d) if d else 0.0 for d in self.singular_values]

    def df(self, alpha: float) -> float:
        return sum(self.shrinkage(alpha))

    def condition_number(self, alpha: float = 0.0) -> float:
        """Of X'X / n + alpha I, which at alpha 0 is the square of that of X. It can be infinite."""
        lift = math.sqrt(self.n * non_negative(alpha, "alpha"))
        largest, smallest = (math.hypot(self.singular_values[i], lift) for i in (0, -1))
        return (largest / smallest) * (largest / smallest) if smallest else math.inf


def spectrum(X: Rows, standardize: bool = True) -> Spectrum:
    """Of the centred, and by default standardized, columns."""
    problem = design(X, standardize)
    values = scaled(problem.singular_values, math.sqrt(problem.n))
    return Spectrum(problem.n, values + [0.0] * (len(problem.columns) - len(values)))


def gram_matrix(X: Rows, standardize: bool = True) -> Matrix:
    """X'X / n after centring: the correlations, or without `standardize` the covariances."""
    columns = design(X, standardize).columns
    return [products(columns, column) for column in columns]


def design(X: Rows, standardize: bool) -> LeastSquares:
    """The problem that the features pose before there is any target."""
    columns, coding = finish(read_features(X))
    sample = Sample(columns, [0.0] * len(columns[0]), coding=coding, standardize=standardize)
    return sample.squares(finish(sample.summarize()))
