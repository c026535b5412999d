"""Fresh samples of the new city. The studies of thousands of fits use scikit-learn."""

from collections import Counter
from itertools import pairwise
from math import log, sqrt
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import lasso_path

import pycore
from data import Dataset, new_city
from lib.wide_data.new_city import census, fresh_rmse, kinds


def _selected(X: Any, y: Any, alpha: float) -> Any:
    """Whether the lasso keeps each column."""
    Z = np.asfortranarray((X - X.mean(axis=0)) / X.std(axis=0))
    _, coefs, _ = lasso_path(
        Z, y - y.mean(), alphas=[alpha], precompute=False, max_iter=100_000, check_input=False
    )
    return coefs[:, 0] != 0


def noise_threshold(rows: int, features: int) -> float:
    return new_city().noise_sd * sqrt(2 * log(features) / rows)


def real_features_kept(rows: int, features: int, samples: int) -> float:
    """On average, at the noise threshold, with more noise added to make up the features."""
    kept = 0
    for seed in range(1, samples + 1):
        city = new_city(seed, rows)
        noise = np.random.RandomState(seed).normal(size=(rows, features - city.p))
        X, alpha = np.hstack([city.X, noise]), noise_threshold(rows, features)
        kept += int(_selected(X, np.array(city.y), alpha)[city.real_features].sum())
    return kept / samples


def stable_features(alpha: float, often: float, samples: int) -> Counter[str]:
    """Over fresh samples, how many features of each kind are kept in this share of 100 halves.

    "noise on top" counts the samples whose most stable feature is noise.
    """
    tally: Counter[str] = Counter()
    for seed in range(1, samples + 1):
        city, random = new_city(seed), pycore.Random(0, "resamples")
        X, y, kind_of = np.array(city.X), np.array(city.y), kinds(city)
        halves = (random.shuffled(range(city.n))[: city.n // 2] for _ in range(100))
        shares = np.mean([_selected(X[rows], y[rows], alpha) for rows in halves], axis=0)
        tally.update(kind_of[j] for j in np.flatnonzero(shares >= often))
        tally["noise on top"] += kind_of[shares.argmax()] == "noise"
    return tally


class Outcome(NamedTuple):
    """How many features of each kind a lasso keeps, its RMSE, and that of its refit."""

    real: int
    decoys: int
    noise: int
    error: float
    refit_error: float

    @property
    def kept(self) -> int:
        return self.real + self.decoys + self.noise


def outcomes(alpha: float, samples: int) -> list[Outcome]:
    found = []
    for city in map(new_city, range(1, samples + 1)):
        fit = pycore.fit(city.X, city.y, alpha)
        real, decoys, noise = map(len, census(fit, city).values())
        errors = fresh_rmse(fit, city), fresh_rmse(pycore.refit(fit), city)
        found.append(Outcome(real, decoys, noise, *errors))
    return found


def forward_and_lasso(seed: int) -> tuple[pycore.Fit, pycore.Fit]:
    """Each at the minimum of cross-validation, on the same folds of one fresh sample."""
    city = new_city(seed)
    X = np.array(city.X)
    forward = pycore.cross_validate_subsets(X, city.y, method="forward", max_size=12)
    lasso = pycore.cross_validate(X, city.y, alphas=pycore.log_grid(20, 0.2, 11))
    return forward.fit_min, lasso.fit_min


def chance_of_no_feature(rows: int, features: int, alpha: float, shared: float) -> float:
    """That the lasso is empty, for a target of pure noise and features correlated by `shared`."""
    random = np.random.default_rng(1)
    common = random.normal(size=(200, rows, 1))
    X = sqrt(shared) * common + sqrt(1 - shared) * random.normal(size=(200, rows, features))
    Z = (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)
    gradients = random.normal(size=(200, 50, rows)) @ Z / rows  # fifty targets for each table
    return float(np.mean(np.abs(gradients).max(axis=-1) <= alpha))


def matched_nets(lassos: list[Outcome]) -> tuple[float, float]:
    """The mean length and decoys of the elastic nets whose lists are nearest these in length."""
    lengths, decoys = [], []
    for seed, lasso in enumerate(lassos, 1):
        city = new_city(seed)
        nets = pycore.fit_path(city.X, city.y, l1_ratio=0.9, alphas=pycore.log_grid(16, 6, 13)).fits
        gaps = [abs(len(net.active) - lasso.kept) for net in nets]
        net = nets[gaps.index(min(gaps))]
        lengths.append(len(net.active))
        decoys.append(len(census(net, city)["decoy"]))
    return pycore.mean(lengths), pycore.mean(decoys)


def lists_on_the_path(data: Dataset) -> list[list[int]]:
    """Every set of features that the lasso keeps, at a knot or between two."""
    fits = pycore.lasso_knots(pycore.fit_path(data.X, data.y, l1_ratio=1, alphas=[1])).fits
    between = [sorted({*upper.active, *lower.active}) for upper, lower in pairwise(fits)]
    return between + [fit.active for fit in fits]


def naive_t_ratios(data: Dataset) -> dict[str, float]:
    """What a least-squares program prints, if it is not told how the features were chosen."""
    fit = pycore.fit(data.X, data.y, 0)
    rows = zip(data.names, fit.coef, pycore.standard_errors(fit).coef, strict=True)
    return {name: coef / error for name, coef, error in rows}
