"""Whole-matrix operations, in their pure form. `arrays` has the same ones for NumPy.

Columns stay in the form in which they came. One number for each column comes back as a list.
"""

import math
from collections.abc import Sequence
from itertools import compress, count, repeat
from operator import mul
from typing import cast

from pycore.linalg.forms import kernel
from pycore.linalg.triangle import Triangle
from pycore.linalg.vectors import (
    Column,
    Columns,
    Matrix,
    Vector,
    add_scaled,
    dot,
    norm,
    scaled,
    transpose,
)


@kernel
def like(model: Columns, columns: Columns, /) -> Columns:
    """The columns, in the form of the model."""
    return columns


@kernel
def triangle_like(model: Columns, /) -> Triangle:
    return Triangle()


@kernel
def take(columns: Columns, chosen: Sequence[int], /) -> Columns:
    return [columns[j] for j in chosen]


@kernel
def take_rows(columns: Columns, rows: Sequence[int], /) -> Columns:
    if isinstance(rows, range):
        return [column[rows.start : rows.stop : rows.step] for column in columns]
    return [[column[i] for i in rows] for column in columns]


@kernel
def abreast(first: Columns, /, *others: Columns) -> Columns:
    """The columns of each in turn."""
    return [column for part in (first, *others) for column in part]


@kernel
def stacked(top: Columns, /, *others: Columns) -> Columns:
    """The rows of each in turn."""
    return [[v for part in parts for v in part] for parts in zip(top, *others, strict=True)]


@kernel
def transposed(columns: Columns, /) -> Columns:
    return transpose(columns)


@kernel
def products(columns: Columns, vector: Column, /) -> Vector:
    """The dot product of the vector with each column."""
    return list(map(dot, columns, repeat(vector)))


@kernel
def unit_products(units: Columns, vector: Column, /) -> Column:
    """`products` for columns of length 1, in their form.

    By the law of cosines these follow from distances, which Python finds several times faster.
    """
    size, dist = norm(vector), math.dist
    if not size:
        return [0.0] * len(units)
    tip, half = tuple([value / size for value in vector]), size / 2
    return [size - half * (gap := dist(unit, tip)) * gap for unit in units]


@kernel
def reaching(
    starts: Column, rates: Column, time: float, bar: float, /
) -> list[tuple[int, float, float]]:
    """The place, start and rate of each value whose size is at least the bar after that time."""
    lines = zip(count(), starts, rates)
    return [(j, start, rate) for j, start, rate in lines if abs(start - time * rate) >= bar]


@kernel
def combine(columns: Columns, weights: Column, length: int, /) -> Vector:
    """The weighted sum of columns of the given length. A zero weight costs nothing."""
    used, factors = list(compress(columns, weights)), list(filter(None, weights))
    if len(used) < 2:
        return scaled(used[0], factors[0]) if used else [0.0] * length
    return list(map(dot, zip(*used, strict=True), repeat(factors)))


@kernel
def norms(columns: Columns, /) -> Vector:
    return [norm(column) for column in columns]


@kernel
def length_of(column: Column, /) -> float:
    return norm(column)


@kernel
def rescaled(columns: Columns, factors: Vector, /) -> Columns:
    """Each column times its own factor."""
    return [scaled(column, factor) for column, factor in zip(columns, factors, strict=True)]


@kernel
def means_of(columns: Columns, shares: Column | None, /) -> tuple[Vector, Vector]:
    """Each mean in two parts, since beside a large offset one float would lose digits that matter.

    `shares` are the rows' weights, adding up to 1.
    """

    def mean(values: Column) -> float:
        return math.fsum(map(mul, values, shares)) if shares else math.fsum(values) / len(values)

    means = [mean(column) for column in columns]
    return means, [mean([v - m for v in column]) for column, m in zip(columns, means, strict=True)]


@kernel
def centered(columns: Columns, means: Vector, remainders: Vector, /) -> Columns:
    return [
        [value - mean - remainder for value in column]
        for column, mean, remainder in zip(columns, means, remainders, strict=True)
    ]


@kernel
def reflected(columns: Columns, row: int, normal: Vector, /) -> tuple[Vector, Columns]:
    """Swap that row to the top, and reflect in a mirror: the new top row, and the rows below it."""
    top, below = [], []
    for column in columns:
        swapped = list(column)
        swapped[0], swapped[row] = swapped[row], swapped[0]
        image = add_scaled(swapped, -2 * dot(normal, swapped), normal)
        top.append(image.pop(0))
        below.append(image)
    return top, below


@kernel
def rotate(columns: Columns, first: int, turns: list[tuple[float, float]], /) -> None:
    """In place, turn each column with the next by a cosine and sine, starting from the first."""
    vectors = cast(Matrix, columns)
    for k, (cos, sin) in enumerate(turns, first):
        pairs = list(zip(vectors[k], vectors[k + 1], strict=True))
        vectors[k] = [cos * a + sin * b for a, b in pairs]
        vectors[k + 1] = [cos * b - sin * a for a, b in pairs]
