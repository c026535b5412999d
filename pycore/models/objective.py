"""A loss and a penalty together, at any alpha."""

import math
from functools import cached_property

from pycore.linalg.vectors import Vector
from pycore.models.grid import log_grid
from pycore.penalties.net import ElasticNet
from pycore.penalties.penalty import Penalty
from pycore.problem.problem import Problem, Solution
from pycore.solvers.choice import solver_for
from pycore.solvers.lasso import ROUNDING
from pycore.solvers.solver import Solver
from pycore.solvers.unpenalized import Unpenalized
from pycore.work import Steps, finish


class Objective:
    def __init__(self, problem: Problem, penalty: Penalty | None = None) -> None:
        self.problem, self.penalty = problem, penalty or ElasticNet(problem, 1.0)
        self.free = Unpenalized(problem, self.penalty.free)

    @cached_property
    def solver(self) -> Solver:
        return solver_for(self.problem, self.penalty, self.free)

    def solve(self, alpha: float, start: Solution | None = None) -> Steps[Solution]:
        if alpha:
            return self.solver.solve(alpha, start)
        return Unpenalized(self.problem, range(self.problem.width)).solve()

    @cached_property
    def alpha_max(self) -> float:
        """The smallest alpha at which every penalized coefficient is zero. Ridge has none."""
        if not self.penalty.l1:
            return math.inf
        problem, correlations = self.problem, self.problem.correlations(finish(self.free.solve()))
        is_real = abs(correlations) > problem.sizes * (ROUNDING * problem.target_sd)
        return float(self.penalty.entries(correlations * is_real).max())

    def grid(self) -> Vector:
        """From where nothing is left of the fit down to where the penalty seldom matters.

        The two parts of a penalty have different units. The absolute one competes with the
        correlations, which grow with y. The squared one competes with the curvature of the loss.
        """
        problem, penalty = self.problem, self.penalty
        pairs = zip(problem.scaling.sizes, penalty.factors or [1.0] * problem.width, strict=True)
        squares = [size * size / factor for size, factor in pairs if size and factor] or [1.0]
        total, least = problem.curvature * sum(squares), problem.curvature * min(squares)
        if not penalty.l1:
            return log_grid(100 * total, 1e-4 * least)
        depth = 1e-2 if problem.legend.is_wide else 1e-4
        top = self.alpha_max or 1.0  # With no correlation at all, any grid gives zeros.
        return log_grid(top, depth * min(top, least / penalty.l2 if penalty.l2 else top))
