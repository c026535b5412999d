"""The elastic net, l1_ratio * |w|_1 + (1 - l1_ratio) / 2 * |w|^2."""

from pycore.inputs.values import proportion
from pycore.linalg.entrywise import Array, signs
from pycore.linalg.factor import Factor
from pycore.linalg.vectors import Vector, sign
from pycore.penalties.penalty import Penalty
from pycore.problem.problem import Problem


def soft_threshold(value: float, threshold: float) -> float:
    """Move the value towards zero by the threshold, and stop there."""
    return value - threshold * sign(value) if abs(value) > threshold else 0.0


class ElasticNet(Penalty):
    _left: tuple[Array, Array] | None = None  # the weights and sides where `minimize` left off

    def __init__(self, problem: Problem, l1_ratio: float, factors: Vector | None = None) -> None:
        l1_ratio = proportion(l1_ratio, "l1_ratio")
        super().__init__(problem, factors, l1_ratio, 1 - l1_ratio)

    def value(self, weights: Array) -> float:
        return float(self.limits @ abs(weights) + (self.lifts * weights) @ weights / 2)

    def breaches(self, weights: Array, correlations: Array) -> Array:
        """At a minimum the penalty's slope equals the correlation, except at the corner."""
        forces = correlations - self.lifts * weights if self.l2 else correlations
        if not self.l1:
            return abs(forces)
        slopes = self.limits * signs(weights)
        return abs(forces - slopes) - (self.limits - abs(slopes))

    def minimize(
        self, factor: Factor, weights: Array, correlations: Array, tolerances: Array
    ) -> Array:
        """Given the signs of the weights there are no corners, and the minimum is one linear solve.

        Walk towards it. If a weight reaches zero on the way, drop it and solve again; on arrival,
        admit the idle features whose correlation is too large. The objective falls each time, so
        this ends.
        """
        forces = correlations - self.lifts * weights if self.l2 else correlations
        last, sides = self._left or (None, weights)
        if last is not weights or not factor.members:
            sides = self._resume(factor, weights)
        bounces: dict[
            int, int
        ] = {}  # Those that keep setting off the wrong way have no real correlation.
        for _ in range(20 * len(weights) + 20):
            step, blocker = factor.solve(forces - self.limits * sides), None
            if (ends := (goal := weights + step) * sides).min() < 0:
                crossing = (ends < 0).nonzero()[0].tolist()
                reach, blocker = min((abs(weights[j] / step[j]), j) for j in crossing)
                step, bounces[blocker] = step * reach, bounces.get(blocker, 0) + (not reach)
                goal = weights + step
            weights = goal
            if blocker is None and len(factor.members) == len(weights):
                break
            forces = forces - factor.matrix @ step
            forces = forces - self.lifts * step if self.l2 else forces
            if blocker is not None:
                weights[blocker] = sides[blocker] = 0.0
                factor.remove(blocker)
            elif not self._admit(factor, forces, tolerances, sides, bounces):
                break
        self._left = weights, sides
        return weights

    def _admit(
        self,
        factor: Factor,
        forces: Array,
        tolerances: Array,
        sides: Array,
        bounces: dict[int, int],
    ) -> bool:
        """The idle weights whose correlation is too strong, strongest first. False if none."""
        excess = abs(forces) - self.limits
        strong = (excess > tolerances).nonzero()[0].tolist()
        eager = [j for j in strong if j not in factor.members and bounces.get(j, 0) < 3]
        for rank, j in enumerate(sorted(eager, key=lambda j: -excess[j])):
            # Only the first may depend on the others, and so take the place of one.
            if factor.add(j, self.lifts[j], least=1e-10 if rank else 0.0):
                sides[j] = sign(forces[j])
        return bool(eager)

    def _resume(self, factor: Factor, weights: Array) -> Array:
        """Bring the factor into line with the weights in use, and give the side of each corner."""
        sides = signs(weights) * self.cornered
        used = (abs(sides) - self.cornered + 1.0).nonzero()[0]
        if not factor.members:
            factor.reset(used.tolist(), self.lifts[used])
            return sides
        held, wanted = set(factor.members), set(used.tolist())
        for j in held - wanted:
            factor.remove(j)
        for j in wanted - held:
            factor.add(j, self.lifts[j])
        return sides
