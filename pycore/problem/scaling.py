"""Centring and scaling, accurate whatever the units and offsets."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from pycore.inputs.features import as_columns, read_features
from pycore.inputs.values import Rows, check_width
from pycore.linalg.entrywise import grid_of
from pycore.linalg.forms import listed_columns
from pycore.linalg.kernels import (
    centered,
    means_of,
    norms,
    rescaled,
    transposed,
)
from pycore.linalg.vectors import (
    EPSILON,
    Columns,
    Matrix,
    Vector,
    times,
)
from pycore.work import finish

if TYPE_CHECKING:
    from pycore.inputs.frames import Coding


class Means(NamedTuple):
    """Each mean in two parts. Beside a large offset, one float would lose digits that matter."""

    rounded: Vector
    remainders: Vector

    def minus(self, other: "Means") -> Vector:
        return [(a - b) + (c - d) for a, c, b, d in zip(*self, *other, strict=True)]


@dataclass(frozen=True)
class Scaling:
    """How the columns were centred and scaled. A constant column has sd 0, and becomes zeros."""

    centers: Means  # zeros, if there is no intercept
    sds: Vector
    factors: Vector  # what each centred column is multiplied by
    sizes: Vector  # the root mean square of each column after that
    coding: "Coding | None" = None  # for `transform`

    @staticmethod
    def of(means: Means, spreads: Vector, standardize: bool, intercept: bool) -> "Scaling":
        """A spread that is only the rounding of the column's values counts as none."""
        pairs = zip(spreads, means.rounded, strict=True)
        sds = spreads = [sd if sd > EPSILON * abs(mean) else 0.0 for sd, mean in pairs]
        if not intercept:  # A constant column is then of use, and is measured by its own value.
            spreads = list(map(math.hypot, sds, means.rounded))
            sds = [sd or spread for sd, spread in zip(sds, spreads, strict=True)]
            means = Means([0.0] * len(sds), [0.0] * len(sds))
        factors = [0.0 if not sd else 1 / sd if standardize else 1.0 for sd in sds]
        return Scaling(means, sds, factors, times(spreads, factors))

    @property
    def means(self) -> Vector:
        return self.centers.rounded

    def noise(self, n: int) -> Vector:
        """The rounding in each scaled column: from storing its values, and from arithmetic."""
        arithmetic = 8 * math.sqrt(n + len(self.sds))
        return [
            EPSILON * (2 * abs(mean) * factor + arithmetic * size)
            for mean, size, factor in zip(self.means, self.sizes, self.factors, strict=True)
        ]

    def rescaled(self, scales: Vector) -> "Scaling":
        return replace(self, factors=times(self.factors, scales), sizes=times(self.sizes, scales))

    def center(self, X: Rows, coding: "Coding | None") -> Columns:
        """The centred columns of any rows. A data frame is matched by name."""
        columns = as_columns(X, coding)
        check_width(columns, len(self.sds))
        return centered(columns, *self.centers)

    def scale_columns(self, columns: Columns) -> Columns:
        return rescaled(centered(columns, *self.centers), self.factors)

    def transform(self, X: Rows) -> Matrix:
        """Rows on this scale."""
        return listed_columns(transposed(rescaled(self.center(X, self.coding), self.factors)))


def scaling_of(
    columns: Columns, standardize: bool = True, intercept: bool = True, shares: Vector | None = None
) -> Scaling:
    """`shares` are the rows' weights, adding up to 1."""
    means = Means(*means_of(columns, shares))
    deviations = centered(columns, *means)
    if shares:
        spreads = norms(grid_of(deviations) * list(map(math.sqrt, shares)))
    else:
        spreads = [length / math.sqrt(len(columns[0])) for length in norms(deviations)]
    return Scaling.of(means, spreads, standardize, intercept)


def scaler(X: Rows) -> Scaling:
    """The means and standard deviations of these rows, to apply to these rows or to others."""
    columns, coding = finish(read_features(X))
    return replace(scaling_of(columns), coding=coding)


def standardize(X: Rows) -> Matrix:
    """The rows, with every column at mean 0 and standard deviation 1 (ddof 0)."""
    columns = as_columns(X)
    return listed_columns(transposed(scaling_of(columns).scale_columns(columns)))
