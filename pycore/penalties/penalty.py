"""What a penalty must say of itself."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

from pycore.errors import InputError
from pycore.inputs.values import Values, as_vector
from pycore.linalg.entrywise import Array, signs
from pycore.linalg.factor import Factor
from pycore.linalg.vectors import Matrix, Vector
from pycore.problem.problem import Problem
from pycore.problem.sample import Sample


class Penalty(ABC):
    """On the weights of one problem, and made for an alpha of 1.

    At zero it has a corner, which holds a weight against any correlation up to its *limit*. Its
    squared part, if any, adds a *lift* to the loss's curvature.
    """

    is_bounded: ClassVar[bool] = False  # whether it stops growing, and so may not hold a fit back
    is_straight: ClassVar[bool] = True  # whether its step is exact after a few linear solves

    def __init__(self, problem: Problem, factors: Vector | None, l1: float, l2: float) -> None:
        self.factors, self.l1, self.l2 = factors, l1, l2  # The factors are None if all are 1.
        self.free = [j for j, factor in enumerate(factors or []) if not factor]
        each = problem.per_weight(factors or [1.0] * problem.width, 0.0)
        self.limits, self.lifts, self.cornered = each * l1, each * l2, signs(each * l1)

    def at(self, alpha: float) -> Self:
        return self._with(limits=self.limits * alpha, lifts=self.lifts * alpha)

    def take(self, places: Array, unit: float) -> Self:
        """On some of the weights, once y is measured in the unit given."""
        limits, lifts = self.limits[places] / unit, self.lifts[places]
        return self._with(limits=limits, lifts=lifts, cornered=self.cornered[places])

    def _with(self, **changes: Array) -> Self:
        other = object.__new__(type(self))  # It is made for every alpha, and `copy` is slow.
        other.__dict__ = self.__dict__ | changes
        return other

    @abstractmethod
    def value(self, weights: Array) -> float: ...

    @abstractmethod
    def breaches(self, weights: Array, correlations: Array) -> Array:
        """How far each correlation is from what the penalty can balance, if above 0."""

    @abstractmethod
    def minimize(
        self, factor: Factor, weights: Array, correlations: Array, tolerances: Array
    ) -> Array:
        """The weights + d at which -correlations . d + d' H d / 2 + the penalty is least.

        H is the factor's matrix. The factor is kept from one call to the next, until H or the
        lifts change.
        """

    def entries(self, correlations: Array) -> Array:
        """The alpha below which each correlation moves its weight off zero: 0 with no corner."""
        return abs(correlations) * self.cornered / (self.limits + (self.cornered < 0.5))

    def curving(self, weights: Array) -> tuple[Array, Matrix]:
        """Its curvature in each weight, and any directions among them in which it has none."""
        return self.lifts, []


def read_factors(factors: Values | None, sample: Sample) -> Vector | None:
    if factors is None:
        return None
    numbers = sample.by_feature(factors, "penalty_factors", as_vector)
    if (least := min(numbers)) < 0:
        raise InputError(
            f"penalty_factors has a negative value ({least:g}) for column {numbers.index(least)} "
            "(counting from 0). Use 0 to leave a feature unpenalized."
        )
    return None if set(numbers) == {1.0} else numbers
