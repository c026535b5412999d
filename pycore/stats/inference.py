"""How much a fit would change in another sample: standard errors, bias and variance.

Least squares and ridge are linear in y. Each weight is a fixed mix of independent noises, and
the length of that mix, its *influence*, is its standard deviation. The other families are
nearly linear in the same way, with each row weighted by its curvature.
"""

import math
from dataclasses import dataclass, replace

from pycore.errors import InputError
from pycore.inputs.values import Rows, Values, by_column, non_negative
from pycore.linalg.forms import listed_columns
from pycore.linalg.kernels import combine, like, norms, take, transposed
from pycore.linalg.qr import QR, pivoted_qr
from pycore.linalg.vectors import (
    EPSILON,
    Matrix,
    Vector,
    add_scaled,
    dot,
    norm,
    scaled,
    scatter,
    times,
    transpose,
    unit_vector,
)
from pycore.models.fit import Fit
from pycore.models.method import elastic_net
from pycore.problem.squares import LeastSquares
from pycore.solvers.ridge import penalized_qr
from pycore.stats.spectra import design
from pycore.work import finish


@dataclass(frozen=True)
class StandardErrors:
    intercept: float
    coef: Vector
    coef_std: Vector
    noise_sd: float | None  # as given or estimated; None unless the family is gaussian


def standard_errors(fit: Fit, noise_sd: float | None = None) -> StandardErrors:
    """The sampling standard deviations of an unpenalized, ridge or PCR fit.

    Those of ridge ignore its bias, so they do not make confidence intervals. Unless it is given,
    the noise variance is RSS / (n - trace(2H - H^2)), which for least squares is RSS / (n - p - 1).
    """
    problem, axes = fit.problem, fit.fixed_directions()
    if fit.separated:
        raise InputError(f"There are no standard errors. {fit.trouble}")
    if problem.likelihood.scores_per_row > 1:
        raise InputError(
            "A multinomial coefficient has meaning only beside those of the other classes, so it "
            "has no standard error. Fit the binomial family to the pair that you want to compare."
        )
    if not fit.unique:
        raise InputError(f"There are no standard errors: the columns have rank {fit.rank} only.")
    qr, factors = _factorized(fit, axes), problem.scaling.factors
    lifts = fit.goal.penalty.at(fit.alpha).lifts.tolist()
    influences = _influences(qr, lifts)
    if isinstance(problem, LeastSquares):
        given = _estimate_noise(fit, qr, influences) if noise_sd is None else noise_sd
        noise_sd = non_negative(given, "noise_sd")
    elif noise_sd is not None:
        raise InputError(f"The {fit.family} family has no noise_sd.")
    if axes is not None:
        mixes = ([axis[j] for axis in axes] for j in range(problem.width))
        influences = [combine(influences, mix, qr.rank) for mix in mixes]
    unit = (1.0 if noise_sd is None else noise_sd) / math.sqrt(fit.observations)
    coef = [unit * factor * norm(mix) for factor, mix in zip(factors, influences, strict=False)]
    # The intercept is the level, less the weights times the means. For least squares the level is
    # the mean of y, whose noise is independent of theirs.
    origin = [*times(problem.scaling.means, factors), -1.0][: len(influences)]
    spread = math.hypot(isinstance(problem, LeastSquares), *combine(influences, origin, qr.rank))
    intercept = unit * spread * problem.has_intercept
    return StandardErrors(intercept, coef, times(coef, problem.scaling.sds), noise_sd)


def _factorized(fit: Fit, axes: Matrix | None) -> QR:
    """Of columns whose dot products are the Hessian: along the axes, if there are any."""
    problem = fit.problem
    if axes is not None:
        columns = like(
            problem.table, [combine(problem.columns, a, len(problem.target)) for a in axes]
        )
        return finish(pivoted_qr(columns, problem.target, scaled(norms(columns), EPSILON)))
    if isinstance(problem, LeastSquares):
        return finish(problem.qr())
    root = finish(problem.hessian_root(problem.scores(fit.solution), problem.whole))
    return finish(pivoted_qr(root, [0.0] * len(root[0]), scaled(norms(root), 16 * EPSILON)))


def _estimate_noise(fit: Fit, qr: QR, influences: Matrix) -> float:
    """Noise in a rotated row is partly fitted, and the rest shows in the residuals."""
    fitted = (combine(qr.columns, response, qr.rank) for response in transpose(influences))
    unfitted = sum(math.dist(f, unit_vector(i, qr.rank)) ** 2 for i, f in enumerate(fitted))
    spare = fit.observations - fit.problem.has_intercept - qr.rank + unfitted
    if spare < 1e-12:
        raise InputError(
            f"The fit to {fit.n} rows is exact, so the noise is unknown: give noise_sd."
        )
    return math.sqrt(fit.rss / spare)


def _influences(qr: QR, lifts: Vector) -> Matrix:
    """For each weight, its response to one unit of noise in each rotated row."""
    width = len(qr.columns)
    if not qr.rank:
        return [[] for _ in range(width)]
    if not any(lifts):
        pokes = (unit_vector(i, qr.rank) for i in range(qr.rank))
        return transpose(replace(qr, target=poke).solve() for poke in pokes)
    ridge = finish(penalized_qr(qr, lifts))
    rows = transposed(take(qr.columns, ridge.pivots))
    return transpose(scatter(ridge.triangle.solve(row), ridge.pivots, width) for row in rows)


@dataclass(frozen=True)
class BiasVariance:
    """Averages over all the noise that could have been, with the features held fixed."""

    coef_mean: Vector
    coef_bias: Vector
    coef_variance: Vector
    squared_bias: float  # of the predictions
    variance: float  # of the predictions, with the intercept's share
    noise: float

    @property
    def expected_error(self) -> float:
        """The expected squared error on a new observation."""
        return self.squared_bias + self.variance + self.noise


def ridge_bias_variance(
    X: Rows,
    true_coef: Values,
    noise_sd: float,
    alpha: float,
    standardize: bool = True,
    at: Rows | None = None,
) -> BiasVariance:
    """Exactly, with no simulation. Predictions are averaged over the rows `at`, by default X."""
    alpha, noise_sd = non_negative(alpha, "alpha"), non_negative(noise_sd, "noise_sd")
    problem = design(X, standardize)
    factors, height = problem.scaling.factors, len(problem.target)
    truth = by_column(true_coef, "true_coef", problem.legend.names, len(factors))
    # Ridge is linear, so its mean is its fit to the signal alone.
    true_weights = [c / factor if factor else 0.0 for c, factor in zip(truth, factors, strict=True)]
    problem = problem.aimed_at(combine(problem.columns, true_weights, height))
    mean = finish(elastic_net(problem, 0.0).fit(alpha, None)).coef
    bias = add_scaled(mean, -1.0, truth)

    unit, qr = noise_sd / math.sqrt(problem.n), finish(problem.qr())
    influences = [
        scaled(mix, unit * factor)
        for mix, factor in zip(_influences(qr, [alpha] * len(factors)), factors, strict=True)
    ]
    centered = problem.scaling.center(X if at is None else at, problem.legend.coding)
    rows = transpose(listed_columns(centered))
    wobbles = [norm(combine(influences, row, qr.rank)) for row in rows]
    misses = [dot(row, bias) for row in rows]
    return BiasVariance(
        coef_mean=mean,
        coef_bias=bias,
        coef_variance=[dot(mix, mix) for mix in influences],
        squared_bias=dot(misses, misses) / len(rows),
        variance=unit * unit + dot(wobbles, wobbles) / len(rows),
        noise=noise_sd * noise_sd,
    )
