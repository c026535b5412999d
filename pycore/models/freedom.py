"""Effective degrees of freedom: how far the fitted values follow the data. The intercept is
not counted.

This is the trace of H (H + B)^-1 among the weights in use, where H and B are the curvatures of the
loss and of the penalty. With no B it is the rank of their columns
(Zou, Hastie and Tibshirani 2007).
"""

import math

from pycore.linalg.entrywise import gram
from pycore.linalg.factor import factor_of
from pycore.linalg.kernels import abreast, combine, like, norms, rescaled, take, transposed
from pycore.linalg.qr import pivoted_qr
from pycore.linalg.vectors import Columns, scaled
from pycore.penalties.net import ElasticNet
from pycore.penalties.penalty import Penalty
from pycore.problem.problem import Problem, Solution
from pycore.problem.squares import LeastSquares
from pycore.solvers.uneven import beyond, span_of
from pycore.work import finish


def degrees_of_freedom(problem: Problem, solution: Solution, penalty: Penalty) -> float:
    weights, count = problem.weights(solution), problem.likelihood.scores_per_row
    if (
        isinstance(problem, LeastSquares)
        and isinstance(penalty, ElasticNet)
        and not penalty.factors
    ):
        if not penalty.l2:
            return float(len(weights.nonzero()[0]))  # The homotopy never admits a dependent column.
        if not penalty.l1 and problem.mixable:
            lift = float(penalty.lifts[0])
            return math.fsum(d / (d + lift / d) for d in problem.singular_values)
    places = ((abs(weights) + (penalty.cornered < 0.5)) * (problem.sizes > 0)).nonzero()[0].tolist()
    features = [place for place in places if place % len(problem.table) < problem.width]
    if not features:
        return 0.0
    curving, straight = penalty.curving(weights)
    bends = curving[places].tolist()
    if count == 1 and not any(bends):
        return float(problem.rank_of(features))
    root = finish(problem.hessian_root(problem.scores(solution), problem.design(places)))
    # Each direction that the penalty leaves straight counts in full, and the others are shrunk
    # within what those leave.
    ways = [combine(root, [way[place] for place in places], len(root[0])) for way in straight]
    free = abreast(take(root, [k for k, bend in enumerate(bends) if not bend]), ways)
    levels = max(count - 1, 1) if len(places) > len(features) else 0
    scales, pivots = [bend and 1 / math.sqrt(bend) for bend in bends], []
    if len(free):
        pivots = finish(pivoted_qr(free, [0.0] * len(root[0]), scaled(norms(free), 1e-10))).pivots
        root = like(root, beyond(span_of(take(free, pivots), len(root[0])), root))
    return len(pivots) - levels + _trace(rescaled(root, scales))


def _trace(columns: Columns) -> float:
    """The trace of G (G + I)^-1, where G is the columns' Gram matrix."""
    if len(columns) > len(columns[0]):
        columns = transposed(columns)  # Z' has the same trace, and a smaller matrix to factorize.
    overlaps, size = gram(columns), len(columns)
    factor = factor_of(overlaps)
    factor.reset(list(range(size)), [1.0] * size)
    # The quick form is a difference, which loses the digits of a small answer.
    if sum(overlaps[j][j] for j in range(size)) > 0.01:
        return size - factor.inverse_trace()
    return math.fsum(factor.solve(overlaps[j])[j] for j in range(size))
