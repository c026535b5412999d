"""All that a sum of squares needs to know about some rows, in space that does not grow with them.

Summaries merge, so cross-validation reads each row once, however many folds there are. Merging
only ever adds: taking a fold's share out of a total would leave its rounding behind.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pycore.families.likelihood import BLOCK_ROWS
from pycore.linalg.compress import compress
from pycore.linalg.entrywise import grid_of
from pycore.linalg.kernels import (
    abreast,
    centered,
    combine,
    like,
    means_of,
    stacked,
    take_rows,
)
from pycore.linalg.vectors import (
    Columns,
    Vector,
    add_scaled,
    scaled,
    transpose,
)
from pycore.problem.scaling import Means
from pycore.work import Steps


@dataclass(frozen=True)
class Summary:
    n: int
    mass: float  # the rows' total weight
    means: Means
    columns: Columns  # with the same weighted dot products as the centred columns


def summarize(columns: Columns, y: Vector, weights: Vector | None = None) -> Steps[Summary]:
    """With y as a last column. A block of rows at a time, so the data is never copied whole."""
    blocks = []
    for start in range(0, len(y), BLOCK_ROWS):
        stop = min(start + BLOCK_ROWS, len(y))
        block = abreast(take_rows(columns, range(start, stop)), [y[start:stop]])
        blocks.append((yield from _summarize_block(block, weights and weights[start:stop])))
    return (yield from merge(blocks))


def _summarize_block(columns: Columns, weights: Vector | None) -> Steps[Summary]:
    n = len(columns[0])
    mass = math.fsum(weights) if weights else n
    means = Means(*means_of(columns, weights and [weight / mass for weight in weights]))
    yield
    deviations = centered(columns, *means)
    if weights:
        deviations = grid_of(deviations) * list(map(math.sqrt, weights))
    return Summary(n, mass, means, (yield from compress(deviations)))


def merge(parts: Sequence[Summary]) -> Steps[Summary]:
    """Stack the parts, each with one more row for how far its mean lies from the common one."""
    first = parts[0]
    if len(parts) == 1:
        return first
    mass, width = sum(part.mass for part in parts), len(first.columns)
    shares = [part.mass / mass for part in parts]

    def mean_from(origin: Means) -> Vector:
        return combine([part.means.minus(origin) for part in parts], shares, width)

    rounded = add_scaled(first.means.rounded, 1.0, mean_from(first.means))
    means = Means(rounded, mean_from(Means(rounded, [0.0] * width)))
    between = transpose(scaled(part.means.minus(means), math.sqrt(part.mass)) for part in parts)
    rows = stacked(*(part.columns for part in parts), like(first.columns, between))
    return Summary(sum(part.n for part in parts), mass, means, (yield from compress(rows)))
