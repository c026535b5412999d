"""As the factorizations in `triangle`, `compress`, `bidiagonal`, `row_span` and `singular`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pycore.linalg.arrays.entrywise import gram
from pycore.linalg.arrays.kernels import Array
from pycore.linalg.singular import Directions
from pycore.linalg.triangle import Triangle
from pycore.linalg.vectors import Vector
from pycore.work import Steps

BLOCK = 64


class ArrayTriangle(Triangle):
    """NumPy has no triangular solver. But its general one has nothing to eliminate in an upper
    triangle, so on a small block it is plain substitution at little extra cost."""

    def __init__(self) -> None:
        self.diagonal = []
        self.lower = np.zeros((BLOCK, BLOCK))  # with room to grow

    def append(self, row: Vector, pivot: float) -> None:
        size = len(self.diagonal)
        if size == len(self.lower):
            self.lower = np.pad(self.lower, (0, BLOCK))
        self.lower[size, : size + 1] = [*row, pivot]
        self.diagonal.append(pivot)

    def remove(self, index: int) -> list[tuple[float, float]]:
        size, lower = len(self.diagonal) - 1, self.lower
        lower[index:size] = lower[index + 1 : size + 1]
        rotations = []
        for i in range(index, size):
            left, right = lower[i, i : i + 2].tolist()
            length = math.hypot(left, right)
            cos, sin = left / length, right / length
            pair = lower[i:size, i : i + 2]
            pair[:] = pair.dot([[cos, -sin], [sin, cos]])
            lower[i, i + 1] = 0.0
            rotations.append((cos, sin))
        self.diagonal = lower.diagonal()[:size].tolist()
        return rotations

    def forward(self, values: Iterable[float]) -> Vector:
        x = np.fromiter(values, float)
        for start in range(0, len(x), BLOCK):
            here = slice(start, min(start + BLOCK, len(x)))
            left = x[here] - self.lower[here, :start] @ x[:start] if start else x[here]
            x[here] = np.linalg.solve(self.lower[here, here][::-1, ::-1], left[::-1])[::-1]
        found: Vector = x.tolist()
        return found

    def backward(self, values: Sequence[float]) -> Vector:
        x = np.array(values, float)
        for start in reversed(range(0, len(x), BLOCK)):
            here = slice(start, min(start + BLOCK, len(x)))
            x[here] = np.linalg.solve(self.lower[here, here].T, x[here])
            if start:
                x[:start] -= x[here] @ self.lower[here, :start]
        found: Vector = x.tolist()
        return found


def triangle_like(model: Array) -> Triangle:
    return ArrayTriangle()


def trusted_cholesky(units: Array, trusted: float) -> Steps[tuple[list[Vector], list[int]]]:
    count, overlaps = len(units), gram(units)
    yield
    rows, unexplained = np.zeros((count, count)), np.ones(count)
    idle = overlaps.diagonal() > 0
    pivots: list[int] = []
    while unexplained[pivot := int((unexplained * idle).argmax())] * idle[pivot] > trusted:
        done, length = rows[: len(pivots)], math.sqrt(unexplained[pivot])
        row = rows[len(pivots)] = idle * (overlaps[pivot] - done[:, pivot] @ done) / length
        unexplained -= row * row
        rows[len(pivots), pivot], idle[pivot] = length, False
        pivots.append(pivot)
    return rows[: len(pivots)].T.tolist(), pivots


@dataclass(frozen=True)
class Singular:
    """Z = U diag(values) V'. Ridge shrinks each of these directions by itself."""

    values: Array
    target: Array  # U'y
    directions: Array  # V'

    def ridge(self, alpha: float) -> Array:
        return (self.target / (self.values + alpha / self.values)) @ self.directions

    def singular_values(self) -> Vector:
        found: Vector = self.values.tolist()
        return found


def ridge_form(columns: Array, target: Any) -> Steps[Singular]:
    left, values, right = np.linalg.svd(columns.T, full_matrices=False)
    yield
    real = values > 0
    return Singular(values[real], (np.asarray(target) @ left)[real], right[real])


def wide_ridge_form(columns: Array, target: Any) -> Steps[Singular | None]:
    """From the eigenvectors of Z Z', if each is either plainly there or plainly not."""
    if not 1e-100 < max(columns.max(), -columns.min()) < 1e100:
        return None
    squares, vectors = np.linalg.eigh(columns.T @ columns)
    yield
    real = squares > 1e-6 * squares[-1]
    if np.linalg.norm(columns @ vectors[:, ~real]) > 1e-12 * math.sqrt(squares[-1]):
        return None
    values, left = np.sqrt(squares[real][::-1]), vectors[:, real][:, ::-1]
    return Singular(values, np.asarray(target) @ left, (left / values).T @ columns.T)


def singular_directions(columns: Array, noise: Vector) -> Directions:
    """For columns that are mixable."""
    axes, values, _ = np.linalg.svd(columns, full_matrices=False)
    floors = np.linalg.norm(axes.T * noise, axis=1) + 8 * np.finfo(float).eps * values[0]
    return Directions(values[values > floors].tolist(), axes.T[values > floors].tolist())


def orthonormal_span(vectors: Array) -> Array:
    return np.ascontiguousarray(np.linalg.qr(vectors.T)[0].T)
