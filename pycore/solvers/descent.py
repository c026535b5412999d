"""Minimize the loss plus the penalty over a fixed set of weights.

Replace the loss by the quadratic that matches it here, minimize that exactly with the penalty
left as it is, and repeat. The Hessian is the costly part, so it is kept while it still works.
"""

import math
from typing import Literal, NamedTuple

from pycore.linalg.entrywise import Array, array_like, grid_of, placed
from pycore.linalg.factor import Factor, factor_of
from pycore.linalg.kernels import like
from pycore.linalg.vectors import EPSILON, unit_vector
from pycore.penalties.penalty import Penalty
from pycore.problem.problem import Problem
from pycore.problem.squares import LeastSquares
from pycore.work import Steps

TOLERANCE = 1e-12  # on each breach, as a correlation between its column and the residuals
ROUNDS = 20

State = Literal["settled", "stalled", "unfinished"]


class Point(NamedTuple):
    weights: Array
    scores: Array
    residuals: Array
    correlations: Array
    tolerance: float  # for a column of size 1
    worst: float  # the greatest breach, over its tolerance


class Descent:
    def __init__(self, problem: Problem, penalty: Penalty, places: list[int], unit: float) -> None:
        self.places = array_like(problem.table, places)
        self.likelihood, self.design = problem.likelihood, problem.design(places)
        self.penalty, self.sizes = penalty.take(self.places, unit), problem.sizes[self.places]
        self.is_quadratic, self.root_n = isinstance(problem, LeastSquares), math.sqrt(problem.n)
        self.factor: Factor | None = None
        self.last: tuple[Array, Point] | None = None
        self.rate = 0.0  # by which the last round cut the worst breach
        # Roughly what a new Hessian costs, in rounds. NumPy's matrix products are very quick.
        self.cost = len(places) / (4 if isinstance(problem.table, list) else 40)

    def minimize(
        self, guess: Array, known: Array, alpha: float
    ) -> Steps[tuple[Array, Array, State]]:
        """All the weights, and their residuals. It sets out from the guess, unless that proves
        worse than the weights that it was made from."""
        penalty = self.penalty.at(alpha)
        if self.factor and penalty.l2:
            self.factor.clear()
        if (
            self.is_quadratic and self.last and self.last[0] is guess
        ):  # Only the penalty has changed.
            here = self.last[1]._replace(worst=1 / TOLERANCE)
        else:
            here = self._visit(guess[self.places], penalty)
        if guess is not known and here.worst * here.tolerance > min(alpha / 2, 0.01):
            safe = self._visit(known[self.places], penalty)
            here = min(safe, here, key=lambda point: self._objective(point, penalty))
        here, state = yield from self._rounds(here, penalty)
        self.last = placed(here.weights, self.places, len(known)), here
        return self.last[0], here.residuals, state

    def _rounds(self, here: Point, penalty: Penalty) -> Steps[tuple[Point, State]]:
        least, stalls = here.worst, 0  # rounds in a row that gained nothing beyond rounding
        for done in range(ROUNDS):
            if here.worst <= 1 and (done or not penalty.is_bounded):
                return here, "settled"
            is_fresh = self._is_stale(here)
            there = self._step(here, penalty, 1.0 if is_fresh else None)
            if there.worst < least / 2:
                stalls = 0
            else:
                there, has_gained = self._make_sure(here, there, penalty, is_fresh)
                stalls = 0 if has_gained else stalls + 1
            if stalls == 3:
                return here, "stalled"
            here, least = there, min(least, there.worst)
            if not self.is_quadratic:  # Only then does a round pass over the rows.
                yield
        return here, "settled" if here.worst <= 1 else "unfinished"

    def _visit(self, weights: Array, penalty: Penalty) -> Point:
        scores = self.design.scores(weights)
        residuals = self.likelihood.residuals(scores)
        correlations, spread = self.design.correlations(residuals), math.sqrt(residuals @ residuals)
        # Small residuals of least squares are differences of large numbers, and no more exact.
        spread = max(spread, 1e-3) if self.is_quadratic else spread * self.root_n + 1e-200
        tolerance = TOLERANCE * spread
        if not penalty.is_straight:  # Its own iterations would chase the rounding of large weights.
            tolerance += 4 * EPSILON * (abs(weights) @ self.sizes) * (self.is_quadratic or spread)
        worst = (penalty.breaches(weights, correlations) / self.sizes).max() / tolerance
        return Point(weights, scores, residuals, correlations, tolerance, max(worst, 1e-3))

    def _objective(self, point: Point, penalty: Penalty) -> float:
        return self.likelihood.loss(point.scores) + penalty.value(point.weights)

    def _is_stale(self, here: Point) -> bool:
        """Whether a new Hessian would cost less than the rounds that it would save."""
        if not self.factor or self.is_quadratic:
            return not self.factor
        return here.worst * math.pow(self.rate, 2 + self.cost) > 1

    def _step(self, here: Point, penalty: Penalty, stiffness: float | None) -> Point:
        """With the Hessian as it is, or with a new one that is multiplied by the stiffness."""
        if stiffness or not self.factor:
            hessian = self.likelihood.hessian(self.design.blocks, here.scores)
            if stiffness and stiffness > 1:
                # Far in a tail there is no curvature to multiply, so some is added too.
                lifts = self.sizes * self.sizes * (here.worst * here.tolerance / 100)
                lifted = [unit_vector(j, len(lifts), lift) for j, lift in enumerate(lifts)]
                hessian = (hessian + grid_of(like(hessian, lifted))) * (lifts * 0.0 + stiffness)
            self.factor = factor_of(hessian)
        tolerances = self.sizes * (here.tolerance / 2)
        there = self._visit(
            penalty.minimize(self.factor, here.weights, here.correlations, tolerances), penalty
        )
        self.rate = min(there.worst / here.worst, 1.0)
        return there

    def _make_sure(
        self, here: Point, there: Point, penalty: Penalty, is_fresh: bool
    ) -> tuple[Point, bool]:
        """If the quadratic was too hopeful, stiffen it until the objective does not rise."""
        before, stiffness = self._objective(here, penalty), 4.0 if is_fresh else 1.0
        rounding = 1e-14 * abs(before) * (1 + abs(here.weights) @ self.sizes)
        limit = math.inf if self.is_quadratic else before + rounding
        while (after := self._objective(there, penalty)) > limit:
            if stiffness > 1e15:
                return here, False
            there, stiffness = (
                self._step(here, penalty, stiffness),
                max(4 * stiffness, stiffness**1.2),
            )
            self.rate = 1.0
        return there, after < before - rounding
