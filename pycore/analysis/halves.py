"""Would other rows have led to the same features? Fit halves of the training rows, and see."""

from dataclasses import dataclass, replace

from pycore.analysis.design import by_class
from pycore.analysis.tuning import Result
from pycore.errors import InputError
from pycore.linalg.vectors import Vector
from pycore.models.fit import Fit
from pycore.models.method import elastic_net
from pycore.models.paths import follow
from pycore.problem.sample import Sample
from pycore.work import Work, paced, share

HALVES = 20
FIRM = 0.8


@dataclass(frozen=True)
class Stability:
    """For each term, the share of halves that keep it, with the sign that the whole fit gave it.

    Halves differ from the whole about as much as a fresh table of the same size would.
    """

    shares: Vector
    halves: int


def refitted(sample: Sample, fit: Fit) -> Work[Fit]:
    """With the same penalty. It is approached from above, as on a path."""
    problem = yield from paced(sample.problem(), 0.0, 0.3)
    alphas = [fit.alpha * 4**k for k in (2, 1, 0)] if fit.l1_ratio else [fit.alpha]
    return (yield from share(follow(elastic_net(problem, fit.l1_ratio), alphas), 1, 2))[-1]


def stability_steps(result: Result) -> Work[Stability]:
    study, sample = result.design.study, result.design.sample
    signs, places = by_class(result.fit.coef), {row: i for i, row in enumerate(study.training)}
    counts, halves = [0] * len(signs[0]), 0
    for index in range(HALVES):
        pool = replace(study.pool, seed=study.pool.seed + index // 2)
        if study.is_by_time:  # Whole spells, since neighbours in time are alike.
            spells = pool.spells(study.training, [k / 20 for k in range(1, 20)])
            units = {row: spell[0] for spell in spells for row in spell}
            pool = replace(pool, units=units)
        half = set(pool.drawn(study.training, 0.5, "halves"))
        rows = [places[row] for row in study.training if (row in half) == bool(index % 2)]
        try:
            fit = yield from share(refitted(sample.take(rows), result.fit), index, HALVES)
        except InputError:  # This half lacks a class, or has no events.
            continue
        halves += 1
        for j in fit.active:
            pairs = [(a[j], b[j]) for a, b in zip(signs, by_class(fit.coef), strict=True)]
            counts[j] += any(a * b > 0 for a, b in pairs) or not any(a for a, _ in pairs)
    return Stability([count / max(halves, 1) for count in counts], halves)
