"""The posterior of the weights, under Gaussian noise and an independent Gaussian prior on each.

Its mean is ridge at lambda = noise_sd^2 / prior_sd^2, and its covariance is
noise_sd^2 (X'X + lambda I)^-1. A direction that the data never sees keeps the prior's spread.
"""

import math
from dataclasses import dataclass

from pycore.inputs.values import Rows, Values
from pycore.linalg.vectors import Matrix, Vector, dot, norm, scaled
from pycore.problem.sample import Sample
from pycore.solvers.ridge import penalized_qr
from pycore.stats.conventions import from_prior
from pycore.work import finish


@dataclass(frozen=True)
class Posterior:
    """On the scale of the prior: for one standard deviation of a column, if standardized."""

    alpha: float  # the ridge penalty that gives the same mean
    mean: Vector
    sd: Vector
    covariance: Matrix


def posterior(
    X: Rows, y: Values, noise_sd: float, prior_sd: float, standardize: bool = True
) -> Posterior:
    problem = finish(finish(Sample.read(X, y, standardize=standardize)).problem())
    alpha = from_prior(problem.n, prior_sd, noise_sd)
    qr = finish(penalized_qr(finish(problem.qr()), [alpha] * len(problem.columns)))
    by_feature = sorted(zip(qr.pivots, qr.triangle.inverse(), strict=True))
    roots = [scaled(root, noise_sd / math.sqrt(problem.n)) for _, root in by_feature]
    covariance = [[dot(a, b) for b in roots] for a in roots]
    return Posterior(alpha, qr.solve(), [norm(root) for root in roots], covariance)
