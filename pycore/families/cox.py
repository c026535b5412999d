"""Times to an event, some of them censored. A row's hazard is in proportion to exp(score).

The loss is minus the log partial likelihood over n, with Breslow's rule for ties: each event is
weighed against all the rows still at risk at its time. With the latest time first, the rows at
risk are those listed so far, so every sum over them is a running total.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import Any

from pycore.errors import InputError
from pycore.families.likelihood import Likelihood, Survival
from pycore.inputs.values import Values, as_list, as_vector
from pycore.linalg.entrywise import (
    LARGEST_EXPONENT,
    Array,
    Grid,
    array_like,
    exp,
    grid_of,
    log,
    maximum,
    sqrt,
)
from pycore.linalg.kernels import take_rows


class Cox(Likelihood):
    error_name = "Mean partial log-loss"
    has_intercept = False
    adds_over_rows = False
    separation = ("Rows that never fail first are separated from the rest",) * 2

    def __init__(self, y: list[Any], weights: Array, classes: None) -> None:
        times = [time for time, _ in y]
        super().__init__([event for _, event in y], weights, classes)
        order = sorted(range(len(y)), key=times.__getitem__, reverse=True)
        self.times = [times[i] for i in order]
        self.order = array_like(weights, order)
        self.ranks = array_like(weights, sorted(range(len(y)), key=order.__getitem__))
        self.sorted_shares: Array = self.shares[self.order]
        self.events = self.y * self.shares
        # The events of one time all count at its last row, where the running total has them all.
        own, gathered, self.ends = self.events[self.order].tolist(), [0.0] * len(y), []
        for _, tied in groupby(range(len(y)), key=self.times.__getitem__):
            rows = list(tied)
            gathered[rows[-1]] = math.fsum(own[rows[0] : rows[-1] + 1])
            self.ends += [rows[-1]] * len(rows)
        self.failures = array_like(weights, gathered)

    @staticmethod
    def read(y: Values) -> tuple[list[Any], None]:
        rows = as_list(y, "y")
        if not rows or not all(hasattr(row, "__len__") and len(row) == 2 for row in rows):
            raise InputError(
                "For the cox family, y must be rows of (time, event), one for each row. "
                "There is no form with a start time."
            )
        times, events = (as_vector(part, "y") for part in zip(*rows, strict=True))
        for row, (time, event) in enumerate(zip(times, events, strict=True)):
            if time < 0 or event not in (0, 1):
                raise InputError(
                    f"y has ({time:g}, {event:g}) at row {row} (counting from 0). Each row is a "
                    "time that is not negative, and then 1 for an event or 0 if it was censored."
                )
        return list(zip(times, events, strict=True)), None

    @staticmethod
    def strata(y: list[Any]) -> Sequence[Any]:
        return [event for _, event in y]

    @staticmethod
    def mean(scores: Array, classes: list[Any] | None) -> list[Any]:
        """The hazard, relative to that of a row of zeros."""
        if abs(scores).max() > LARGEST_EXPONENT:
            raise InputError("The relative risks are too extreme for a float: use scores instead.")
        return exp(scores).tolist()

    def null_scores(self) -> list[float]:
        if not self.events.sum():
            raise InputError(
                "There are no events: every time is censored, so nothing can be fitted."
            )
        return [0.0]

    def loss(self, scores: Array) -> float:
        at_risk = self._risks(scores).cumsum()
        return self.failures @ log(at_risk * self.mass) - self.events @ (scores - scores.max())

    def residuals(self, scores: Array) -> Array:
        """Each row's event, less the number that its hazard would lead one to expect."""
        return self.events - self.curvatures(scores)

    def curvatures(self, scores: Array) -> Array:
        """That expected number, which the true second derivative is a little below."""
        risks = self._risks(scores)
        expected: Array = (risks * self._hazards(risks.cumsum()))[self.ranks]
        return expected

    def margins(self, moves: Array) -> Array:
        """How far each event's move is above the highest, and the lowest, of the rows at risk."""
        own, events = moves[self.order].tolist(), self.y[self.order].tolist()
        extremes = list(accumulate(own, max)), list(accumulate(own, min))
        failed = [i for i, event in enumerate(events) if event]
        margins = Array([own[i] - others[self.ends[i]] for others in extremes for i in failed])
        # Tied events would not come any closer before the scores left the range of exp.
        return margins * (abs(margins) > 1e-5 * margins.max())

    def hessian_roots(self, blocks: list[Grid], scores: Array) -> Iterator[Grid]:
        """The Hessian is a sum of covariances over the rows at risk. As in Welford's method, each
        row adds to them the square of its distance from the mean of the rows before it."""
        risks, n = self._risks(scores), len(scores)
        at_risk = risks.cumsum()
        columns = grid_of(take_rows(blocks[0], self.order))
        means = (columns * risks).cumsum(1) / at_risk
        distances = grid_of(take_rows(columns, range(1, n))) - grid_of(
            take_rows(means, range(n - 1))
        )
        counts = (risks * self._hazards(at_risk))[1:] * (at_risk[:-1] / at_risk[1:])
        yield distances * sqrt(counts + 1e-200)

    def survival(self, fitted: Array, scores: Array, times: Values | None) -> Survival:
        """From Breslow's estimate of the cumulative hazard, by default at each event's time."""
        failed = self.failures.nonzero()[0].tolist()[::-1]
        hazards = self._hazards(self._risks(fitted).cumsum()).tolist()
        steps, levels = [self.times[i] for i in failed], [0.0, *(hazards[i] for i in failed)]
        wanted = steps if times is None else as_vector(times, "times")
        baseline = array_like(scores, [-levels[bisect_right(steps, time)] for time in wanted])
        risks = exp(scores - fitted.max()).tolist()
        return Survival(wanted, [exp(baseline * risk).tolist() for risk in risks])

    def _risks(self, scores: Array) -> Array:
        """Sorted, and relative to the highest. The floor keeps every total above zero."""
        return self.sorted_shares * exp(maximum(scores[self.order] - scores.max(), -600.0))

    def _hazards(self, at_risk: Array) -> Array:
        """The cumulative hazard at each row's time."""
        hazards: Array = (self.failures / at_risk)[::-1].cumsum()[::-1]
        return hazards
