"""How firm is the lasso's choice of features? Make it again on resamples."""

from typing import Literal

from pycore.errors import InputError
from pycore.families import Family
from pycore.inputs.values import Rows, Values, as_list, one_of, proportion, whole_number
from pycore.linalg.vectors import Matrix, Vector
from pycore.models.fit import Fit
from pycore.models.grid import as_alphas
from pycore.models.method import elastic_net
from pycore.models.paths import follow
from pycore.problem.sample import Sample
from pycore.rng import Random
from pycore.work import Work, finished, paced, share

Resampling = Literal["bootstrap", "halves"]


def selection_frequencies_steps(
    X: Rows,
    y: Values,
    alphas: Values,
    l1_ratio: float = 1.0,
    resamples: int = 100,
    seed: int = 0,
    family: Family = "gaussian",
    method: Resampling = "bootstrap",
) -> Work[Matrix]:
    """For each alpha, in the order given, the share of resamples in which each feature is kept.

    A resample is n rows drawn with replacement, or with "halves" half of the rows. Classes are
    resampled apart. With one seed, more resamples add to the earlier ones.
    """
    given = as_list(alphas, "alphas")
    grid = as_alphas(given) or []
    resamples = whole_number(resamples, "resamples", least=1)
    one_of(method, "method", ("bootstrap", "halves"))
    if not proportion(l1_ratio, "l1_ratio"):
        raise InputError("Ridge keeps every feature, so l1_ratio must be above 0.")
    sample = yield from paced(Sample.read(X, y, family), 0.0, 0.0)
    random = Random(seed, "resamples")
    counts = {alpha: [0] * len(sample.columns) for alpha in grid}
    for index in range(resamples):
        resample = sample.take(_draw(sample, random, method))
        fits = yield from share(_fits(resample, l1_ratio, list(counts)), index, resamples)
        for fit in fits:
            for j in fit.active:
                counts[fit.alpha][j] += 1
    return [[count / resamples for count in counts[float(alpha)]] for alpha in given]


selection_frequencies = finished(selection_frequencies_steps)


def _draw(sample: Sample, random: Random, method: Resampling) -> list[int]:
    kinds = sample.strata or [0] * len(sample.y)
    groups = [[i for i, own in enumerate(kinds) if own == kind] for kind in sorted(set(kinds))]
    if method == "bootstrap":
        return [row for group in groups for row in random.resample(group)]
    return [row for group in groups for row in random.shuffled(group)[: (len(group) + 1) // 2]]


def _fits(sample: Sample, l1_ratio: float, alphas: Vector) -> Work[list[Fit]]:
    problem = yield from paced(sample.problem(), 0.0, 0.5)
    return (yield from share(follow(elastic_net(problem, l1_ratio), alphas), 1, 2))
