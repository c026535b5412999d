"""Choose among a method's models by cross-validation.

Each fold scales its own training rows and makes its own search, so the held-out rows never reach
the fit.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Unpack

from pycore.inputs.values import Rows, Values, as_flat_list
from pycore.linalg.vectors import Vector, transpose
from pycore.models.fit import Fit
from pycore.models.grid import as_alphas
from pycore.models.method import F, Maker, Method, elastic_net, net_maker
from pycore.models.paths import Path, follow, reading_share
from pycore.models.warning import warn
from pycore.problem.problem import Solution
from pycore.problem.sample import Options, Sample
from pycore.tuning.holdout import Folds, hold_out
from pycore.tuning.result import CrossValidation
from pycore.tuning.search import search
from pycore.work import Work, finish, finished, paced, portion, share


class FoldOptions(Options, total=False):
    """Every cross-validation takes these."""

    folds: Any  # a count, an id for each row, (train, test) pairs, or a scikit-learn splitter
    seed: int


@dataclass(frozen=True)
class Candidate(Generic[F]):
    """Without `settings` it takes every `stride`th point of the default grid, and searches on."""

    make: Callable[[Any], Method[F]]
    settings: Vector | None = None
    stride: int = 1
    tries_zero: bool = True


class Trial(Generic[F]):
    """One method's path on all the rows, and how each fold fared along it."""

    def __init__(self, make: Callable[[Any], Method[F]], path: Path[F], folds: Folds) -> None:
        self.make, self.path, self.folds = make, path, folds
        self.errors: list[Vector] = []
        self.settled: list[list[bool]] = []
        self.starts: list[Solution | None] = [None] * len(folds.sizes)
        self.ends: list[Solution | None] = []

    def judge(self, fold: int, training: Any) -> Work[None]:
        fits = yield from follow(self.make(training), self.path.settings, self.starts[fold])
        self.errors.append((yield from paced(self.folds.errors(fold, fits), 1.0, 1.0)))
        self.settled.append([fit.solution.settled or fit.converged for fit in fits])
        self.ends.append(fits[-1].solution)

    def result(self) -> CrossValidation[F]:
        folds, settled = self.folds, list(map(all, zip(*self.settled, strict=True)))
        errors = transpose(self.errors)
        return CrossValidation(self.path, folds.ids, folds.sizes, errors, settled, folds.notes)

    def extend(self, found: CrossValidation[F], settings: Vector) -> Work[CrossValidation[F]]:
        """No fold's problem is kept, since together they would be many times the data."""
        path = yield from portion(follow(self.path.method, settings, found.path[-1].solution), 0, 0)
        trial = Trial(self.make, path, self.folds)
        trial.starts = self.ends
        yield from _run_folds([trial], self.folds)
        self.ends, more = trial.ends if settings[-1] else self.ends, trial.result()
        errors, settled = found.errors + more.errors, found.settled + more.settled
        return replace(found, path=found.path.extended(path), errors=errors, settled=settled)


def _run_folds(trials: Sequence[Trial[Any]], folds: Folds) -> Work[None]:
    count = len(folds.sizes)
    for fold in range(count):
        training = yield from paced(folds.training(fold), fold / count, fold / count)
        for index, trial in enumerate(trials, fold * len(trials)):
            yield from share(trial.judge(fold, training), index, count * len(trials))


def validate(folds: Folds, candidates: list[Candidate[F]]) -> Work[list[CrossValidation[F]]]:
    whole, first = (yield from paced(folds.whole(), 0.0, 0.0)), 0.9 / (len(folds.sizes) + 1)
    trials, results = [], []
    for index, each in enumerate(candidates):
        method = each.make(whole)
        work = follow(method, each.settings or method.search_grid()[:: each.stride])
        path = yield from portion(share(work, index, len(candidates)), 0.0, first)
        trials.append(Trial(each.make, path, folds))
    yield from portion(_run_folds(trials, folds), first, 0.9)
    for index, (each, trial) in enumerate(zip(candidates, trials, strict=True)):
        found = trial.result()
        if not each.settings and found.path.method.setting != "size":
            searching = search(found, trial.extend, tries_zero=each.tries_zero)
            found = yield from portion(share(searching, index, len(candidates)), 0.9, 1.0)
        results.append(_with_doubts(found, is_searched=each.tries_zero and not each.settings))
    return results


def _with_doubts(cv: CrossValidation[F], *, is_searched: bool) -> CrossValidation[F]:
    doubts, settings = [], cv.path.settings
    if not cv.fit_min.converged:
        doubts.append(f"The chosen fit has not converged. {cv.fit_min.trouble}")
    elif not cv.settled[cv.index_min]:
        doubts.append("In some fold the chosen fit has not converged, or has no finite optimum.")
    if is_searched and cv.fit_min is cv.path[-1] and settings[-1] < settings[0] and settings[-1]:
        doubts.append(
            f"The error still falls at a penalty of {settings[-1]:.3g}, and with none there is "
            "no finite fit. If so good a fit is a surprise, "
            "check that no feature gives y away."
        )
    if doubts:
        warn(" ".join(doubts))
    elif not cv.converged:
        doubts.append(
            f"The chosen fit is sound, but {cv.settled.count(False)} of the {len(cv.path)} fits "
            "have no finite optimum, or did not reach it, in some fold."
        )
    return replace(cv, notes=cv.notes + doubts) if doubts else cv


def _on_sample(
    sample: Sample, candidates: list[Candidate[F]], folds: Any, seed: int
) -> Work[list[CrossValidation[F]]]:
    start = reading_share(sample, paths=6 * len(candidates))
    held = yield from paced(hold_out(sample, folds, seed), 0.0, start, 15 * len(sample.columns))
    return (yield from portion(validate(held, candidates), start, 1.0))


def tune(
    X: Rows,
    y: Values,
    makers: list[Maker[F]],
    alphas: Values | None = None,
    folds: Any = 5,
    seed: int = 0,
    **options: Unpack[Options],
) -> Work[list[CrossValidation[F]]]:
    """From the caller's data to a result for each method."""
    grid, sample = as_alphas(alphas), (yield from paced(Sample.read(X, y, **options), 0.0, 0.0))
    candidates = [Candidate(maker(sample), grid) for maker in makers]
    return (yield from _on_sample(sample, candidates, folds, seed))


def tuned(
    X: Rows,
    y: Values,
    maker: Maker[F],
    alphas: Values | None = None,
    **options: Unpack[FoldOptions],
) -> CrossValidation[F]:
    return finish(tune(X, y, [maker], alphas, **options))[0]


def cross_validate_mixes_steps(
    X: Rows,
    y: Values,
    l1_ratios: Values,
    *,
    alphas: Values | None = None,
    penalty_factors: Values | None = None,
    **options: Unpack[FoldOptions],
) -> Work[list[CrossValidation[Fit]]]:
    """`cross_validate` for several l1_ratios on the same folds, reading the rows only once."""
    makers = [net_maker(mix, penalty_factors) for mix in as_flat_list(l1_ratios, "l1_ratios")]
    return tune(X, y, makers, alphas, **options)


def cross_validate_steps(
    X: Rows,
    y: Values,
    *,
    l1_ratio: float = 1.0,
    alphas: Values | None = None,
    penalty_factors: Values | None = None,
    **options: Unpack[FoldOptions],
) -> Work[CrossValidation[Fit]]:
    """The held-out error at each alpha. Without `alphas`, it goes on while the error falls.

    `folds` is a count, 5 by default; an id for each row; (train, test) pairs; or a scikit-learn
    splitter. Counted folds are shuffled by `seed`. The other options are `fit`'s.
    """
    return (yield from tune(X, y, [net_maker(l1_ratio, penalty_factors)], alphas, **options))[0]


cross_validate = finished(cross_validate_steps)


@dataclass(frozen=True)
class Plan:
    """A path to validate. Without `alphas` it takes every `stride`th point of the default grid."""

    l1_ratio: float
    alphas: Vector | None = None
    stride: int = 1
    factors: Vector | None = None
    tries_zero: bool = True  # whether the search may end at no penalty


def validate_sample(
    sample: Sample, plans: list[Plan], folds: Any, seed: int
) -> Work[list[CrossValidation[Fit]]]:
    candidates = [
        Candidate(
            partial(elastic_net, l1_ratio=p.l1_ratio, factors=p.factors),
            p.alphas,
            p.stride,
            p.tries_zero,
        )
        for p in plans
    ]
    return _on_sample(sample, candidates, folds, seed)
