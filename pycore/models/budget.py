"""Name a point on a path by the size of its coefficients, or by its degrees of freedom.

A penalty is a price, and a budget t is the limit that leads to the same fit:
minimize the mean loss subject to l1_ratio * |w|_1 + (1 - l1_ratio) / 2 * |w|^2 <= t.
For the lasso t is |w|_1, and for ridge it is half of |w|^2.
"""

import math
from collections.abc import Callable

from pycore.errors import InputError
from pycore.inputs.values import non_negative, positive
from pycore.models.paths import Path
from pycore.work import finish


def budget_for_alpha(path: Path, alpha: float) -> float:
    fit = path.at(alpha)
    return fit.goal.penalty.value(fit.problem.weights(fit.solution))


def alpha_for_budget(path: Path, budget: float) -> float:
    """The smallest alpha that keeps within the budget: 0 if the budget does not bind."""
    if not non_negative(budget, "budget"):
        return path.alpha_max
    if not finish(path[0].goal.solve(0.0)).separation and budget_for_alpha(path, 0.0) <= budget:
        return 0.0
    return _first_within(path, lambda alpha: budget_for_alpha(path, alpha), budget)


def alpha_for_df(path: Path, df: float) -> float:
    """The alpha at which ridge has this many degrees of freedom."""
    problem, penalty = path[0].problem, path[0].goal.penalty
    if penalty.l1:
        raise InputError("Only ridge has one alpha for each df. Otherwise look along path.dfs.")
    free_scores = max(problem.likelihood.scores_per_row - 1, 1)
    rank = path[0].rank * free_scores
    if positive(df, "df") > rank:
        raise InputError(f"df cannot exceed the rank of the columns, {rank}, but is {df}.")
    if df <= (least := problem.rank_of(penalty.free) * free_scores):
        raise InputError(f"df must exceed that of the unpenalized features, {least}, but is {df}.")
    return 0.0 if df == rank else _first_within(path, lambda alpha: path.at(alpha).df, df)


def _first_within(path: Path, measure: Callable[[float], float], limit: float) -> float:
    """Bisect on the logarithm of alpha, for a measure that falls as alpha grows."""
    low = high = path.alphas[0] or 1.0
    floor = max(1e-40 * (path.alphas[-1] or low), 1e-300)
    while measure(high) > limit:
        low, high = high, 100 * high
    while measure(low) <= limit:
        low, high = low / 100, low
        if low < floor:
            return 0.0
    while high > low * (1 + 1e-14):
        middle = math.sqrt(low) * math.sqrt(high)
        low, high = (middle, high) if measure(middle) > limit else (low, middle)
    return high
