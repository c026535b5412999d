"""The sims of the chapters on practice."""

import pycore


def is_the_cv_minimum(now):
    from lib.workflow.plan import GRIDS, split

    train, _ = split(now.seed)
    grid = GRIDS[now.estimator]
    cv = pycore.cross_validate(train.X, train.y, l1_ratio=now.fit.l1_ratio, alphas=grid)
    return abs(now.alpha / cv.alpha_min - 1) < 1e-3


PROMISES = {
    "meat-spectra": {
        "Almost no penalty": lambda now: now.fit.df > 98 and abs(now.error / now.ols - 1) < 0.02,
        "Far too much": lambda now: now.fit.df < 2 and now.error > now.ols,
        "CV choice": is_the_cv_minimum,
    },
}
