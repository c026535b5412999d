"""Tune four estimators on a study's training rows, and score them on its held-out rows."""

from dataclasses import dataclass
from math import log, sqrt

import pycore
from lib.estimators import LASSO, NET, OLS, RIDGE, Estimator
from lib.own import cost
from lib.own.study import Study
from pycore import Plan, Sample, validate_sample
from pycore.linalg import combine, stored
from pycore.sim import Work, share

METHODS = (OLS, RIDGE, LASSO, NET)
FOLDS = 5
STRIDE = 3  # 34 of the default grid's 100 penalties
RULES = {"min": "Lowest CV error", "1se": "One standard error"}

Tuning = dict[Estimator, pycore.CrossValidation]


@dataclass(frozen=True)
class Result:
    """One estimator at its chosen penalty. Errors are RMSE, or log-loss for two classes."""

    cv: pycore.CrossValidation
    fit: pycore.Fit
    converged: bool
    cv_error: float | None  # None if some fold had no answer
    training_error: float
    scores: list[float]  # for the held-out rows: predictions, or log-odds
    held_error: float


def tune(study: Study) -> Work[Tuning]:
    """Only training rows come in here."""
    if is_long := cost.repays_numpy(study):
        import numpy  # noqa: F401  (This makes the page fetch it, and pycore then uses it.)
    y, weights, columns = study.y(study.training), study.weights(study.training), []
    for term in study.terms:
        columns.append(term.values(study.training))
        yield 0.0
    sample = Sample(
        stored(columns, 10**6) if is_long else columns, y, study.classes or None, weights=weights
    )
    del columns
    # With y in the thousands, a plain mix of one half would be ridge in all but name.
    spread = 1.0 if study.classes else pycore.sd(y, weights) or 1.0
    # Least squares is a row of its own, so the others keep to penalties above zero.
    plans = [
        Plan(
            pycore.balanced_l1_ratio(m.l1_ratio, spread),
            [0.0] if m is OLS else None,
            STRIDE,
            tries_zero=False,
        )
        for m in METHODS
    ]
    found = yield from validate_sample(sample, plans, FOLDS, study.choices.seed)
    return dict(zip(METHODS, found, strict=True))


def score(study: Study, tuning: Tuning, rule: str) -> Work[dict[Estimator, Result]]:
    columns = []
    for term in study.terms:
        columns.append(term.values(study.held))
        yield 0.0
    results = {}
    for done, (method, cv) in enumerate(tuning.items()):
        results[method] = yield from share(_result(study, cv, rule, columns), done, len(tuning))
    return results


def _result(
    study: Study, cv: pycore.CrossValidation, rule: str, held: list[list[float]]
) -> Work[Result]:
    index = cv.index_1se if rule == "1se" else cv.index_min
    fit = cv.path.fits[index]
    scores = [fit.intercept + value for value in combine(held, fit.coef, len(study.held))]
    yield 0.5
    cv_error = reported(study, cv.mean[index]) if cv.converged or fit.alpha else None
    training = fit.loss if study.classes else sqrt(2 * fit.loss)
    held_error = error(study, study.held, scores)
    return Result(cv, fit, fit.converged, cv_error, training, scores, held_error)


def reported(study: Study, loss: float) -> float:
    """A cross-validated loss in the units that the reader sees."""
    return loss if study.classes else sqrt(max(loss, 0.0))


def error(study: Study, rows: list[int], scores: list[float]) -> float:
    measure = pycore.log_loss_from_scores if study.classes else pycore.rmse
    return measure(study.y(rows), scores, study.weights(rows))


def skills(study: Study, scores: list[float]) -> dict[str, float | None]:
    """Further held-out measures. One that these rows cannot give is None."""
    y, weights = study.y(study.held), study.weights(study.held)
    varies = len(set(y)) > 1
    if not study.classes:
        return {"R²": pycore.r2(y, scores, weights) if varies else None}
    right = [(score >= 0) == label for score, label in zip(scores, y, strict=True)]
    auc = pycore.roc_auc(y, scores, weights) if varies else None
    return {"AUC": auc, "Accuracy": pycore.mean(right, weights)}


def baseline_score(study: Study) -> float:
    """What every row gets with no features: the training rows' mean, or its log-odds."""
    mean = pycore.mean(study.y(study.training), study.weights(study.training))
    return log(mean / (1 - mean)) if study.classes else mean
