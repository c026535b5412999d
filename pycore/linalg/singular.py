"""The singular value decomposition Z = U D V', by one-sided Jacobi rotations.

Turning pairs of rows until all are at right angles leaves D V'. A rotation never mixes one column
with another, so columns of very different sizes each keep their digits.
"""

import math
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from pycore.linalg.basis import orthonormal_span
from pycore.linalg.forms import kernel
from pycore.linalg.kernels import combine, products
from pycore.linalg.qr import pivoted_qr
from pycore.linalg.vectors import EPSILON, Columns, Matrix, Vector, dot, norm, scaled, transpose
from pycore.work import finish

MAX_SWEEPS = 60  # Convergence is quadratic, and takes fewer than ten in practice.
MIXABLE = 300


def is_mixable(sizes: Iterable[float]) -> bool:
    """Whether a method can rotate columns of these sizes together, and not lose the small ones."""
    real = list(filter(None, sizes))
    return not real or max(real) <= MIXABLE * min(real)


class Directions(NamedTuple):
    values: Vector  # descending
    axes: Matrix  # the columns of V


@kernel
def singular_directions(columns: Columns, noise: Vector, /) -> Directions:
    """Without those that are only rounding, of which each column has its own `noise`."""
    qr = finish(pivoted_qr(columns, [0.0] * len(columns[0]), noise))
    rows = transpose(qr.columns)
    if len(columns) < 2 * qr.rank or not is_mixable(map(norm, columns)):
        return _jacobi(rows)
    # Wide rows are quicker to turn once they are written in a basis for their own span.
    span = orthonormal_span(rows) if rows else []
    values, axes = _jacobi([products(span, row) for row in rows])
    return Directions(values, [combine(span, axis, len(columns)) for axis in axes])


def _jacobi(independent: Matrix) -> Directions:
    if not independent:
        return Directions([], [])
    width, size = len(independent[0]), max(map(norm, independent))
    rows = [scaled(row, 1 / size) for row in independent]
    lengths = [norm(row) for row in rows]
    for _ in range(MAX_SWEEPS):
        settled = True
        for i, j in combinations(range(len(rows)), 2):
            a, b, overlap = lengths[i], lengths[j], dot(rows[i], rows[j])
            if abs(overlap) <= EPSILON * math.sqrt(width) * a * b:
                continue
            # The smaller of the two angles that make the rows' dot product zero.
            ratio = (b - a) * (b + a) / (2 * overlap)
            tangent = math.copysign(1.0, ratio) / (abs(ratio) + math.hypot(1.0, ratio))
            cos = 1 / math.hypot(1.0, tangent)
            _turn(rows, i, j, cos, cos * tangent)
            lengths[i], lengths[j], settled = norm(rows[i]), norm(rows[j]), False
        if settled:
            break
    order = sorted((i for i, length in enumerate(lengths) if length), key=lambda i: -lengths[i])
    return Directions(
        [size * lengths[i] for i in order],
        [scaled(rows[i], 1 / lengths[i]) for i in order],
    )


def _turn(rows: Matrix, i: int, j: int, cos: float, sin: float) -> None:
    first, second = rows[i], rows[j]
    rows[i] = [cos * a - sin * b for a, b in zip(first, second, strict=True)]
    rows[j] = [sin * a + cos * b for a, b in zip(first, second, strict=True)]
