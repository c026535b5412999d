"""Classifiers on fresh trips."""

import pycore
from data import SURGE_CUT, SURGE_TRAINING_TRIPS, surge
from lib.classification.surge_classes import log_odds


def penalty_gains(samples: int) -> list[float]:
    """For each fresh sample, how much a cross-validated ridge penalty lowers the log-loss."""
    judge, gains = surge().fresh(400, seed=1), []
    for seed in range(1, samples + 1):
        trips = surge(seed, SURGE_TRAINING_TRIPS)
        labels, alphas = trips.labels(SURGE_CUT), pycore.log_grid(0.1, 0.001, 5)
        cv = pycore.cross_validate(trips.X, labels, l1_ratio=0, alphas=alphas, family="binomial")
        plain, tuned = (
            pycore.log_loss(judge.labels(SURGE_CUT), cv.path.at(alpha).predict(judge.X))
            for alpha in (0, cv.alpha_min)
        )
        gains.append(plain - tuned)
    return gains


def regression_gains(samples: int) -> list[float]:
    """For each fresh sample, how far regressing and cutting leads the best of three classifiers."""
    judge, gains = surge().fresh(400, seed=1), []
    for seed in range(1, samples + 1):
        trips = surge(seed, SURGE_TRAINING_TRIPS)
        rivals = pycore.fit_path(
            trips.X,
            trips.labels(SURGE_CUT),
            l1_ratio=0,
            alphas=[0.03, 0.01, 0.003],
            family="binomial",
        )
        regression, *classifiers = (
            pycore.log_loss_from_scores(judge.labels(SURGE_CUT), log_odds(fit, judge, SURGE_CUT))
            for fit in (pycore.fit(trips.X, trips.y, 0), *rivals.fits)
        )
        gains.append(min(classifiers) - regression)
    return gains
