"""Ridge or the lasso with a factor for each feature, turned into the plain one.

Penalizing a weight twice as hard is penalizing it as usual on a shorter column. And the
free features can be fitted last, to whatever the others leave, so first take all that
they can explain out of y and out of the other columns.
"""

from collections.abc import Callable
from dataclasses import replace

from pycore.linalg.basis import Basis
from pycore.linalg.forms import listed, listed_columns
from pycore.linalg.kernels import (
    abreast,
    like,
    norms,
    take,
)
from pycore.linalg.vectors import (
    Columns,
    Matrix,
    Vector,
    add_scaled,
    norm,
    scaled,
    times,
)
from pycore.penalties.net import ElasticNet
from pycore.problem.problem import Solution
from pycore.problem.squares import LeastSquares
from pycore.solvers.solver import Solver
from pycore.work import Steps, finish


class Uneven(Solver):
    def __init__(
        self, problem: LeastSquares, penalty: ElasticNet, even: Callable[[LeastSquares], Solver]
    ) -> None:
        self.problem, self.free = problem, finish(problem.only(penalty.free).qr())
        power = 1.0 if penalty.l1 else 0.5
        self.scales = [factor and factor**-power for factor in penalty.factors or []]
        self.basis = span_of(take(problem.columns, self.free.pivots), len(problem.target))
        *columns, target = beyond(self.basis, abreast(problem.columns, [problem.target]))
        rest = replace(problem.aimed_at(target), table=like(problem.columns, columns))
        self.even = even(rest.rescaled(self.scales))

    def solve(self, alpha: float, start: Solution | None) -> Steps[Solution]:
        weights = times(listed((yield from self.even.solve(alpha, None)).weights), self.scales)
        left = self.problem.likelihood.residuals(self.problem.scores(Solution(weights)))
        own = self.basis.triangle.backward(self.basis.split(left.tolist())[0])
        return Solution(add_scaled(weights, 1.0, self.free.spread(own)))

    def knots(self, down_to: float) -> Vector | None:
        return self.even.knots(down_to)


def span_of(columns: Columns, length: int) -> Basis:
    """The columns must be independent."""
    basis = Basis(length, columns)
    for column in listed_columns(columns):
        basis.append(*basis.split(column))
    return basis


def beyond(basis: Basis, columns: Columns) -> Matrix:
    """The part of each column that the basis misses: zeros, if that is only rounding."""
    rests = [basis.split(column)[1] for column in listed_columns(columns)]
    real = (float(norm(r) > 1e-12 * size) for r, size in zip(rests, norms(columns), strict=True))
    return list(map(scaled, rests, real))
