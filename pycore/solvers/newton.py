"""Proximal Newton along a path, for any family and any penalty.

Most features are far from entering, so the work is done on a *working set* of the weights in use
and those with the strongest correlations. The optimality conditions of all the rest are then
checked.
"""

import math
from functools import reduce
from operator import add

from pycore.linalg.entrywise import Array, array_like, placed, ranked
from pycore.penalties.net import ElasticNet
from pycore.penalties.penalty import Penalty
from pycore.problem.problem import Problem, Separation, Solution
from pycore.problem.squares import LeastSquares
from pycore.solvers.descent import Descent
from pycore.solvers.solver import Solver
from pycore.solvers.unpenalized import Unpenalized
from pycore.work import Steps, finish

MAX_ATTEMPTS = 100
PATIENCE = 15  # attempts that may end unfinished
REMEMBERED = 3  # solutions, through which a curve is drawn to guess the next


class Newton(Solver):
    def __init__(self, problem: Problem, penalty: Penalty, free: Unpenalized) -> None:
        self.penalty, self.free, self.unit = penalty, free, 1.0
        self.is_quadratic = isinstance(problem, LeastSquares)
        if isinstance(problem, LeastSquares):  # Whatever the units of y, no square overflows.
            self.unit = problem.target_sd or 1.0
            problem = problem.aimed_at(problem.likelihood.y / self.unit)
        self.problem = problem
        self.candidates = penalty.cornered * (problem.sizes > 0)
        smooth = ((penalty.cornered < 0.5) * problem.sizes).nonzero()[0].tolist()
        self.smooth = set(smooth) - set(problem.places(free.features)) | set(free.places)
        self.forget()

    def forget(self) -> None:
        self.descent: Descent | None = None
        self.trail: list[tuple[float, Array]] = []  # the latest logarithms of alpha, and weights
        self.last: Solution | None = None

    def solve(self, alpha: float, start: Solution | None) -> Steps[Solution]:
        problem = self.problem
        start = start or (yield from self.free.solve())
        if start.separation:
            return start  # No smaller penalty can hold back what this one could not.
        if start is self.last:
            weights = self.trail[-1][1]
        else:
            self.forget()
            weights = problem.weights(start.inner or start) / self.unit
            self.entries = self._entries(problem.correlations(Solution(weights)))
        # The strong rule (Tibshirani et al. 2012): no correlation gains faster than alpha falls.
        bar = max(2 * alpha - math.exp(self.trail[-1][0]), alpha / 2) if self.trail else alpha
        guess, settled, separation = self._guess(alpha, weights), True, None
        patience = PATIENCE if start.settled else 1  # Where one alpha failed, so will the next.
        for _ in range(MAX_ATTEMPTS):
            if not self.descent or self._strongest_outside() > bar:
                self.descent = None  # It holds a copy of its columns, so let it go first.
                self.descent = self._working_set(weights, bar)
            if not self.descent:
                break
            guess, residuals, state = yield from self.descent.minimize(guess, weights, alpha)
            weights = guess
            if not self.is_complete:
                self.entries = self._entries(problem.whole.correlations(residuals))
            bar, settled = alpha, state == "settled"
            if state == "unfinished" and (separation := self._separation(weights, alpha)):
                break
            if state != "unfinished" and self._strongest_outside() <= alpha:
                break
            settled, patience = False, patience - (state == "unfinished")
            if not patience:
                break
        self.trail = [*self.trail, (math.log(alpha), weights)][-REMEMBERED:]
        weights = weights * self.unit
        tidy = self.free.shared(self._balanced(weights))
        self.last = Solution(tidy, settled, separation, inner=Solution(weights))
        return self.last

    def _entries(self, correlations: Array) -> Array:
        return self.penalty.entries(correlations * self.unit) * self.candidates

    def _strongest_outside(self) -> float:
        return 0.0 if self.is_complete else (self.entries * self.outside).max()

    def _working_set(self, weights: Array, bar: float) -> Descent | None:
        """With some room for those that will enter later, so that it need not change too often."""
        used = self.smooth.union(weights.nonzero()[0].tolist())
        waiting = self.entries * (abs(weights) < 1e-300)
        room, eager = 10 + len(used) // 2, int((waiting > bar).sum())
        count = min(room, eager + 10 + len(used) // 8, len(weights) - 1)
        # Those that tie, as the members of a group do, come in together.
        least = ranked(waiting, count) if len(weights) > count + 1 else -1.0
        chosen = (waiting > least * (1 - 1e-12)) * self.candidates
        places = sorted(used.union(chosen.nonzero()[0].tolist()))
        inside = placed(array_like(weights, [1.0] * len(places)), places, len(weights))
        self.outside = self.candidates * (inside < 0.5)
        self.is_complete = not self.outside.sum()
        return Descent(self.problem, self.penalty, places, self.unit) if places else None

    def _guess(self, alpha: float, weights: Array) -> Array:
        """Where the path is heading. A weight is not guessed to change its sign."""
        is_solved_outright = self.is_quadratic and self.penalty.is_straight
        if is_solved_outright or self.penalty.is_bounded or len(self.trail) < 2:
            return weights
        places, here = [place for place, _ in self.trail], math.log(alpha)
        gaps = [a - b for a, b in zip(places, [*places[1:], here], strict=True)]
        if min(gaps) <= 0 or gaps[-1] > min(0.7, 1.5 * min(gaps)):
            return weights
        shares = (math.prod((here - b) / (a - b) for b in places if b != a) for a in places)
        guess: Array = reduce(add, (w * s for (_, w), s in zip(self.trail, shares, strict=True)))
        return guess * (guess * weights > 0)

    def _separation(self, weights: Array, alpha: float) -> Separation | None:
        """Whether the features that have outgrown a bounded penalty can grow for ever."""
        if self.is_quadratic or not self.penalty.is_bounded:
            return None
        # With no correlation, what is left of the optimality conditions is the penalty's slope.
        slopes = self.penalty.at(alpha).breaches(weights, weights * 0.0)
        flat = (weights * (slopes < 1e-300)).nonzero()[0].tolist()
        features = {place % len(self.problem.table) for place in flat} - {self.problem.width}
        return finish(Unpenalized(self.problem, features).solve()).separation

    def _balanced(self, weights: Array) -> Array:
        """With an even number of classes, the lasso can shift a feature's weights a little at no
        cost. As in glmnet, their median is made zero."""
        problem, penalty = self.problem, self.penalty
        if (
            problem.likelihood.scores_per_row % 2
            or not isinstance(penalty, ElasticNet)
            or penalty.l2
        ):
            return weights
        used = {place % len(problem.table) for place in weights.nonzero()[0].tolist()}
        shifts, half = [0.0] * problem.width, problem.likelihood.scores_per_row // 2
        for j in used - {problem.width}:
            shifts[j] = (
                sum(sorted(weights[j :: len(problem.table)].tolist())[half - 1 : half + 1]) / 2
            )
        return weights - problem.per_weight(shifts, 0.0)
