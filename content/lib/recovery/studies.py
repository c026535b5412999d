"""The lasso and its rivals on fresh samples."""

from collections.abc import Sequence
from math import dist
from typing import Any

import numpy as np

import pycore
from data.theory import impostor, three_of_eight
from lib.lasso.studies import recoverable
from lib.recovery.concave_penalties import coefficients
from lib.recovery.witness import ALPHA, NOISE

ALPHAS = pycore.log_grid(1, 0.05, 12)


def exact_lists(penalty: str, rows: int, samples: int) -> float:
    """With an impostor: the percentage of samples in which some penalty finds the truth."""
    found = 0
    for data in (impostor(seed, rows) for seed in range(samples)):
        if penalty == "lasso":
            found += recoverable(data)
        elif penalty == "subsets":
            models = pycore.best_subsets(data.X, data.y)
            found += list(data.true_coef) in [np.sign(model.coef).tolist() for model in models]
        else:
            found += list(data.true_coef) in np.sign(coefficients(data, penalty, ALPHAS)).tolist()
    return 100 * found / samples


def distances(penalty: str, alpha: float, samples: int) -> list[float]:
    """From the true coefficients, in fresh samples of three real features among eight."""
    drawn = map(three_of_eight, range(1, samples + 1))
    return [dist(coefficients(data, penalty, [alpha])[0], data.true_coef_std) for data in drawn]


def tuned_lists(rows: int, seed: int) -> dict[str, list[int]]:
    """What the lasso keeps of 200 features, the first five real, at three choices of α."""
    random = np.random.RandomState(seed)
    X = random.normal(size=(rows, 200))
    y = random.normal(X[:, :5].sum(axis=1), NOISE)
    cv = pycore.cross_validate(X, y, alphas=pycore.log_grid(ALPHA, 0.025, 10))
    fits = {f"α = {ALPHA}": cv.path.at(ALPHA), "CV, one s.e.": cv.fit_1se, "CV minimum": cv.fit_min}
    return {name: fit.active for name, fit in fits.items()}


def borrowed_shares(X: Any, support: list[int], signs: list[int]) -> Any:
    """Each feature's m, if this were the truth. For those in the support it is their sign."""
    correlations = np.corrcoef(np.transpose(X))
    within = correlations[np.ix_(support, support)]
    return correlations[:, support] @ np.linalg.solve(within, signs)


def halfway(rows: Sequence[int], percentages: Sequence[float]) -> float:
    """The number of rows at which a rising curve passes 50%."""
    return float(np.interp(50, np.maximum.accumulate(percentages), rows))
