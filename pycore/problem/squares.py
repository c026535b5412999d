"""Least squares, which needs only a summary of the rows and has exact methods of its own."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pycore.errors import InputError
from pycore.families.gaussian import Gaussian
from pycore.linalg.bidiagonal import RidgeForm, ridge_form
from pycore.linalg.entrywise import Array, Grid, array_like
from pycore.linalg.forms import listed_columns
from pycore.linalg.kernels import combine, length_of, like, norms, rescaled, stacked, take
from pycore.linalg.row_span import wide_ridge_form
from pycore.linalg.singular import Directions, singular_directions
from pycore.linalg.vectors import Column, Columns, Matrix, Vector, norm, scaled, times
from pycore.problem.problem import Design, Legend, Problem, Solution
from pycore.problem.scaling import Means, Scaling
from pycore.problem.summary import Summary
from pycore.work import Steps, finish


class Compressed(Gaussian):
    """|y - scores|^2 / 2, on rows that already carry their weights."""

    def __init__(self, y: Array) -> None:
        self.y = y

    def loss(self, scores: Array) -> float:
        distance = length_of(self.y - scores)
        return distance * distance / 2

    def residuals(self, scores: Array) -> Array:
        return self.y - scores

    def hessian_roots(self, blocks: list[Grid], scores: Array) -> Iterator[Grid]:
        yield blocks[0]


class Reduced(NamedTuple):
    columns: Columns
    noise: Vector
    axes: Matrix | None  # orthonormal: the features' weights for each column, if they differ

    def expanded(self, weights: Vector) -> Vector:
        return combine(self.axes, weights, len(self.axes[0])) if self.axes else weights


@dataclass(frozen=True, eq=False, kw_only=True)
class LeastSquares(Problem):
    """Centring has dealt with the intercept, so there is no level among the weights."""

    center: Means  # of y
    rows: tuple[Columns, Vector] | None = None  # as given, if few and unweighted

    @staticmethod
    def of(
        summary: Summary,
        standardize: bool,
        intercept: bool,
        legend: Legend,
        rows: tuple[Columns, Vector] | None,
    ) -> "LeastSquares":
        """From a summary of the features with the target as one more column."""
        root, columns = math.sqrt(summary.mass), summary.columns
        *spreads, spread = scaled(norms(columns), 1 / root)
        (*rounded, mean), (*remainders, rest) = summary.means
        scaling = Scaling.of(Means(rounded, remainders), spreads, standardize, intercept)
        of_y = Scaling.of(Means([mean], [rest]), [spread], False, intercept)
        _check_range(scaling.sds, of_y.sds[0])
        if not intercept:  # The means, which centring took out, go back in as one more row.
            columns = stacked(columns, like(columns, [[root * m] for m in summary.means.rounded]))
        columns = rescaled(columns, scaled(scaling.factors + of_y.factors, 1 / root))
        loss = Compressed(array_like(columns, columns[-1]))
        sizes = summary.n, summary.mass
        return LeastSquares(
            *sizes, scaling, columns[:-1], loss, intercept, legend, center=of_y.centers, rows=rows
        )

    @cached_property
    def target(self) -> Vector:
        return self.likelihood.y.tolist()

    def aimed_at(self, target: Column) -> "LeastSquares":
        return replace(self, likelihood=Compressed(array_like(self.table, target)), rows=None)

    @cached_property
    def origin(self) -> Solution:
        return Solution(array_like(self.table, [0.0] * self.width))

    @cached_property
    def target_sd(self) -> float:
        return length_of(self.likelihood.y)

    @cached_property
    def curvature(self) -> float:
        return 1.0

    @cached_property
    def short_columns(self) -> Columns:
        return self.table

    def hessian_root(self, scores: Array, design: Design) -> Steps[Columns]:
        yield
        return design.blocks[0]

    def levels(self, solution: Solution) -> Vector:
        return self.center.rounded

    def wide_form(self) -> Steps[RidgeForm | None]:
        """In the span of the rows, if they are the fewer and that can be trusted."""
        if "wide" not in self._made:
            is_wide = self.n < self.width and self.mixable
            self._made["wide"] = (
                (yield from wide_ridge_form(self.table, self.target)) if is_wide else None
            )
        found: RidgeForm | None = self._made["wide"]
        return found

    def ridge_form(self) -> Steps[RidgeForm]:
        """One factorization that serves every ridge penalty."""
        found: RidgeForm | None = self._made.get("ridge") or (yield from self.wide_form())
        if not found:
            qr = yield from self.qr()
            found = self._made["ridge"] = yield from ridge_form(qr.columns, qr.target)
        return found

    @cached_property
    def singular_values(self) -> Vector:
        """Of the scaled columns over sqrt(n), without the zeros."""
        return finish(self.ridge_form()).singular_values()

    @cached_property
    def reduced(self) -> Reduced:
        """The rounding by which a huge column differs from its copy can outweigh all the small
        ones. So among such unequal columns, the dependent ones are first merged exactly."""
        noise = self.scaling.noise(self.n)
        if self.mixable or (qr := finish(self.qr())).rank == self.width:
            return Reduced(self.table, noise, None)
        space, pivots = qr.row_space(), take(self.table, qr.pivots)
        axes = listed_columns(space.vectors)
        columns = [combine(pivots, mix, len(self.target)) for mix in map(qr.recipe_of, axes)]
        return Reduced(like(self.table, columns), [norm(times(a, noise)) for a in axes], axes)

    @cached_property
    def directions(self) -> Directions:
        """Of the reduced columns. NumPy's method would lose small ones among large ones."""
        columns, noise, _ = self.reduced
        return singular_directions(columns if self.mixable else listed_columns(columns), noise)

    def check_squarable(self) -> None:
        if (sd := self.target_sd) and not 1e-150 < sd < 1e150:
            raise InputError(
                f"y has a standard deviation of {sd:.0e}, so a float cannot hold its squared "
                "errors: use other units."
            )


def least_squares(problem: Problem, methods: str) -> LeastSquares:
    """For the methods that no other family has."""
    if not isinstance(problem, LeastSquares):
        raise InputError(
            f"{methods} rest on least squares, so they are for the gaussian family only. The "
            "elastic net and the group and concave penalties take every family."
        )
    return problem


def _check_range(sds: Vector, target_sd: float) -> None:
    for sd in (min(filter(None, sds), default=0.0), max(sds)):
        if sd and target_sd and not 1e-305 < target_sd / sd < 1e305:
            raise InputError(
                f"Column {sds.index(sd)} (counting from 0) and y differ so much in size that a "
                "float cannot hold the coefficient: use other units."
            )
