"""As `linalg.entrywise` and `linalg.factor`."""

import math
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from pycore.linalg.arrays.kernels import Array
from pycore.linalg.entrywise import LARGEST_EXPONENT
from pycore.linalg.factor import SMALLEST_PIVOT, Factor

grid_of, blend, maximum, signs = np.asarray, np.dot, np.maximum, np.sign
log, log1p, sqrt = np.log, np.log1p, np.sqrt


def array_like(model: Array, values: Any) -> Array:
    return np.asarray(values)


def gram(columns: Array) -> Array:
    if sys.platform != "emscripten":
        return columns @ columns.T
    lower = np.zeros((len(columns), len(columns)))
    for j, column in enumerate(columns):
        lower[j, : j + 1] = columns[: j + 1].dot(column)
    return lower + np.tril(lower, -1).T


def cross(columns: Array, others: Array) -> Array:
    return np.inner(columns, others)


def joined(*parts: Array) -> Array:
    return np.concatenate(parts)


def placed(values: Array, places: Any, length: int) -> Array:
    vector = np.zeros(length)
    vector[places] = values
    return vector


def lengths_by(values: Array, labels: Array) -> Array:
    largest = abs(values).max() or 1.0  # The squares themselves might leave a float's range.
    return (np.sqrt(np.bincount(labels, (values / largest) ** 2)) * largest)[labels]


def ranked(values: Array, rank: int) -> Any:
    return np.partition(values, -rank - 1)[-rank - 1]


def exp(values: Array) -> Array:
    return np.exp(np.minimum(values, LARGEST_EXPONENT))


class InverseRoot(Factor):
    """NumPy has no triangular solver. So this keeps an R such that R'R is the inverse."""

    matrix: Array

    def __init__(self, matrix: Array) -> None:
        self.matrix, self.members, self.rows = matrix, [], np.zeros(matrix.shape)

    def clear(self) -> None:
        self.members = []

    def reset(self, members: list[int], lifts: Sequence[float]) -> None:
        self.members = []
        if not members:
            return
        places = np.array(members)
        square = self.matrix.take(places, 0).take(places, 1)
        square.flat[:: len(members) + 1] += lifts
        try:
            lower = np.linalg.cholesky(square)
        except np.linalg.LinAlgError:
            lower = np.zeros_like(square)
        if (lower.diagonal() ** 2 > SMALLEST_PIVOT * square.diagonal()).all():
            self.members, self.rows[: len(members)] = members.copy(), 0.0
            self.rows[: len(members), places] = _inverted(lower)
        else:
            for j, lift in zip(members, lifts, strict=True):
                self.add(j, lift)

    def remove(self, j: int) -> None:
        """A reflection gathers the member's column into the last row, which is then dropped."""
        rows = self.rows[: len(self.members)]
        normal = rows[:, j].copy()
        normal[-1] += math.copysign(math.sqrt(normal.dot(normal)), normal[-1])
        rows -= (2 / normal.dot(normal) * normal)[:, None] * normal.dot(rows)
        rows[:, j] = 0.0
        self.members.remove(j)

    def solve(self, values: Any) -> Array:
        rows = self.rows[: len(self.members)]
        return rows.dot(values).dot(rows)

    def inverse_trace(self) -> float:
        return float(np.square(self.rows[: len(self.members)]).sum())

    def _reduced(self, values: Any) -> Array:
        return self.rows[: len(self.members)].dot(values)

    def _square(self, row: Array) -> float:
        return float(row.dot(row))

    def _append(self, j: int, row: Array, pivot: float) -> None:
        self.rows[len(row)] = row.dot(self.rows[: len(row)]) / -pivot
        self.rows[len(row), j] = 1 / pivot


factor_of = InverseRoot


def _inverted(lower: Array) -> Array:
    """By halves, since `inv` cannot see that half of a triangle is zeros."""
    if len(lower) <= 32:
        return np.linalg.inv(lower.T).T
    half, inverse = len(lower) // 2, np.zeros_like(lower)
    top = inverse[:half, :half] = _inverted(lower[:half, :half])
    bottom = inverse[half:, half:] = _inverted(lower[half:, half:])
    inverse[half:, :half] = -bottom @ (lower[half:, :half] @ top)
    return inverse
