"""Solve with some rows and columns of a symmetric matrix, while the choice of them changes."""

import math
from collections.abc import Sequence

from pycore.linalg.entrywise import Array, Grid, placed
from pycore.linalg.forms import kernel
from pycore.linalg.triangle import Triangle
from pycore.linalg.vectors import dot

# A squared pivot this small, relative to its diagonal entry, is mostly rounding.
SMALLEST_PIVOT = 1e-14


class Factor:
    """Vectors go in and come out at full length, with zeros in the places that are not members."""

    def __init__(self, matrix: Grid) -> None:
        self.matrix = matrix
        self.clear()

    def clear(self) -> None:
        self.members: list[int] = []
        self.triangle = Triangle()

    def reset(self, members: list[int], lifts: Sequence[float]) -> None:
        """Take these members, each with its lift added to its diagonal entry."""
        self.clear()
        self.members, triangle = members.copy(), self.triangle
        for j, lift in zip(members, lifts, strict=True):
            column = self.matrix[j]
            row: list[float] = []
            for k, earlier, pivot in zip(members, triangle.rows, triangle.diagonal, strict=False):
                row.append((column[k] - dot(earlier, row)) / pivot)
            triangle.append(row, _pivot(column[j] + lift - dot(row, row), column[j] + lift))

    def add(self, j: int, lift: float, least: float = 0.0) -> bool:
        """False, with no change, if the others leave at most that share of its diagonal entry.

        Otherwise a dependent member gets a tiny pivot, so that a solve goes far along the flat
        direction instead of dividing by zero.
        """
        row, own = self._reduced(column := self.matrix[j]), float(column[j])
        left = own + lift - self._square(row)
        if least and left <= least * own:
            return False
        self._append(j, row, _pivot(left, own + lift))
        self.members.append(j)
        return True

    def remove(self, j: int) -> None:
        self.triangle.remove(self.members.index(j))
        self.members.remove(j)

    def solve(self, values: Sequence[float]) -> Array:
        found = self.triangle.solve(map(list(values).__getitem__, self.members))
        return placed(Array(found), self.members, len(values))

    def inverse_trace(self) -> float:
        return math.fsum(dot(column, column) for column in self.triangle.inverse())

    def _reduced(self, values: Sequence[float]) -> list[float]:
        return self.triangle.forward(map(values.__getitem__, self.members))

    def _square(self, row: list[float]) -> float:
        return dot(row, row)

    def _append(self, j: int, row: list[float], pivot: float) -> None:
        self.triangle.append(row, pivot)


def _pivot(left: float, whole: float) -> float:
    """A negative remainder measures the rounding, and a smaller pivot would magnify that."""
    is_sound = left > SMALLEST_PIVOT * whole > 0
    return math.sqrt(left if is_sound else max(-left, SMALLEST_PIVOT * whole, 1e-300))


@kernel
def factor_of(matrix: Grid, /) -> Factor:
    """With no members yet."""
    return Factor(matrix)
