"""The fit with no penalty, on some of the features: least squares, or maximum likelihood.

A likelihood may have no maximum. If the scores can move so that some rows gain and none loses, as
when a line splits two classes, then further is always better. The gradient fades to nothing just
as it does at a maximum, so the test here is on the step: at a maximum the steps die away.
"""

import math
from collections.abc import Iterable
from functools import cached_property

from pycore.linalg.entrywise import Array, array_like, placed
from pycore.linalg.kernels import norms
from pycore.linalg.qr import QR, pivoted_qr
from pycore.linalg.vectors import EPSILON, Column, scaled, scatter
from pycore.problem.problem import Problem, Separation, Solution
from pycore.problem.squares import LeastSquares
from pycore.solvers.polish import polish
from pycore.work import Steps, finish

MAX_ROUNDS = 200
WELL_POSED = 1e-2  # Wide rows that are this far from dependent need no pivoting.


class Unpenalized:
    """Only independent features are fitted. Their weights are then shared out with minimum norm."""

    def __init__(self, problem: Problem, features: Iterable[int]) -> None:
        self.problem, self.features = problem, sorted(features)
        self.is_whole = len(self.features) == problem.width

    @cached_property
    def qr(self) -> QR:
        return finish(
            self.problem.qr() if self.is_whole else self.problem.factorized(self.features)
        )

    @cached_property
    def places(self) -> list[int]:
        """The weights that need fitting. Only differences between classes count, so those of the
        last class do not."""
        problem, count = self.problem, self.problem.likelihood.scores_per_row
        places = problem.places([self.features[k] for k in self.qr.pivots] if self.features else [])
        return places[: len(places) - len(places) // count] if count > 1 else places

    def solve(self) -> Steps[Solution]:
        problem = self.problem
        if self.is_whole and isinstance(problem, LeastSquares):
            form = yield from problem.wide_form()
            values = form.singular_values() if form else []
            if form and values and min(values) > WELL_POSED * max(values):
                return Solution(form.ridge(0.0))
        if self.is_whole:
            yield from problem.qr()
        if not self.places or not (self.features or problem.offset is not None):
            return problem.origin._replace(
                weights=self.shared(problem.origin.weights), inner=problem.origin
            )
        if isinstance(problem, LeastSquares):
            pivots = [self.features[k] for k in self.qr.pivots]
            inner = Solution(
                scatter(self.qr.triangle.backward(self.qr.target), pivots, problem.width)
            )
        else:
            inner = yield from self._maximize_likelihood()
        solution = inner._replace(weights=self.shared(inner.weights), inner=inner)
        if self.is_whole and isinstance(problem, LeastSquares):
            return (yield from polish(problem, self.qr, solution))
        return solution

    def shared(self, weights: Column) -> Column:
        """The same fit, with the least sum of squares among these features and the levels."""
        problem, features = self.problem, self.features
        is_dependent = features and self.qr.rank < len(features)
        if not is_dependent and problem.likelihood.scores_per_row == 1:
            return weights
        rows = problem.by_score(array_like(problem.table, weights).tolist())
        for row in rows if is_dependent else []:
            spread = self.qr.spread([row[features[k]] for k in self.qr.pivots])
            for j, weight in zip(features, spread, strict=True):
                row[j] = weight
        for j in [*features, *range(problem.width, len(problem.table))] if len(rows) > 1 else []:
            mean = math.fsum(row[j] for row in rows) / len(rows)
            for row in rows:
                row[j] -= mean
        return array_like(problem.table, [weight for row in rows for weight in row])

    def _maximize_likelihood(self) -> Steps[Solution]:
        """By Newton's method, which is iteratively reweighted least squares."""
        problem, places = self.problem, self.places
        design, likelihood = problem.design(places), problem.likelihood
        weights = problem.weights(problem.origin)[places]
        scores = design.scores(weights)
        loss = likelihood.loss(scores)
        last_change, settled, separation = math.inf, False, None
        for _ in range(MAX_ROUNDS):
            root = yield from problem.hessian_root(scores, design)
            noise = scaled(norms(root), 16 * EPSILON)
            qr = yield from pivoted_qr(root, [0.0] * len(root[0]), noise)
            correlations = design.correlations(likelihood.residuals(scores)).tolist()
            found = qr.triangle.solve([correlations[k] for k in qr.pivots])
            step = array_like(weights, scatter(found, qr.pivots, len(places)))

            moves, limit, reach = design.moves(step), loss + 1e-12 * abs(loss), 1.0
            while (loss := likelihood.loss(scores + moves * reach)) > limit and reach > 1e-300:
                reach /= 2
            weights = weights + step * reach
            fitted = design.moves(weights)
            scores = fitted if problem.offset is None else fitted + problem.offset

            change = (abs(moves) / (abs(scores) + 1.0)).max()
            only_rounding_is_left = last_change / 2 < change < 1e-4
            settled, last_change = change < 1e-9 or only_rounding_is_left, change
            separation = self._separation(weights, fitted) or self._separation(step, moves)
            if settled or separation:
                break
        whole = placed(weights, places, len(problem.sizes))
        return Solution(whole, settled and not separation, separation)

    def _separation(self, direction: Array, moves: Array) -> Separation | None:
        """If that direction favours some row, and goes against none beyond rounding."""
        problem, margins = self.problem, self.problem.likelihood.margins(moves)
        if (most := margins.max()) <= 0.5 or margins.min() < -1e-10 * most:
            return None
        effects = (abs(direction) * problem.sizes[self.places]).tolist()
        moved = (p for p, e in zip(self.places, effects, strict=True) if e > 1e-3 * max(effects))
        features = {place % len(problem.table) for place in moved} - {problem.width}
        return Separation(sorted(features), bool(margins.min() > 1e-10 * most))
