"""A lower-triangular matrix L that can gain and lose rows: the Cholesky factor of L L'."""

import math
from collections.abc import Iterable, Sequence

from pycore.linalg.vectors import Matrix, Vector, dot, unit_vector


class Triangle:
    def __init__(self) -> None:
        self.rows: Matrix = []  # the entries left of the diagonal
        self.diagonal: Vector = []

    def append(self, row: Vector, pivot: float) -> None:
        self.rows.append(row)
        self.diagonal.append(pivot)

    def remove(self, index: int) -> list[tuple[float, float]]:
        """Delete a row and column of L L'. Returns the rotations that made L triangular again."""
        del self.rows[index], self.diagonal[index]
        rotations: list[tuple[float, float]] = []
        for i in range(index, len(self.rows)):
            row = self.rows[i]
            for k, (cos, sin) in enumerate(rotations, index):
                left, right = row[k], row[k + 1]
                row[k], row[k + 1] = cos * left + sin * right, cos * right - sin * left
            left, right = row.pop(), self.diagonal[i]
            self.diagonal[i] = length = math.hypot(left, right)
            rotations.append((left / length, right / length))
        return rotations

    def forward(self, values: Iterable[float]) -> Vector:
        """Solve L x = values."""
        x: Vector = []
        for row, pivot, value in zip(self.rows, self.diagonal, values, strict=True):
            x.append((value - dot(row, x)) / pivot)
        return x

    def backward(self, values: Sequence[float]) -> Vector:
        """Solve L' x = values."""
        x: Vector = []
        for row, pivot in zip(reversed(self.rows), reversed(self.diagonal), strict=True):
            x.append(last := values[-1] / pivot)
            values = [value - last * entry for value, entry in zip(values, row, strict=False)]
        return x[::-1]

    def solve(self, values: Iterable[float]) -> Vector:
        """Solve L L' x = values."""
        return self.backward(self.forward(values))

    def inverse(self) -> Matrix:
        """The columns of the inverse of L, whose dot products make up the inverse of L L'."""
        size = len(self.diagonal)
        return [self.forward(unit_vector(j, size)) for j in range(size)]
