"""The new city: which kind each feature is, and the exact error of a fit on fresh trips."""

from math import sqrt

import pycore
from data import Dataset
from data.rides import DECOY_CORRELATION

KINDS = ("real", "decoy", "noise")


def kinds(city: Dataset) -> list[str]:
    kind_of = ["noise"] * city.p
    for real, decoy in zip(city.real_features, city.decoys, strict=True):
        kind_of[real] = "real"
        kind_of[city.index(decoy)] = "decoy"
    return kind_of


def census(fit: pycore.Fit, city: Dataset) -> dict[str, list[str]]:
    """The names of the features that a fit keeps, by kind."""
    kind_of = kinds(city)
    return {kind: [city.names[j] for j in fit.active if kind_of[j] == kind] for kind in KINDS}


def fresh_rmse(fit: pycore.Fit, city: Dataset) -> float:
    """Over endless fresh trips. Features are standard normal, and only decoys are correlated."""
    misses = [coef - true for coef, true in zip(fit.coef, city.true_coef, strict=True)]
    pairs = zip(city.real_features, map(city.index, city.decoys), strict=True)
    shared = 2 * DECOY_CORRELATION * sum(misses[real] * misses[decoy] for real, decoy in pairs)
    offset = fit.intercept - city.true_intercept
    variance = sum(miss**2 for miss in misses) + shared  # of the prediction's gap from the truth
    return sqrt(city.noise_sd**2 + offset**2 + variance)
