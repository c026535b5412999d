"""Ridge's leave-one-out errors from a single fit, and generalized cross-validation (GCV).

Without row i, the error on it is its residual over 1 - its leverage. That is exact so long as
the refit keeps the same scaling and the same lambda = n * alpha.
"""

import math
from functools import cached_property

from pycore.errors import InputError
from pycore.inputs.values import Rows, Values
from pycore.linalg.basis import orthonormal_span
from pycore.linalg.entrywise import Array, array_like, blend, cross, grid_of
from pycore.linalg.kernels import abreast, centered, length_of, like, transposed
from pycore.linalg.vectors import Matrix, Vector, times
from pycore.models.fit import Fit
from pycore.models.grid import as_alphas
from pycore.models.method import elastic_net
from pycore.models.paths import Path, follow
from pycore.problem.sample import Sample
from pycore.tuning.result import CrossValidation
from pycore.tuning.search import search
from pycore.work import Work, finish


class LeaveOneOut(CrossValidation[Fit]):
    """Each row is a fold. What has a number for each alpha and row is made only when asked for."""

    def __init__(self, path: Path[Fit], hat: "_Hat") -> None:
        n, settled = hat.problem.n, [True] * len(path)
        vars(self).update(
            path=path, folds=[*range(n)], fold_sizes=[1.0] * n, settled=settled, notes=[]
        )
        self._hat, summaries = hat, map(hat.summary, path.alphas)
        # `gcv` is (RSS / n) / (1 - mean leverage)^2.
        self.mean, self.se, self.gcv = map(list, zip(*summaries, strict=True))

    @cached_property
    def residuals(self) -> Matrix:
        """For each alpha, each row's error in the fit that leaves it out."""
        return [self._hat.at(alpha)[0].tolist() for alpha in self.alphas]

    @cached_property
    def errors(self) -> Matrix:
        return [times(each, each) for each in self.residuals]

    @cached_property
    def leverages(self) -> Matrix:
        """For each alpha, the diagonal of the hat matrix, with the intercept's share."""
        return [(self._hat.at(alpha)[1] * -1.0 + 1.0).tolist() for alpha in self.alphas]

    @property
    def dfs(self) -> Vector:
        return self.path.dfs

    @property
    def alpha_gcv(self) -> float:
        return self.alphas[self.gcv.index(min(self.gcv))]


def leave_one_out(
    X: Rows,
    y: Values,
    alphas: Values | None = None,
    standardize: bool = True,
    intercept: bool = True,
) -> LeaveOneOut:
    """For ridge at each alpha. An alpha of 0 is least squares, of minimum norm if need be."""
    grid = as_alphas(alphas)
    sample = finish(Sample.read(X, y, standardize=standardize, intercept=intercept))
    if len(sample.y) < 2:
        raise InputError("X has one row, so leaving it out leaves none to train on.")
    hat = _Hat(sample)
    found = LeaveOneOut(finish(follow(elastic_net(hat.problem, 0.0), grid)), hat)
    return found if grid else finish(search(found, hat.extend))


class _Hat:
    """Ridge's hat matrix, at any alpha, from the columns of U in the decomposition U D V'."""

    def __init__(self, sample: Sample) -> None:
        self.problem = problem = sample.squares(finish(sample.summarize()), is_whole=True)
        problem.check_sizes()
        problem.check_squarable()
        n, (values, axes) = problem.n, problem.directions
        columns = problem.scaling.scale_columns(sample.columns)
        # Nearly dependent columns would let rounding tilt U towards the intercept's column.
        ones = like(columns, [[1.0] * n] * problem.has_intercept)
        axes = list(map(problem.reduced.expanded, axes))
        scores = cross(like(columns, axes), transposed(columns)) if axes else []
        units = orthonormal_span(abreast(ones, scores))[len(ones) :] if axes else [[0.0] * n]
        self.units, self.squares = grid_of(like(columns, units)), times(values, values) or [1.0]
        self.weights = like(columns, [(row := array_like(columns, u)) * row for u in units])
        y = array_like(columns, centered([sample.y], *problem.center)[0]) * bool(problem.target_sd)
        self.along = self.units @ y
        # Least squares' own residuals and 1 - leverage. Ridge adds to each, so nothing cancels.
        floors = blend(self.along * 0.0 - 1.0, self.weights) + (1 - problem.has_intercept / n)
        self.is_spare = floors > 1e-13
        self.floors = floors * self.is_spare
        self.misses = (y - blend(self.along, self.units)) * self.is_spare

    def at(self, alpha: float) -> tuple[Array, Array, float]:
        """Each row's error when left out, 1 - its leverage, and GCV."""
        # What ridge gives up of each direction is `lost` times `share`. Where least squares fits
        # a row exactly, `share` cancels from the ratio, which so has a limit at an alpha of 0.
        least = self.squares[-1] + alpha
        share, lost = (
            alpha / least,
            array_like(self.along, [least / (d + alpha) for d in self.squares]),
        )
        more_miss, more_slack = blend(lost * self.along, self.units), blend(lost, self.weights)
        slacks, scales = (
            self.floors + more_slack * share,
            self.is_spare * share + (self.is_spare < 0.5),
        )
        errors = (self.misses + more_miss * scales) / (self.floors + more_slack * scales)
        top, bottom = (
            (self.misses + more_miss * share, slacks)
            if self.floors.max()
            else (more_miss, more_slack)
        )
        gcv = self.problem.n * (length_of(top) / float(bottom.sum())) ** 2
        return errors, slacks, gcv

    def summary(self, alpha: float) -> tuple[float, float, float]:
        """The mean squared error, its standard error, and GCV."""
        (errors, _, gcv), n = self.at(alpha), self.problem.n
        mean = float(errors @ errors) / n
        return mean, length_of(errors * errors - mean) / math.sqrt(n * (n - 1)), gcv

    def extend(self, found: LeaveOneOut, alphas: Vector) -> Work[LeaveOneOut]:
        return LeaveOneOut(
            found.path.extended((yield from follow(found.path.method, alphas))), self
        )
