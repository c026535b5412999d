"""Ridge, which has a closed form for squared error and needs no more columns than rows."""

import math
from dataclasses import replace

from pycore.linalg.basis import orthonormal_span
from pycore.linalg.entrywise import blend, cross, grid_of, joined
from pycore.linalg.kernels import abreast, like, norms, rescaled, stacked, take, transposed
from pycore.linalg.qr import QR, pivoted_qr
from pycore.linalg.vectors import EPSILON, Vector, unit_vector
from pycore.penalties.net import ElasticNet
from pycore.problem.problem import Problem, Solution
from pycore.problem.scaling import Means, Scaling
from pycore.problem.squares import LeastSquares
from pycore.solvers.newton import Newton
from pycore.solvers.solver import Solver
from pycore.solvers.unpenalized import Unpenalized
from pycore.work import Steps


class Ridge(Solver):
    def __init__(self, problem: LeastSquares) -> None:
        self.problem = problem

    def solve(self, alpha: float, start: Solution | None) -> Steps[Solution]:
        problem = self.problem
        if problem.mixable:
            return Solution((yield from problem.ridge_form()).ridge(alpha))
        qr = yield from penalized_qr((yield from problem.qr()), [alpha] * problem.width)
        return Solution(qr.solve())


class WideRidge(Solver):
    """A weight at right angles to every row changes no score, so ridge puts none there. This is
    Newton's method within the span of the rows, with any free features kept as they are."""

    def __init__(self, problem: Problem, penalty: ElasticNet) -> None:
        width, free = problem.width, penalty.free
        scales = [factor and factor**-0.5 for factor in penalty.factors or [1.0] * width]
        rows = transposed(rescaled(problem.columns, scales))
        axes = orthonormal_span(rows)
        columns = abreast(cross(axes, rows), take(problem.columns, free))
        self.ways = abreast(grid_of(axes) * scales, [unit_vector(j, width) for j in free])
        sizes = [length / math.sqrt(problem.n) for length in norms(columns)]
        sizes = [size * (size > 1e-13 * max(sizes)) for size in sizes]
        scaling = Scaling.of(Means(*[[0.0] * len(sizes)] * 2), sizes, False, True)
        self.narrow = replace(
            problem, table=abreast(columns, problem.table[width:]), scaling=scaling
        )
        ridge = ElasticNet(self.narrow, 0.0, [1.0] * len(axes) + [0.0] * len(free))
        self.newton = Newton(self.narrow, ridge, Unpenalized(self.narrow, ridge.free))

    def solve(self, alpha: float, start: Solution | None) -> Steps[Solution]:
        inner = yield from self.newton.solve(alpha, start and start.inner)
        weights, width, stride = self.narrow.weights(inner), len(self.ways), len(self.narrow.table)
        parts = []
        for k in range(0, len(weights), stride):
            parts += [blend(weights[k : k + width], self.ways), weights[k + width : k + stride]]
        return inner._replace(weights=joined(*parts), inner=inner)

    def forget(self) -> None:
        self.newton.forget()


def penalized_qr(qr: QR, lifts: Vector) -> Steps[QR]:
    """Ridge as least squares, with one more row of data for each feature's own penalty."""
    width, roots = len(lifts), list(map(math.sqrt, lifts))
    rows = like(qr.columns, [unit_vector(j, width, root) for j, root in enumerate(roots)])
    noise = [EPSILON * root or own for root, own in zip(roots, qr.noise, strict=True)]
    return pivoted_qr(stacked(qr.columns, rows), qr.target + [0.0] * width, noise)
