"""Ridge's leave-one-out errors from a single fit, and generalized cross-validation (GCV).

Without row i, the error on it is its residual over 1 - its leverage. That is exact so long as
the refit keeps the same scaling and the same lambda = n * alpha.
"""

from dataclasses import dataclass

from pycore.errors import InputError
from pycore.inputs.values import Rows, Values
from pycore.linalg.basis import orthonormal_span
from pycore.linalg.entrywise import array_like, blend, cross, grid_of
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


@dataclass(frozen=True, eq=False, repr=False)
class LeaveOneOut(CrossValidation[Fit]):
    """Each row is a fold."""

    leverages: Matrix  # for each alpha, the diagonal of the hat matrix, with the intercept's share
    residuals: Matrix  # for each alpha, each row's error in the fit that leaves it out
    gcv: Vector  # (RSS / n) / (1 - mean leverage)^2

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
    found = hat.judge(finish(follow(elastic_net(hat.problem, 0.0), grid)))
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

    def _at(self, alpha: float) -> tuple[Vector, Vector, Vector, float]:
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
        return (errors * errors).tolist(), (slacks * -1.0 + 1.0).tolist(), errors.tolist(), gcv

    def judge(self, path: Path[Fit]) -> LeaveOneOut:
        errors, leverages, residuals, gcv = map(list, zip(*map(self._at, path.alphas), strict=True))
        folds = list(range(self.problem.n)), [1.0] * self.problem.n
        return LeaveOneOut(path, *folds, errors, [True] * len(path), [], leverages, residuals, gcv)

    def extend(self, found: LeaveOneOut, alphas: Vector) -> Work[LeaveOneOut]:
        return self.judge(found.path.extended((yield from follow(found.path.method, alphas))))
