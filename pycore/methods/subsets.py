"""Least squares on a subset of the features, for each size of subset."""

import math
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, Unpack

from pycore.errors import InputError
from pycore.inputs.values import Rows, Values, one_of, positive, whole_number
from pycore.linalg.vectors import Vector, scatter
from pycore.models.fit import Fit
from pycore.models.method import Maker, Sized
from pycore.models.objective import Objective
from pycore.models.paths import Path, traced
from pycore.problem.problem import Problem, Solution
from pycore.problem.sample import Options, Sample
from pycore.problem.squares import least_squares
from pycore.solvers.subsets import Refitter, Search
from pycore.tuning.result import CrossValidation
from pycore.tuning.validation import FoldOptions, tuned
from pycore.work import finish

Strategy = Literal["best", "forward", "backward"]

MAX_FEATURES = 25
# With more features, or too few rows for the bounds to cut anything, every subset may be tried.
MAX_SUBSETS = 2**20


class Subset(Fit):
    shown = ("size",)

    @cached_property
    def active(self) -> list[int]:
        """The features in the subset, in ascending order."""
        return list(self._features)

    @property
    def size(self) -> int:
        return len(self.active)


def best_subsets(
    X: Rows, y: Values, max_size: int | None = None, **options: Unpack[Options]
) -> Path[Subset]:
    """The subset with the least RSS at each size from 0, exactly, up to the rank of the columns."""
    return traced(X, y, _searcher("best", max_size), **options)


def forward_stepwise(
    X: Rows, y: Values, max_size: int | None = None, **options: Unpack[Options]
) -> Path[Subset]:
    """From no features, add at each step the one that lowers the RSS most."""
    return traced(X, y, _searcher("forward", max_size), **options)


def backward_stepwise(
    X: Rows, y: Values, max_size: int | None = None, **options: Unpack[Options]
) -> Path[Subset]:
    """From all the features, drop at each step the one that raises the RSS least. Listed from 0."""
    return traced(X, y, _searcher("backward", max_size), **options)


def cross_validate_subsets(
    X: Rows,
    y: Values,
    method: Strategy = "best",
    max_size: int | None = None,
    **options: Unpack[FoldOptions],
) -> CrossValidation[Subset]:
    """Held-out mean squared error at each size, with each fold making its own search."""
    one_of(method, "method", ("best", "forward", "backward"))
    return tuned(X, y, _searcher(method, max_size), **options)


def _searcher(method: Strategy, max_size: int | None) -> Maker[Subset]:
    return lambda sample: partial(_search, method=method, most=_largest(sample, method, max_size))


def _largest(sample: Sample, method: Strategy, max_size: int | None) -> int:
    """The largest size to look for. A hopeless search is refused here, before any algebra."""
    width, spare = len(sample.columns), len(sample.counted) - sample.intercept
    most = width if max_size is None else whole_number(max_size, "max_size", least=0)
    most = min(most, width, spare)
    if method == "best" and width > min(MAX_FEATURES, spare):
        count = 0
        for size in range(most + 1):
            if (count := count + math.comb(width, size)) > MAX_SUBSETS:
                raise InputError(
                    f"{width} features have too many subsets to search. The limit is "
                    f"{MAX_FEATURES} features, with more rows than features, or else "
                    f"{MAX_SUBSETS:,} subsets. Give max_size={size - 1}, or use forward_stepwise "
                    "or the lasso."
                )
    return most


def _search(given: Problem, method: Strategy, most: int) -> Sized[Subset]:
    problem = least_squares(given, "Subsets")
    search, width = Search(problem, most), len(problem.columns)
    if method == "backward" and len(search.features) > problem.n - problem.has_intercept:
        raise InputError(
            f"Backward selection starts from all {len(search.features)} features, which "
            f"{problem.n} rows cannot determine. Use forward_stepwise."
        )
    sets = {"best": search.best, "forward": search.forward, "backward": search.backward}[method]()
    fitter, goal, models = Refitter(problem.columns, problem.target), Objective(problem), []
    for chosen in sets:
        found = fitter.on(chosen)
        solution = Solution(scatter(found.values(), found, width))
        models.append(Subset(goal, solution, offered=sorted(chosen)))
    return Sized(models)


@dataclass(frozen=True)
class SubsetCriteria:
    """One value for each size d. Lower is better, except for adjusted R^2."""

    noise_sd: float
    cp: Vector  # (RSS + 2 d noise_sd^2) / n
    bic: Vector  # (RSS + log(n) d noise_sd^2) / n
    adjusted_r2: Vector  # 1 - (RSS / (n - d - 1)) / (TSS / (n - 1))

    @property
    def size_cp(self) -> int:
        return self.cp.index(min(self.cp))

    @property
    def size_bic(self) -> int:
        return self.bic.index(min(self.bic))

    @property
    def size_adjusted_r2(self) -> int:
        return self.adjusted_r2.index(max(self.adjusted_r2))


def subset_criteria(models: Path[Subset], noise_sd: float | None = None) -> SubsetCriteria:
    """Unless it is given, the noise is estimated from least squares on all the features."""
    if not isinstance(models[0], Subset):
        raise InputError("These criteria are for subsets. Otherwise use information_criteria.")
    problem, n = least_squares(models[0].problem, "Subsets"), models[0].observations
    problem.check_squarable()
    if not problem.target_sd:
        raise InputError("y is constant, so there is nothing for a subset to explain.")
    spare = n - problem.has_intercept
    if noise_sd is None:
        qr = finish(problem.qr())
        if qr.rank >= spare:
            raise InputError(
                f"{len(problem.columns)} features can fit {problem.n} rows exactly, which leaves "
                "nothing to estimate the noise from. Use cross-validation, or give noise_sd."
            )
        loss = problem.loss(Solution(qr.solve()))
        noise_sd = math.sqrt(2 * n * loss / (spare - qr.rank))
    else:
        noise_sd = positive(noise_sd, "noise_sd")
    cp, bic = (
        [(fit.rss + price * fit.size * noise_sd**2) / n for fit in models]
        for price in (2.0, math.log(n))
    )
    # A model with no rows to spare has no estimate of the noise, and is never chosen.
    variances = [fit.rss / (spare - fit.size) if fit.size < spare else math.inf for fit in models]
    adjusted = [1 - variance / (n * problem.target_sd**2 / spare) for variance in variances]
    return SubsetCriteria(noise_sd, cp, bic, adjusted)
