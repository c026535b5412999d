"""Many samples of pumps, to see what is typical."""

from collections.abc import Sequence
from math import log

import numpy as np

import pycore
from lib.survival.pumps import SHAPE, pumps

ROWS, USELESS = 100, 27
LASSO_ALPHAS = pycore.log_grid(0.4, 0.02, 14)
RIDGE_ALPHAS = pycore.log_grid(10, 0.03, 8)


def estimates(seed: int, n: int = 200) -> dict[str, Sequence[float]]:
    """Three unpenalized estimates of the log hazard ratios.

    For these pumps a log hazard ratio is exactly -SHAPE times the effect on the log of the life.
    So the regressions are given the true shape, and would be right but for the censoring.
    """
    sample = pumps(n, seed)
    X, logs, failed = np.array(sample.X), np.log(sample.times), np.array(sample.failed) == 1
    return {
        "Every time": [-SHAPE * b for b in pycore.fit(X, logs, 0).coef],
        "Failures only": [-SHAPE * b for b in pycore.fit(X[failed], logs[failed], 0).coef],
        "Cox": pycore.fit(X, sample.y, 0, family="cox").coef,
    }


def tuned_lasso(seed: int) -> pycore.CrossValidation:
    sample = pumps(ROWS, seed, USELESS)
    return pycore.cross_validate(np.array(sample.X), sample.y, family="cox", alphas=LASSO_ALPHAS)


def contest(seeds: Sequence[int]) -> dict[str, list[float]]:
    """Each method's concordance on fresh pumps, for each training sample."""
    fresh = pumps(600, -1, USELESS)
    new, results = np.array(fresh.X), dict[str, list[float]]()
    for seed in seeds:
        sample = pumps(ROWS, seed, USELESS)
        X, logs = np.array(sample.X), [log(time) for time in sample.times]
        ridge = pycore.cross_validate(X, sample.y, family="cox", l1_ratio=0, alphas=RIDGE_ALPHAS)
        on_times = pycore.cross_validate(X, logs, alphas=LASSO_ALPHAS).fit_min
        told = pycore.fit(X[:, :2], sample.y, 0, family="cox")
        scores = {
            "Cox, no penalty": ridge.path.at(0).scores(new),
            "Cox, ridge": ridge.fit_min.scores(new),
            "Lasso on log times": [-life for life in on_times.predict(new)],
            "Cox, lasso": tuned_lasso(seed).fit_min.scores(new),
            "Cox, real features": told.scores(new[:, :2]),
            "True scores": fresh.true_scores,
        }
        for name, score in scores.items():
            results.setdefault(name, []).append(pycore.concordance(fresh.y, score))
    return results
