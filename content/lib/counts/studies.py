"""The chapter's contests, repeated over fresh splits of the real data."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import pycore
from lib.counts.people import FLOOR, TRAINING, split
from lib.counts.ten_digits import ten_digits


@dataclass(frozen=True)
class Score:
    deviance: float
    rmse: float
    negative: int  # how many forecasts were below zero


def visit_contest(seed: int, alphas: Sequence[float], training: int = TRAINING) -> dict[str, Score]:
    """Each method's held-out scores. Each lasso is tuned by its own loss, on the training rows."""
    train, held = split(seed, training)
    X, visits, years = np.array(train.data.X), train.data.y, np.array(held.years)
    new, one_year = np.array(held.data.X), np.zeros(held.data.n)
    poisson = pycore.cross_validate(
        X, visits, family="poisson", offset=train.log_years, alphas=alphas
    )
    squared = pycore.cross_validate(X, train.rates, weights=train.years, alphas=alphas)
    forecasts = {
        "One rate for all": [train.overall_rate] * held.data.n,
        "Least squares": squared.path.at(0).predict(new),
        "Poisson, no penalty": poisson.path.at(0).predict(new, one_year),
        "Lasso, squared error": squared.fit_min.predict(new),
        "Lasso, Poisson": poisson.fit_min.predict(new, one_year),
    }
    return {
        name: Score(
            pycore.poisson_deviance(held.data.y, np.maximum(rates, FLOOR) * years),
            pycore.rmse(held.data.y, rates * years),
            int((np.array(rates) < 0).sum()),
        )
        for name, rates in forecasts.items()
    }


def digit_contest(seed: int, alphas: Sequence[float]) -> dict[str, float]:
    """The share of held-out images that each method misreads."""
    train, held = ten_digits(seed)
    X, y, new = np.array(train.X), np.array(train.y), np.array(held.X)
    readings = {}
    for name, mix in (("lasso", 1), ("ridge", 0)):
        cv = pycore.cross_validate(
            X, train.y, family="multinomial", l1_ratio=mix, alphas=alphas, standardize=False
        )
        readings[name] = np.argmax(cv.fit_min.predict(new), axis=1)
    averages = np.array([X[y == digit].mean(axis=0) for digit in range(10)])
    readings["nearest average"] = _nearest(new, averages)
    readings["nearest image"] = y[_nearest(new, X)]
    return {name: float(np.mean(read != np.array(held.y))) for name, read in readings.items()}


def _nearest(images: np.ndarray, known: np.ndarray) -> np.ndarray:
    # The squared distance, less the part that is the same for every known image.
    return np.asarray(np.argmin((known**2).sum(axis=1) - 2 * images @ known.T, axis=1))
