"""A way to fit one problem, from its simplest model to its most flexible."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

from pycore.inputs.values import Values
from pycore.linalg.vectors import Vector
from pycore.models.fit import Fit
from pycore.models.objective import Objective
from pycore.penalties.net import ElasticNet
from pycore.penalties.penalty import read_factors
from pycore.problem.problem import Problem, Solution
from pycore.problem.sample import Sample
from pycore.work import Steps

if TYPE_CHECKING:  # so that a bare `Path` means a path of plain fits
    import typing_extensions

    F = typing_extensions.TypeVar("F", bound=Fit, default=Fit)
else:
    F = TypeVar("F", bound=Fit)


class Method(ABC, Generic[F]):
    """One number, its *setting*, says which of its models is meant."""

    setting: ClassVar[str] = "alpha"

    @abstractmethod
    def grid(self) -> Vector:
        """The settings to try by default, the simplest first."""

    @abstractmethod
    def fit(self, setting: float, start: Solution | None) -> Steps[F]:
        """`start` is the solution at the setting before."""

    def search_grid(self) -> Vector:
        """The settings with which a cross-validation starts."""
        return self.grid()

    def afresh(self, setting: float, start: Solution | None) -> Steps[F]:
        """As `fit`, but with no memory of what was asked before."""
        return self.fit(setting, start)

    def variants(self, fit: F) -> list[F]:
        """The models that a path lists for that fit's setting."""
        return [fit]


Maker: TypeAlias = Callable[[Sample], Callable[[Any], Method[F]]]
"""It checks the caller's arguments against the data, and says how to make a method for any rows."""


class Penalized(Method[F]):
    def __init__(self, goal: Objective, kind: type[F]) -> None:
        self.goal, self.kind = goal, kind

    def grid(self) -> Vector:
        return self.goal.grid()

    def search_grid(self) -> Vector:
        """Under a bounded penalty a likelihood can leap from nothing to an overfit, and in some
        fold it may do so above the grid. So the empty model is given room of its own."""
        grid, leaps = self.grid(), self.goal.problem.legend.family != "gaussian"
        return [10 * grid[0], *grid] if leaps and self.goal.penalty.is_bounded else grid

    def fit(self, setting: float, start: Solution | None) -> Steps[F]:
        return self.kind(self.goal, (yield from self.goal.solve(setting, start)), setting)

    def afresh(self, setting: float, start: Solution | None) -> Steps[F]:
        self.goal.solver.forget()
        return self.fit(setting, start)


class Sized(Method[F]):
    """Models of each size from 0, made all at once. Past the end, the largest stands in."""

    setting = "size"

    def __init__(self, fits: list[F]) -> None:
        self.fits = fits

    def grid(self) -> Vector:
        return list(range(len(self.fits)))

    def fit(self, setting: float, start: Solution | None) -> Steps[F]:
        yield
        return self.fits[min(int(setting), len(self.fits) - 1)]


def elastic_net(problem: Problem, l1_ratio: float, factors: Vector | None = None) -> Penalized[Fit]:
    return Penalized(Objective(problem, ElasticNet(problem, l1_ratio, factors)), Fit)


def net_maker(l1_ratio: float, penalty_factors: Values | None) -> Maker[Fit]:
    def maker(sample: Sample) -> Callable[[Problem], Method[Fit]]:
        factors = read_factors(penalty_factors, sample)
        return partial(elastic_net, l1_ratio=l1_ratio, factors=factors)

    return maker
