"""What every solver offers."""

from abc import ABC, abstractmethod

from pycore.linalg.vectors import Vector
from pycore.problem.problem import Solution
from pycore.work import Steps


class Solver(ABC):
    """For one problem and one penalty. It keeps whatever one alpha can pass on to the next."""

    @abstractmethod
    def solve(self, alpha: float, start: Solution | None) -> Steps[Solution]:
        """The minimum, for an alpha above 0. `start` is an earlier answer of such a solver."""

    def forget(self) -> None:  # noqa: B027
        """Drop anything that would make the next answer depend on what was asked before."""

    def knots(self, down_to: float) -> Vector | None:
        """If the path is made of straight lines, the alphas at which it bends, to `down_to`."""
        return None
