"""As `linalg.kernels`."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from pycore.linalg.vectors import Vector

Array: TypeAlias = Any


def read(rows: Any) -> Array | None:
    """None unless all is plainly well, so that the pure reader can say what is wrong and where."""
    try:
        table = np.asarray(rows)
    except (TypeError, ValueError):
        return None
    if table.ndim != 2 or table.dtype.kind not in "biuf" or hasattr(rows, "_mask"):
        return None
    columns = np.array(table.T, float, order="C")
    limit = 1e307 / len(table)
    return columns if -limit < columns.min() and columns.max() < limit else None


def like(model: Array, columns: Any) -> Array:
    return np.asarray(columns, float) if len(columns) else np.empty((0, 0))


def take(columns: Array, chosen: Sequence[int]) -> Array:
    return columns[list(chosen)]


def take_rows(columns: Array, rows: Sequence[int]) -> Array:
    if isinstance(rows, range):
        return columns[:, rows.start : rows.stop : rows.step]
    return columns.take(rows, axis=1)


def abreast(*parts: Any) -> Array:
    return np.concatenate([part for part in parts if len(part)] or parts[:1])


def stacked(*parts: Array) -> Array:
    return np.concatenate(parts, axis=1)


def transposed(columns: Array) -> Array:
    return np.ascontiguousarray(columns.T)


def products(columns: Array, vector: Any) -> Vector:
    found: Vector = columns.dot(vector).tolist() if len(columns) else []
    return found


def unit_products(units: Array, vector: Any) -> Array:
    return units.dot(vector) if len(units) else np.empty(0)


def reaching(starts: Array, rates: Array, time: float, bar: float) -> list[Any]:
    near = (abs(starts - time * rates) >= bar).nonzero()[0]
    return list(zip(near.tolist(), starts[near].tolist(), rates[near].tolist(), strict=True))


def combine(columns: Array, weights: Any, length: int) -> Vector:
    found: Vector = (np.asarray(weights) @ columns).tolist() if len(columns) else [0.0] * length
    return found


def norms(columns: Array) -> Vector:
    with np.errstate(over="ignore"):
        lengths = np.sqrt(np.einsum("ij,ij->i", columns, columns))
    for j in np.flatnonzero((lengths < 1e-140) | (lengths > 1e140)):  # The squares left the range.
        largest = np.abs(columns[j]).max(initial=0.0)
        lengths[j] = largest and largest * np.linalg.norm(columns[j] / largest)
    found: Vector = lengths.tolist()
    return found


def length_of(column: Array) -> float:
    square = float(np.einsum("i,i", column, column))  # Unlike `dot`, it overflows in silence.
    return math.sqrt(square) if 1e-280 < square < 1e280 else norms(column[None])[0]


def rescaled(columns: Array, factors: Vector) -> Array:
    return columns * np.array(factors)[:, None]


def means_of(columns: Array, shares: Any) -> tuple[Vector, Vector]:
    height = columns.shape[1]
    shares = np.full(height, 1 / height) if shares is None else np.asarray(shares)
    means = columns.dot(shares)
    return means.tolist(), (columns - means[:, None]).dot(shares).tolist()


def centered(columns: Array, means: Vector, remainders: Vector) -> Array:
    deviations = columns - np.array(means)[:, None]
    deviations -= np.array(remainders)[:, None]
    return deviations


def reflected(columns: Array, row: int, normal: Vector) -> tuple[Vector, Array]:
    image, mirror = columns.copy(), np.array(normal)
    image[:, 0], image[:, row] = columns[:, row], columns[:, 0]
    image -= np.outer(2 * image.dot(mirror), mirror)
    return image[:, 0].tolist(), image[:, 1:]


def rotate(columns: Array, first: int, turns: list[tuple[float, float]]) -> None:
    for k, (cos, sin) in enumerate(turns, first):
        columns[k : k + 2] = np.array([[cos, sin], [-sin, cos]]).dot(columns[k : k + 2])
