"""Fit one model."""

from pycore.families import Family
from pycore.inputs.values import Rows, Values, non_negative
from pycore.models.fit import Fit
from pycore.models.method import net_maker
from pycore.models.paths import doubtful, traced_steps
from pycore.models.warning import warn_of
from pycore.problem.sample import Options
from pycore.solvers.unpenalized import Unpenalized
from pycore.work import Work, finish, finished


def fit_steps(
    X: Rows,
    y: Values,
    alpha: float = 0.1,
    l1_ratio: float = 1.0,
    family: Family = "gaussian",
    standardize: bool = True,
    *,
    weights: Values | None = None,
    penalty_factors: Values | None = None,
    offset: Values | None = None,
    intercept: bool = True,
) -> Work[Fit]:
    """Minimize mean loss + alpha * (l1_ratio * |w|_1 + (1 - l1_ratio) / 2 * |w|^2).

    The mean loss is RSS / 2n, or for the other families minus the mean log-likelihood. The
    intercept is not penalized. With `standardize`, the penalty is on the weights of columns scaled
    to a standard deviation of 1 (ddof 0); `coef` is in the original units either way.

    A row with a weight of 3 counts three times. Each feature's penalty is multiplied by its
    entry in `penalty_factors`. An `offset` is added to each row's score. Without an `intercept`,
    the columns are not centred either.
    """
    alpha = non_negative(alpha, "alpha")
    maker = net_maker(l1_ratio, penalty_factors)
    options = Options(
        family=family, standardize=standardize, weights=weights, offset=offset, intercept=intercept
    )
    return (yield from traced_steps(X, y, maker, [alpha], **options))[0]


fit = finished(fit_steps)


def refit(fit: Fit) -> Fit:
    """An unpenalized fit to the same rows, using only the features that this fit kept."""
    solution = finish(Unpenalized(fit.problem, fit.active).solve())
    found = Fit(fit.goal, solution, offered=fit.active)
    warn_of(doubtful([found]))
    return found
