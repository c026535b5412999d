"""Ridge with a Gaussian kernel on one feature, and the Gaussian process that has the same mean."""

from collections.abc import Sequence
from math import exp, sqrt

from pycore.linalg import dot

Numbers = Sequence[float]


class KernelRidge:
    """Solves (K + λI) a = y through the triangle L for which L Lᵀ = K + λI."""

    def __init__(self, xs: Numbers, y: Numbers, width: float, lambda_: float) -> None:
        self.xs, self.width = xs, width
        n = len(xs)

        # Cholesky's method: each row of L follows from the rows above it.
        self.triangle: list[list[float]] = []
        for i, x in enumerate(xs):
            row = self._divide(self.likeness(x)[:i])
            self.triangle.append([*row, sqrt(1 + lambda_ - dot(row, row))])

        # Entry (i, j) of the inverse of K + λI is the product of columns i and j of L⁻¹.
        identity = [[float(i == j) for i in range(n)] for j in range(n)]
        columns = [self._divide(column) for column in identity]
        divided = self._divide(y)
        self.heights = [dot(column, divided) for column in columns]

        # The hat matrix is I − λ(K + λI)⁻¹, and the degrees of freedom are its trace.
        self.df = n - lambda_ * sum(dot(column, column) for column in columns)

    def likeness(self, x: float) -> list[float]:
        """The kernel between x and each row."""
        return [exp(-(((x - other) / self.width) ** 2) / 2) for other in self.xs]

    def predict(self, x: float) -> float:
        return dot(self.heights, self.likeness(x))

    def sd(self, x: float) -> float:
        """Of the curve at x, given a prior variance of 1 and a noise variance of λ."""
        known = self._divide(self.likeness(x))
        return sqrt(max(1 - dot(known, known), 0))

    def _divide(self, values: Numbers) -> list[float]:
        """Solves L z = values."""
        z: list[float] = []
        for (*row, diagonal), value in zip(self.triangle, values, strict=True):
            z.append((value - dot(row, z)) / diagonal)
        return z
