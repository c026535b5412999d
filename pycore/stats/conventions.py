"""The same fit in other people's terms. Throughout, n is the number of rows being fitted."""

import math
from typing import Literal

from pycore.errors import InputError
from pycore.families import Family, likelihood_of
from pycore.inputs.values import non_negative, one_of, positive, proportion


def to_lambda(alpha: float, n: int, l1_ratio: float) -> float:
    """The lambda of RSS + lambda * (mix * |w|_1 + (1 - mix) * |w|^2).

    That is n alpha for ridge and 2 n alpha for the lasso. In between, see `to_lambda_mix`.
    """
    return non_negative(alpha, "alpha") * _lambda_per_alpha(n, l1_ratio)


def from_lambda(lam: float, n: int, l1_ratio: float) -> float:
    """The alpha that `to_lambda` turns into this lambda."""
    return non_negative(lam, "lambda") / _lambda_per_alpha(n, l1_ratio)


def to_lambda_mix(l1_ratio: float) -> float:
    """The mix that goes with `to_lambda`. It differs because that penalty has no half."""
    return 2 * proportion(l1_ratio, "l1_ratio") / (1 + l1_ratio)


def from_lambda_mix(mix: float) -> float:
    """The l1_ratio that `to_lambda_mix` turns into this mix."""
    return proportion(mix, "The mix") / (2 - mix)


def balanced_l1_ratio(mix: float, y_sd: float) -> float:
    """The l1_ratio that acts on y as `mix` would on y standardized, so as glmnet's alpha does.

    Weights grow with y, and their squares grow faster. So a fixed l1_ratio is nearly ridge for a
    y in small units, such as rupees, and nearly the lasso for the same y in millions.
    """
    return from_glmnet(1.0, mix, y_sd)[1]


def _lambda_per_alpha(n: int, l1_ratio: float) -> float:
    return positive(n, "n") * (1 + proportion(l1_ratio, "l1_ratio"))


def to_sklearn(
    alpha: float, n: int, l1_ratio: float, family: Family = "gaussian"
) -> tuple[str, dict[str, float]]:
    """The scikit-learn estimator and arguments for the same fit on the same scaled columns."""
    alpha, l1_ratio = non_negative(alpha, "alpha"), proportion(l1_ratio, "l1_ratio")
    return likelihood_of(family).in_sklearn(alpha, positive(n, "n"), l1_ratio)


def from_sklearn(estimator: str, n: int, **arguments: float) -> tuple[float, float]:
    """(alpha, l1_ratio) for a scikit-learn estimator. Missing arguments take its defaults."""
    defaults = {
        "LinearRegression": {},
        "Ridge": {"alpha": 1.0},
        "Lasso": {"alpha": 1.0},
        "ElasticNet": {"alpha": 1.0, "l1_ratio": 0.5},
        "PoissonRegressor": {"alpha": 1.0},
        "LogisticRegression": {"C": 1.0, "l1_ratio": 0.0},
    }
    one_of(estimator, "estimator", defaults)
    if unknown := sorted(arguments.keys() - defaults[estimator].keys()):
        raise InputError(f"{unknown[0]} does not set the penalty of {estimator}.")
    given, rows = defaults[estimator] | arguments, positive(n, "n")
    l1_ratio = proportion(given.get("l1_ratio", estimator == "Lasso"), "l1_ratio")
    if "C" in given:
        return 0.0 if given["C"] == math.inf else 1 / (rows * positive(given["C"], "C")), l1_ratio
    alpha = non_negative(given.get("alpha", 0.0), "alpha")
    return alpha / rows if estimator == "Ridge" else alpha, l1_ratio


def to_glmnet(alpha: float, l1_ratio: float, y_sd: float = 1.0) -> tuple[float, float]:
    """glmnet's (lambda, alpha). For the Gaussian family give the sd of y (ddof 0), by which
    glmnet divides y before it fits; for the other families leave that at 1."""
    return _reweigh(non_negative(alpha, "alpha"), l1_ratio, positive(y_sd, "y_sd"))


def from_glmnet(lam: float, mix: float, y_sd: float = 1.0) -> tuple[float, float]:
    """(alpha, l1_ratio) from glmnet's lambda, and its alpha as `mix`."""
    return _reweigh(non_negative(lam, "lambda"), mix, 1 / positive(y_sd, "y_sd"))


def _reweigh(strength: float, mix: float, factor: float) -> tuple[float, float]:
    """The strength and mix once the squared part of the penalty is multiplied by the factor."""
    total = proportion(mix, "The mix") + factor * (1 - mix)
    return strength * total, mix / total


def from_prior(
    n: int, scale: float, noise_sd: float = 1.0, prior: Literal["gaussian", "laplace"] = "gaussian"
) -> float:
    """The alpha whose fit is the posterior's mode: ridge for a Gaussian prior with sd `scale`,
    and the lasso for a Laplace prior. For the binomial family leave `noise_sd` at 1."""
    one_of(prior, "prior", ("gaussian", "laplace"))
    ratio = positive(noise_sd, "noise_sd") / positive(scale, "The prior's scale")
    return ratio * (ratio if prior == "gaussian" else noise_sd) / positive(n, "n")
