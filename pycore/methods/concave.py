"""Fit with MCP or SCAD, whose objective may have several local minima."""

from functools import cached_property
from typing import Unpack

from pycore.inputs.values import Rows, Values, by_column, non_negative
from pycore.models.fit import Fit
from pycore.models.method import Maker, Penalized
from pycore.models.objective import Objective
from pycore.models.paths import Path, traced
from pycore.penalties.concave import Concave, ConcavePenalty, Kind
from pycore.problem.problem import Problem, Solution
from pycore.problem.sample import Options
from pycore.problem.squares import LeastSquares
from pycore.tuning.result import CrossValidation
from pycore.tuning.validation import FoldOptions, tuned
from pycore.work import Steps


class ConcaveFit(Fit):
    shown = ("alpha", "kind", "gamma")
    _terms: Concave

    @property
    def shape(self) -> ConcavePenalty:
        return self._terms.shape

    @property
    def kind(self) -> Kind:
        return self.shape.kind

    @property
    def gamma(self) -> float:
        return self.shape.gamma

    @cached_property
    def convex(self) -> bool:
        """Whether the loss curves up more than the penalty curves down, everywhere.

        If so, this is the one global minimum. If not, it is a local one, and may not be the best.
        Only least squares has a curvature that never fades.
        """
        problem, features = self.problem, sum(map(bool, self.problem.scaling.sizes))
        if not features or self.rank < features or not self.alpha:
            return self.rank == features
        return (
            isinstance(problem, LeastSquares) and problem.singular_values[-1] ** 2 > self.shape.bend
        )

    @cached_property
    def unique(self) -> bool:
        return self.convex

    def _remarks(self) -> list[str]:
        if self.alpha and not self.convex:
            return ["The objective is not convex, so another local minimum may be lower."]
        return super()._remarks()


class Descending(Penalized[ConcaveFit]):
    """With no solution to set out from, it uses the coefficients given, or follows the default
    grid down to its first alpha."""

    def __init__(self, problem: Problem, shape: ConcavePenalty, coef: Values | None) -> None:
        super().__init__(Objective(problem, Concave(problem, shape)), ConcaveFit)
        self.coef = coef

    def fit(self, setting: float, start: Solution | None) -> Steps[ConcaveFit]:
        problem = self.goal.problem
        if self.coef is not None:
            coef = by_column(self.coef, "start", problem.legend.names, problem.width)
            pairs = zip(coef, problem.scaling.factors, strict=True)
            weights = problem.per_weight([factor and c / factor for c, factor in pairs], 0.0)
            start = Solution(weights + problem.weights(problem.origin))
        else:
            for alpha in (alpha for alpha in self.grid() if alpha > setting > 0):
                start = yield from self.goal.solve(alpha, start)
        return (yield from super().fit(setting, start))


def _maker(penalty: Kind, gamma: float | None) -> Maker[ConcaveFit]:
    shape = ConcavePenalty(penalty, gamma)
    return lambda _: lambda rows: Penalized(Objective(rows, Concave(rows, shape)), ConcaveFit)


def fit_concave(
    X: Rows,
    y: Values,
    alpha: float = 0.1,
    penalty: Kind = "mcp",
    gamma: float | None = None,
    *,
    start: Values | None = None,
    **options: Unpack[Options],
) -> ConcaveFit:
    """Minimize mean loss + the sum of penalty(w_j). By default gamma is 3 for MCP, 3.7 for SCAD.

    Of several local minima, this is the one on `concave_path`, which is followed down to alpha.
    Given coefficients to `start` from, it is the one that descent reaches from there.
    """
    alphas, shape = [non_negative(alpha, "alpha")], ConcavePenalty(penalty, gamma)
    return traced(X, y, lambda _: lambda rows: Descending(rows, shape, start), alphas, **options)[0]


def concave_path(
    X: Rows,
    y: Values,
    penalty: Kind = "mcp",
    gamma: float | None = None,
    alphas: Values | None = None,
    **options: Unpack[Options],
) -> Path[ConcaveFit]:
    """A local minimum at each alpha in descending order, each reached from the one before."""
    return traced(X, y, _maker(penalty, gamma), alphas, **options)


def cross_validate_concave(
    X: Rows,
    y: Values,
    penalty: Kind = "mcp",
    gamma: float | None = None,
    alphas: Values | None = None,
    **options: Unpack[FoldOptions],
) -> CrossValidation[ConcaveFit]:
    """The held-out error along `concave_path`."""
    return tuned(X, y, _maker(penalty, gamma), alphas, **options)
