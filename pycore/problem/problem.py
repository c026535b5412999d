"""The data as the solvers see it: centred, scaled, and with a loss to minimize.

A solver works on one flat vector of weights. For each score of a row that lists a weight for each
feature and then, if there is an intercept to find, one for a column of ones: its *level*.
A weight's *correlation* is minus the gradient of the loss: its column's dot product with the
residuals. As in least angle regression, it is not scaled to lie between -1 and 1.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from pycore.errors import InputError
from pycore.families import Family
from pycore.families.likelihood import BLOCK_ROWS, Likelihood
from pycore.linalg.compress import compress
from pycore.linalg.entrywise import Array, Grid, array_like, blend, grid_of, joined, sqrt
from pycore.linalg.kernels import rescaled, stacked, take, take_rows
from pycore.linalg.qr import QR, pivoted_qr
from pycore.linalg.singular import is_mixable
from pycore.linalg.vectors import Column, Columns, Matrix, Vector
from pycore.problem.scaling import Scaling
from pycore.work import Steps, finish

if TYPE_CHECKING:
    from pycore.inputs.frames import Coding


class Separation(NamedTuple):
    """The loss falls for ever as the weights of these features grow."""

    features: list[int]
    is_complete: bool  # whether every row gains by it


class Solution(NamedTuple):
    weights: Column
    settled: bool = True  # False if the solver could not vouch for them
    separation: Separation | None = None
    intercept: float | None = None  # if known more exactly than the weights can give it
    inner: "Solution | None" = None  # in the solver's own terms, to set out from again


class Legend(NamedTuple):
    """What a fit must remember of its rows, beyond the loss."""

    family: Family
    classes: list[Any] | None
    coding: "Coding | None"
    countable: bool  # whether the weights are whole, so that their sum is a number of observations
    has_offset: bool
    is_wide: bool  # whether there are no more distinct rows than features

    @property
    def names(self) -> list[str] | None:
        return self.coding.names if self.coding else None


class Design:
    """The columns of some of the weights, in a block for each score of a row."""

    def __init__(self, blocks: list[Grid], offset: Array | None) -> None:
        self.blocks, self.offset = blocks, offset
        self.bounds = list(pairwise(accumulate(map(len, blocks), initial=0)))
        self.height = len(next(block for block in blocks if len(block))[0])

    def moves(self, weights: Array) -> Array:
        """What the weights add to the scores."""
        if len(self.blocks) == 1:
            return blend(weights, self.blocks[0])
        parts = (
            blend(weights[a:b], block) if a < b else array_like(weights, [0.0] * self.height)
            for (a, b), block in zip(self.bounds, self.blocks, strict=True)
        )
        return joined(*parts)

    def scores(self, weights: Array) -> Array:
        return self.moves(weights) if self.offset is None else self.moves(weights) + self.offset

    def correlations(self, residuals: Array) -> Array:
        if len(self.blocks) == 1:
            return self.blocks[0] @ residuals
        n = self.height
        return joined(*(own @ residuals[k * n : (k + 1) * n] for k, own in enumerate(self.blocks)))


@dataclass(frozen=True, eq=False)
class Problem:
    n: int
    mass: float  # the rows' total weight
    scaling: Scaling
    table: Columns  # the features, and then the column of ones if there is one
    likelihood: Likelihood
    has_intercept: bool
    legend: Legend
    offset: Array | None = None
    _made: dict[str, Any] = field(default_factory=dict, init=False)

    @property
    def width(self) -> int:
        return len(self.scaling.sds)

    @property
    def columns(self) -> Columns:
        return self.table[: self.width]

    def per_weight(self, for_features: Iterable[Any], for_level: Any) -> Array:
        each = [*for_features, for_level][: len(self.table)]
        return array_like(self.table, each * self.likelihood.scores_per_row)

    def places(self, features: Sequence[int]) -> list[int]:
        """Where the weights of these features are, with the levels."""
        stride = len(self.table)
        own = [*sorted(features), *range(self.width, stride)]
        return [k * stride + j for k in range(self.likelihood.scores_per_row) for j in own]

    def by_score(self, values: Vector) -> Matrix:
        """One number for each weight, in a list for each score of a row."""
        stride = len(self.table)
        return [values[start : start + stride] for start in range(0, len(values), stride)]

    @cached_property
    def sizes(self) -> Array:
        """The root mean square of each weight's column."""
        return self.per_weight(self.scaling.sizes, 1.0)

    @cached_property
    def units(self) -> Array:
        """What turns each weight into the units of the data."""
        return self.per_weight(self.scaling.factors, 1.0)

    @cached_property
    def origin(self) -> Solution:
        """No feature is used, and with no offset the levels are the best that there are."""
        levels = self.likelihood.null_scores()
        shift = 0.0 if self.offset is None else self.likelihood.shares @ self.offset
        last = levels[-1] if len(levels) > 1 else shift  # Only differences between classes count.
        each = ([*[0.0] * self.width, level - last][: len(self.table)] for level in levels)
        return Solution(array_like(self.table, [weight for own in each for weight in own]))

    @cached_property
    def target_sd(self) -> float:
        """The root mean square of what a fit with no feature misses."""
        misses, shares = self.likelihood.residuals(self.scores(self.origin)), self.likelihood.shares
        scaled = misses / joined(*[sqrt(shares)] * self.likelihood.scores_per_row)
        return math.sqrt(scaled @ scaled)

    @cached_property
    def curvature(self) -> float:
        """Of the loss there, along a standardized column."""
        total = self.likelihood.curvatures(self.scores(self.origin)).sum()
        return float(total) / self.likelihood.scores_per_row

    def design(self, places: list[int]) -> Design:
        """The places must be in ascending order."""
        stride, blocks = len(self.table), []
        for start in range(0, len(self.sizes), stride):
            own = places[bisect_left(places, start) : bisect_left(places, start + stride)]
            features = [place - start for place in own] if start else own
            blocks.append(grid_of(self.table if len(own) == stride else take(self.table, features)))
        return Design(blocks, self.offset)

    @cached_property
    def whole(self) -> Design:
        return Design([grid_of(self.table)] * self.likelihood.scores_per_row, self.offset)

    def weights(self, solution: Solution) -> Array:
        return array_like(self.table, solution.weights)

    def scores(self, solution: Solution) -> Array:
        return self.whole.scores(self.weights(solution))

    def loss(self, solution: Solution) -> float:
        return float(self.likelihood.loss(self.scores(solution)))

    def correlations(self, solution: Solution) -> Array:
        return self.whole.correlations(self.likelihood.residuals(self.scores(solution)))

    def levels(self, solution: Solution) -> Vector:
        """The scores of a row at the centre of every column."""
        found: Vector = self.weights(solution)[self.width :: len(self.table)].tolist()
        return found if self.has_intercept else [0.0] * self.likelihood.scores_per_row

    def hessian_root(self, scores: Array, design: Design) -> Steps[Columns]:
        """Short columns whose dot products are the Hessian among the design's weights."""
        return _shortened(self.likelihood.hessian_roots(design.blocks, scores))

    @cached_property
    def short_columns(self) -> Columns:
        """Columns whose dot products are the features' covariances."""
        roots, starts = sqrt(self.likelihood.shares), range(0, self.n, BLOCK_ROWS)
        blocks = (range(start, min(start + BLOCK_ROWS, self.n)) for start in starts)
        parts = (grid_of(take_rows(self.columns, b)) * roots[b.start : b.stop] for b in blocks)
        return finish(_shortened(parts))

    @cached_property
    def target(self) -> Vector:
        """What a factorization of those columns carries along."""
        return [0.0] * len(self.short_columns[0])

    def factorized(self, features: Sequence[int]) -> Steps[QR]:
        columns, noise = take(self.short_columns, features), self.scaling.noise(self.n)
        return pivoted_qr(columns, self.target, [noise[j] for j in features])

    def rank_of(self, features: Sequence[int]) -> int:
        return finish(self.factorized(features)).rank if features else 0

    def qr(self) -> Steps[QR]:
        if "qr" not in self._made:
            self._made["qr"] = yield from self.factorized(range(self.width))
        found: QR = self._made["qr"]
        return found

    @cached_property
    def mixable(self) -> bool:
        return is_mixable(self.scaling.sizes)

    def check_sizes(self) -> None:
        """For the methods that multiply one column by another."""
        for j, size in enumerate(self.scaling.sizes):
            if size and not 1e-70 < size < 1e70:
                raise InputError(
                    f"Column {j} (counting from 0) has a spread of {size:.0e}, which is too "
                    "extreme to use as it is: standardize, or use other units."
                )

    def rescaled(self, scales: Vector) -> Self:
        """With each feature multiplied. A scale of 0 takes it out of play."""
        table = rescaled(self.table, [*scales, 1.0][: len(self.table)])
        return replace(self, table=table, scaling=self.scaling.rescaled(scales))

    def only(self, features: Iterable[int]) -> Self:
        kept = set(features)
        return self.rescaled([float(j in kept) for j in range(self.width)])


def _shortened(parts: Iterable[Columns]) -> Steps[Columns]:
    short = []
    for part in parts:
        short.append((yield from compress(part)))
    return (yield from compress(stacked(*short))) if len(short) > 1 else short[0]
