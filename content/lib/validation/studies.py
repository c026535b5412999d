"""What cross-validation estimates, and how it is fooled."""

from typing import Any

import numpy as np

import pycore
from data import surge
from lib.trips import COARSE_ALPHAS, rmse


def estimates_and_errors(rows: int, alpha: float, samples: int) -> tuple[list[float], list[float]]:
    """For ridge on each fresh sample: its cross-validated MSE, and its fit's MSE on new trips."""
    fresh, estimates, errors = surge().fresh(300), [], []
    for seed in range(1, samples + 1):
        trips = surge(seed, rows)
        cv = pycore.cross_validate(trips.X, trips.y, l1_ratio=0, alphas=[alpha], folds=10)
        estimates.append(cv.mean[0])
        errors.append(pycore.mse(fresh.y, cv.path.fits[0].predict(fresh.X)))
    return estimates, errors


def dips_and_wins(rows: int, samples: int) -> tuple[list[float], int]:
    """For ridge on fresh samples: each fall of the CV curve from its lightest penalty, and
    how often its choice beats least squares on new trips."""
    fresh, dips, wins = surge().fresh(300), [], 0
    for seed in range(1, samples + 1):
        trips = surge(seed, rows)
        cv = pycore.cross_validate(trips.X, trips.y, l1_ratio=0, alphas=COARSE_ALPHAS)
        dips.append(1 - min(cv.mean) / cv.mean[-1])
        wins += rmse(cv.path.at(cv.alpha_min), fresh) < rmse(cv.path.at(0), fresh)
    return dips, wins


def flattered(rows: int, samples: int) -> int:
    """In how many fresh samples ridge's lowest CV score is below its nested score."""
    count = 0
    for seed in range(1, samples + 1):
        trips, nested = surge(seed, rows), 0.0
        cv = pycore.cross_validate(trips.X, trips.y, l1_ratio=0, alphas=COARSE_ALPHAS)
        for fold in range(5):
            rest = trips.rows(i for i in range(rows) if cv.folds[i] != fold)
            inner = pycore.cross_validate(rest.X, rest.y, l1_ratio=0, alphas=COARSE_ALPHAS, folds=4)
            nested += cv.fold_errors[fold][inner.index_min] * cv.folds.count(fold) / rows
        count += min(cv.mean) < nested
    return count


def screening_scores(samples: int) -> tuple[list[float], list[float]]:
    """The experiment of the sim leaky-folds on fresh noise: R² with the leak, and without."""
    random, folds = np.random.default_rng(0), np.arange(40) % 5
    scores: tuple[list[float], list[float]] = [], []
    for _ in range(samples):
        X, y = random.normal(size=(40, 1000)), random.normal(size=40)
        leaky, sound = np.zeros(40), np.zeros(40)
        from_all_rows = _shortlist(X, y)
        for fold in range(5):
            out = folds == fold
            from_the_others = _shortlist(X[~out], y[~out])
            leaky[out] = _ridge_guesses(X[:, from_all_rows], y, out, 0.3)
            sound[out] = _ridge_guesses(X[:, from_the_others], y, out, 0.3)
        scores[0].append(pycore.r2(y, leaky))
        scores[1].append(pycore.r2(y, sound))
    return scores


def family_scores(samples: int, spread: float) -> tuple[list[float], list[float]]:
    """R² on useless features, for 20 patients of five visits: by shuffled folds, and by patient.

    Visits differ by `spread` times as much as patients do.
    """
    random, patient = np.random.default_rng(0), np.arange(100) // 5
    scores: tuple[list[float], list[float]] = [], []
    for _ in range(samples):
        table = random.normal(size=(20, 31))[patient] + spread * random.normal(size=(100, 31))
        for found, folds in zip(scores, (random.permutation(100) % 5, patient % 5), strict=True):
            y, guesses = table[:, 0], np.zeros(100)
            for out in (folds == fold for fold in range(5)):
                guesses[out] = _ridge_guesses(table[:, 1:], y, out, 0.3)
            found.append(pycore.r2(y, guesses))
    return scores


def _shortlist(X: Any, y: Any) -> Any:
    return np.argpartition(-np.abs((y - y.mean()) @ X) / X.std(axis=0), 10)[:10]


def _ridge_guesses(X: Any, y: Any, out: Any, alpha: float) -> Any:
    """In NumPy, because the studies above need thousands of fits."""
    Z, n = (X - X[~out].mean(axis=0)) / X[~out].std(axis=0), (~out).sum()
    b = np.linalg.solve(Z[~out].T @ Z[~out] + n * alpha * np.eye(Z.shape[1]), Z[~out].T @ y[~out])
    return y[~out].mean() + Z[out] @ b
