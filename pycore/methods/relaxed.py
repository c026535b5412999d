"""The relaxed lasso: the lasso chooses the features, and some or all of its shrinkage is undone.

This is the form of Hastie, Tibshirani and Tibshirani (2020) and of glmnet: gamma times the lasso,
plus 1 - gamma times least squares on the features that the lasso kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Unpack

from pycore.inputs.values import Rows, Values, as_flat_list, non_negative, proportion
from pycore.linalg.entrywise import Array
from pycore.linalg.forms import listed
from pycore.linalg.vectors import Vector, add_scaled, scaled, scatter, sign
from pycore.models.fit import Fit
from pycore.models.method import Maker, Method, elastic_net
from pycore.models.paths import Path, traced
from pycore.problem.problem import Problem, Solution
from pycore.problem.sample import Options
from pycore.problem.squares import least_squares
from pycore.solvers.subsets import Refitter
from pycore.tuning.result import CrossValidation
from pycore.tuning.validation import FoldOptions, tuned
from pycore.work import Steps


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RelaxedFit(Fit):
    """Its `df` counts the features, and so leaves out what it cost to choose them."""

    gamma: float
    lasso: Fit
    unshrunk: Vector  # the weights of least squares on the lasso's features

    shown = ("alpha", "gamma")

    def blended(self, gamma: float) -> "RelaxedFit":
        """The same features, with another share of the lasso's shrinkage."""
        gamma, shrunk = proportion(gamma, "gamma"), listed(self.lasso.solution.weights)
        weights = add_scaled(scaled(shrunk, gamma), 1 - gamma, self.unshrunk)
        return replace(self, solution=Solution(weights), gamma=gamma)

    @property
    def penalty(self) -> float:
        """On its own features it is the lasso at gamma * alpha."""
        return self.gamma * super().penalty

    @cached_property
    def unique(self) -> bool:
        return self.lasso.unique

    def _breaches(self, correlations: Array) -> Sequence[float]:
        """The lasso's own conditions, and a correlation of gamma * alpha for each feature kept."""
        held, sizes, coef = self.gamma * self.alpha, self.problem.scaling.sizes, self.lasso.coef
        own = (abs(correlations[j] - held * sign(coef[j])) / sizes[j] for j in self.lasso.active)
        return [self.lasso.violation * self.problem.target_sd, *own]


class Relaxing(Method[RelaxedFit]):
    def __init__(self, given: Problem, gammas: Vector) -> None:
        problem = least_squares(given, "The relaxed lasso's blends")
        self.lasso, self.gammas = elastic_net(problem, 1.0), gammas
        self.fitter = Refitter(problem.columns, problem.target)

    def grid(self) -> Vector:
        return self.lasso.grid()

    def fit(self, setting: float, start: Solution | None) -> Steps[RelaxedFit]:
        lasso = yield from self.lasso.fit(setting, None)
        unshrunk = listed(lasso.solution.weights)
        if setting:
            found = self.fitter.on(lasso.active)  # The lasso never admits a dependent column.
            unshrunk = scatter(found.values(), found, len(unshrunk))
        fit = RelaxedFit(
            lasso.goal, lasso.solution, setting, gamma=1, lasso=lasso, unshrunk=unshrunk
        )
        return fit.blended(self.gammas[0])

    def variants(self, fit: RelaxedFit) -> list[RelaxedFit]:
        return [fit, *map(fit.blended, self.gammas[1:])]


def _maker(gammas: Vector) -> Maker[RelaxedFit]:
    return lambda sample: partial(Relaxing, gammas=gammas)


def relaxed_lasso(
    X: Rows, y: Values, alpha: float = 0.1, gamma: float = 0.0, **options: Unpack[Options]
) -> RelaxedFit:
    """A gamma of 1 is the lasso, and 0 is least squares on its features."""
    return traced(X, y, _maker([gamma]), [non_negative(alpha, "alpha")], **options)[0]


def relaxed_path(
    X: Rows,
    y: Values,
    *,
    gamma: float = 0.0,
    alphas: Values | None = None,
    **options: Unpack[Options],
) -> Path[RelaxedFit]:
    """`relaxed_lasso` at every alpha, in descending order: by default on the lasso's grid."""
    return traced(X, y, _maker([gamma]), alphas, **options)


def cross_validate_relaxed(
    X: Rows,
    y: Values,
    gammas: Values = (1.0, 0.75, 0.5, 0.25, 0.0),
    alphas: Values | None = None,
    **options: Unpack[FoldOptions],
) -> CrossValidation[RelaxedFit]:
    """Held-out mean squared error for every pair: by descending alpha, then descending gamma."""
    shares = sorted((proportion(g, "gammas") for g in as_flat_list(gammas, "gammas")), reverse=True)
    return tuned(X, y, _maker(shares), alphas, **options)
