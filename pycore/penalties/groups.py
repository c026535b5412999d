"""The group lasso's penalty: the sum over groups of sqrt(its columns) * |its weights|_2."""

import math
from typing import Any, Self

from pycore.linalg.entrywise import Array, Grid, array_like, grid_of, lengths_by, maximum
from pycore.linalg.factor import Factor, factor_of
from pycore.linalg.kernels import rescaled
from pycore.linalg.vectors import Matrix
from pycore.penalties.penalty import Penalty
from pycore.problem.problem import Problem

MAX_STEPS = 30


class Groups(Penalty):
    """Every array has an entry for each weight, which may be that of the weight's whole group."""

    is_straight = False
    together: Grid  # for each pair of weights in a working set, 1 if they share a group

    def __init__(self, problem: Problem, members: dict[Any, list[int]]) -> None:
        problem.check_sizes()
        homes = {j: (k, len(group)) for k, group in enumerate(members.values()) for j in group}
        labels, counts = zip(*(homes[j] for j in range(problem.width)), strict=True)
        super().__init__(problem, list(map(math.sqrt, counts)), 1.0, 0.0)
        self.members, self.labels = members, problem.per_weight(labels, len(members))

    def take(self, places: Array, unit: float) -> Self:
        other = super().take(places, unit)
        other.labels = labels = self.labels[places]
        rows = {label: (abs(labels - label) < 0.5) * 1.0 for label in set(labels.tolist())}
        other.together = grid_of(array_like(labels, [rows[label] for label in labels.tolist()]))
        return other

    def lengths(self, values: Array) -> Array:
        return lengths_by(values, self.labels)

    def _directions(self, values: Array) -> tuple[Array, Array]:
        """Each group's values at length 1, or zeros; and their lengths."""
        lengths = self.lengths(values)
        return values / (lengths + 1e-300), lengths

    def value(self, weights: Array) -> float:
        return float((self.limits * self._directions(weights)[0]) @ weights)

    def entries(self, correlations: Array) -> Array:
        return super().entries(self.lengths(correlations))

    def breaches(self, weights: Array, correlations: Array) -> Array:
        """At a minimum a group's correlation points along its weights, and is as long as its limit.
        At zero it may be anything shorter."""
        ways, lengths = self._directions(weights)
        return abs(self._unbalanced(ways, lengths, correlations))

    def _unbalanced(self, ways: Array, lengths: Array, correlations: Array) -> Array:
        if lengths.min():
            return correlations - self.limits * ways
        towards, strengths = self._directions(correlations)
        held = self.limits - maximum(self.limits - strengths, 0.0)
        return correlations - self.limits * ways - towards * held * (lengths < 1e-300)

    def curving(self, weights: Array) -> tuple[Array, Matrix]:
        """It is straight along a group's weights, and curves by limit / length across them."""
        ways, lengths = self._directions(weights)
        live = sorted(set(self.labels[(lengths * self.cornered).nonzero()[0]].tolist()))
        straight = [(ways * (abs(self.labels - label) < 0.5)).tolist() for label in live]
        return self.limits * (lengths > 0) / (lengths + 1e-300), straight

    def minimize(
        self, factor: Factor, weights: Array, correlations: Array, tolerances: Array
    ) -> Array:
        """The objective is smooth in the groups that are not zero, so Newton's method applies.
        Idle groups whose correlations are too large set off along them."""
        hessian, is_dropping = factor.matrix, True
        for _ in range(MAX_STEPS):
            ways, lengths = self._directions(weights)
            # While groups are leaving, to admit any would only send them in and out by turns.
            if not is_dropping:
                forces = self._unbalanced(ways, lengths, correlations)
                is_unsettled = abs(forces) > tolerances
                if not is_unsettled.max():
                    break
                if (is_entering := is_unsettled * (lengths < 1e-300)).max():
                    excess = forces * (self.lengths(is_entering * 1.0) > 0)
                    change = hessian @ excess
                    reach = (excess @ excess) / (excess @ change)
                    weights, correlations = weights + excess * reach, correlations - change * reach
                    ways, lengths = self._directions(weights)
            step = self._newton_step(factor, weights, ways, lengths, correlations)
            if step is None and not is_dropping:
                break
            is_dropping = False
            if step is not None:
                is_dropping = len((weights + step).nonzero()[0]) < len(weights.nonzero()[0])
                weights, correlations = weights + step, correlations - hessian @ step
        return weights

    def _newton_step(
        self, factor: Factor, weights: Array, ways: Array, lengths: Array, correlations: Array
    ) -> Array | None:
        live, divisors = (lengths + (self.cornered < 0.5)).nonzero()[0], lengths + 1e-300
        if not len(live):
            return None
        bends, forces = self.limits * (lengths > 0) / divisors, correlations - self.limits * ways
        curved = factor_of(factor.matrix - grid_of(rescaled(self.together * ways, bends * ways)))
        curved.reset(live.tolist(), bends[live] * (1 + 1e-15))
        step = curved.solve(forces)

        def change(move: Array) -> float:
            """In the objective, found without subtracting one value of it from another."""
            moved = weights + move
            growth = (weights + moved) * move / (divisors + self.lengths(moved))
            return move @ (factor.matrix @ move) / 2 - move @ correlations + self.limits @ growth

        # The step knows nothing of the corner at zero. Stop there if it carries a group past it.
        outward = self.together @ (ways * step) * self.cornered / divisors
        if (least := outward.min()) < -1:
            passed, step = outward < least * (1 - 1e-15), step / -least
            if change(move := step * (passed < 0.5) - weights * passed) < 0:
                return move
        for _ in range(30):
            if change(step) < 0:
                return step
            step = step / 2
        return None
