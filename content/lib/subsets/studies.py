"""How the searches and the criteria fare on fresh pupils, and what searching pure noise costs."""

import numpy as np

import pycore
from data import Dataset
from data.pupils import cohort
from lib.subsets.race_entrants import BEST, FORWARD, RELAXED, SNRS
from lib.subsets.race_study import GAMMAS, RIDGE_ALPHAS, SHARES, Draws, candidates


def rss_of(data: Dataset, names: tuple[str, ...]) -> float:
    if not names:
        return data.n * pycore.sd(data.y) ** 2
    return pycore.fit(data.columns(names).X, data.y, 0).rss


def fresh_cohorts(count: int) -> tuple[dict[str, list[int]], dict[str, list[int]], int]:
    """At each size, how often a greedy search finds the best subset; the size that each criterion
    chooses in each cohort; and how often the mock exam is the best single feature."""
    found = {"Forward": [0] * 9, "Backward": [0] * 9}
    sizes: dict[str, list[int]] = {"BIC": [], "Cp": [], "Adjusted R²": [], "5-fold CV": []}
    mock_first = 0
    for data in map(cohort, range(100, 100 + count)):
        cv = pycore.cross_validate_subsets(data.X, data.y)
        searches = pycore.forward_stepwise, pycore.backward_stepwise
        for tally, search in zip(found.values(), searches, strict=True):
            for best, greedy in zip(cv.path, search(data.X, data.y), strict=True):
                tally[best.size] += best.active == greedy.active
        scores = pycore.subset_criteria(cv.path)
        choices = scores.size_bic, scores.size_cp, scores.size_adjusted_r2, cv.size_min
        for chosen, size in zip(sizes.values(), choices, strict=True):
            chosen.append(size)
        mock_first += cv.path[1].active == [data.index("mock exam")]
    return found, sizes, mock_first


def noise_df(features: int, samples: int) -> list[float]:
    """For uncorrelated useless features, the best k have the k largest of p squared normals."""
    squares = np.random.default_rng(0).normal(size=(samples, features)) ** 2
    return [0.0, *np.sort(squares)[:, ::-1].mean(axis=0).cumsum().tolist()]


def race_gap() -> float:
    """The largest gap between the race's coefficients and pycore's, on a few of its samples."""
    draws, gaps = Draws.of(3, 0.7, samples=3, seed=0), []
    theirs = candidates(draws)
    for sample, ratio in enumerate((0, len(SNRS) // 2, -1)):
        X, y = draws.X[sample], draws.y[sample, ratio]
        alphas = SHARES * pycore.fit_path(X, y, alphas=[1e9]).alpha_max
        relaxed = pycore.relaxed_path(X, y, alphas=alphas * np.where(SHARES < 1, 1, 2))
        ours = {
            BEST: pycore.best_subsets(X, y).coefs,
            FORWARD: pycore.forward_stepwise(X, y).coefs,
            "Lasso": [fit.lasso.coef for fit in relaxed],
            RELAXED: [fit.blended(gamma).coef for gamma in GAMMAS for fit in relaxed],
            "Ridge": pycore.fit_path(X, y, l1_ratio=0, alphas=RIDGE_ALPHAS).coefs,
        }
        gaps += [np.abs(theirs[name][:, sample, ratio] - ours[name]).max() for name in theirs]
    return float(max(gaps))
