"""Three textbook solvers that show their working. `fit` uses quicker and more exact methods.

Each minimizes RSS / 2n + alpha * (l1_ratio * |w|_1 + (1 - l1_ratio) / 2 * |w|^2) on standardized
columns, starts from zero, and stops when no weight moved by more than `tolerance` in a sweep.
That is the usual rule, and it can stop far from the optimum: the violation tells.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice

from pycore.inputs.values import Rows, Values, non_negative, proportion, whole_number
from pycore.linalg.entrywise import array_like
from pycore.linalg.forms import listed_columns
from pycore.linalg.vectors import (
    Vector,
    add_scaled,
    dot,
    sign,
    times,
)
from pycore.models.fit import ACCEPTED_VIOLATION
from pycore.penalties.net import ElasticNet, soft_threshold
from pycore.problem.problem import Solution
from pycore.problem.sample import Sample
from pycore.problem.squares import LeastSquares
from pycore.work import finish


def _coordinate_sweeps(problem: LeastSquares, l1: float, l2: float) -> Iterator[Vector]:
    """Give each weight in turn its best value, with the others held still."""
    weights, residuals = [0.0] * len(problem.columns), problem.target
    while True:
        for j, column in enumerate(listed_columns(problem.columns)):
            alone = weights[j] + dot(column, residuals)  # its best value with no penalty
            best = soft_threshold(alone, l1) / (1 + l2)
            residuals = add_scaled(residuals, weights[j] - best, column)
            weights[j] = best
        yield weights.copy()


def _subgradient_sweeps(problem: LeastSquares, l1: float, l2: float) -> Iterator[Vector]:
    """Step downhill as if there were no corner. Weights jitter around zero and never land on
    it, so with a corner the steps must shrink."""
    weights, first_rate = [0.0] * len(problem.columns), _safe_rate(problem, l2)
    for sweep in count(1):
        rate = first_rate / math.sqrt(sweep) if l1 else first_rate
        correlations = problem.correlations(Solution(weights)).tolist()
        weights = [
            w + rate * (correlation - l2 * w - l1 * sign(w))
            for w, correlation in zip(weights, correlations, strict=True)
        ]
        yield weights


def _proximal_sweeps(problem: LeastSquares, l1: float, l2: float) -> Iterator[Vector]:
    """Step downhill on the smooth part, and then let the corner catch what comes near zero."""
    weights, rate = [0.0] * len(problem.columns), _safe_rate(problem, l2)
    while True:
        correlations = problem.correlations(Solution(weights)).tolist()
        weights = [
            soft_threshold(w + rate * (correlation - l2 * w), rate * l1)
            for w, correlation in zip(weights, correlations, strict=True)
        ]
        yield weights


def _safe_rate(problem: LeastSquares, l2: float) -> float:
    """One over the greatest curvature, a step that cannot overshoot."""
    return 1 / (max(problem.singular_values, default=1.0) ** 2 + l2)


@dataclass(frozen=True)
class Sweep:
    coef: Vector
    coef_std: Vector
    objective: float
    change: float  # the largest move of any entry of coef_std
    violation: float  # as on a Fit


@dataclass(frozen=True)
class Trace:
    start: Sweep  # at zero
    sweeps: list[Sweep]
    stopped: bool  # whether the changes fell within the tolerance before the sweeps ran out

    @property
    def converged(self) -> bool:
        """Whether the last sweep meets the optimality conditions, as a Fit must."""
        return self.sweeps[-1].violation <= ACCEPTED_VIOLATION


def coordinate_descent(
    X: Rows,
    y: Values,
    alpha: float = 0.1,
    l1_ratio: float = 1.0,
    tolerance: float = 1e-10,
    max_sweeps: int = 1000,
) -> Trace:
    """Set one weight at a time to its best value, and record each sweep through them all."""
    return _trace(_coordinate_sweeps, X, y, alpha, l1_ratio, tolerance, max_sweeps)


def subgradient_descent(
    X: Rows,
    y: Values,
    alpha: float = 0.1,
    l1_ratio: float = 1.0,
    tolerance: float = 1e-10,
    max_sweeps: int = 1000,
) -> Trace:
    """Step against a subgradient of the whole objective, and record each step."""
    return _trace(_subgradient_sweeps, X, y, alpha, l1_ratio, tolerance, max_sweeps)


def proximal_gradient(
    X: Rows,
    y: Values,
    alpha: float = 0.1,
    l1_ratio: float = 1.0,
    tolerance: float = 1e-10,
    max_sweeps: int = 1000,
) -> Trace:
    """Take a gradient step and then a soft threshold, and record each such pair."""
    return _trace(_proximal_sweeps, X, y, alpha, l1_ratio, tolerance, max_sweeps)


def _trace(
    sweeps: Callable[[LeastSquares, float, float], Iterator[Vector]],
    X: Rows,
    y: Values,
    alpha: float,
    l1_ratio: float,
    tolerance: float,
    max_sweeps: int,
) -> Trace:
    alpha, l1_ratio = non_negative(alpha, "alpha"), proportion(l1_ratio, "l1_ratio")
    tolerance = non_negative(tolerance, "tolerance")
    limit = whole_number(max_sweeps, "max_sweeps", least=1)
    sample = finish(Sample.read(X, y, "gaussian"))
    problem = sample.squares(finish(sample.summarize()))
    terms, zeros = ElasticNet(problem, l1_ratio).at(alpha), [0.0] * problem.width
    record = [_describe(problem, terms, zeros, zeros)]
    for weights in islice(sweeps(problem, alpha * l1_ratio, alpha * (1 - l1_ratio)), limit):
        record.append(_describe(problem, terms, weights, record[-1].coef_std))
        if record[-1].change <= tolerance:
            break
    return Trace(record[0], record[1:], stopped=record[-1].change <= tolerance)


def _describe(problem: LeastSquares, terms: ElasticNet, weights: Vector, before: Vector) -> Sweep:
    own = array_like(problem.table, weights)
    residuals = problem.likelihood.residuals(problem.whole.scores(own))
    breach = terms.breaches(
        own, problem.whole.correlations(residuals)
    ).max()  # Every column has size 1.
    return Sweep(
        coef=times(weights, problem.scaling.factors),
        coef_std=weights,
        objective=float(residuals @ residuals) / 2 + terms.value(own),
        change=max(map(abs, add_scaled(weights, -1.0, before))),
        violation=max(float(breach), 0.0) / (problem.target_sd or 1.0),
    )
