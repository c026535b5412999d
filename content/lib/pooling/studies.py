"""Ways to fill in a league table, on fresh synthetic schools and on real people."""

from functools import cache
from typing import Any

import numpy as np

import pycore
from data.visits import doctor_visits, years_observed
from lib.pooling.schools import SIGMA, draw_schools
from lib.pooling.units import SEARCHED, Units, pooled, reml_lambda

TRAINING_PEOPLE, OLDEST = 400, 62


def leave_one_out_lambda(groups: list[list[float]]) -> float:
    """From the leverages, as for any ridge fit: one fit at each penalty."""
    sizes = np.array([len(group) for group in groups])
    means = np.array([np.mean(group) for group in groups])
    within = np.array([len(group) * np.var(group) for group in groups])
    shares = sizes / (sizes + np.array(SEARCHED)[:, None])
    weights = shares / shares.sum(axis=1, keepdims=True)
    misses = (1 - shares) * (means - (weights @ means)[:, None])
    leverages = (shares + (1 - shares) * weights) / sizes
    errors = ((within + sizes * misses**2) / (1 - leverages) ** 2).sum(axis=1)
    return SEARCHED[int(errors.argmin())]


def common_share(units: Units) -> Any:
    """James–Stein towards the mean, as though every unit had the average variance."""
    means = np.array(units.means)
    variance = np.mean(SIGMA**2 / np.array(units.sizes))
    gaps = means - means.mean()
    return means.mean() + max(0, 1 - (len(gaps) - 3) * variance / (gaps @ gaps)) * gaps


def contest(sizes: list[int], tau: float, seed: int) -> dict[str, float]:
    """Each method's mean squared error, over the schools of one sample."""
    schools = draw_schools(sizes, tau, seed)
    units = Units.of(schools.marks)
    estimates = {
        "raw means": units.means,
        "one mean for all": [float(np.average(units.means, weights=sizes))] * len(sizes),
        "one share for all": common_share(units),
        "λ by leave-one-out": pooled(units, leave_one_out_lambda(schools.marks)),
        "λ by REML": pooled(units, reml_lambda(units)),
        "the true λ": pooled(units, SIGMA**2 / tau**2),
    }
    return {name: pycore.mse(schools.truth, values) for name, values in estimates.items()}


@cache
def ages_and_rates() -> tuple[Any, Any]:
    """Each person's age, and their visits to a doctor in a year."""
    people = doctor_visits()
    return np.array(people.column("age")), np.array(people.y) / np.array(years_observed())


def forecasts_by_age(ages: Any, rates: Any) -> dict[str, Any]:
    """Each method's forecast for every age from 0 on. An age with no rows gets the centre."""
    every_age, seen = np.arange(OLDEST + 1), np.unique(ages).astype(int)
    units = Units.of([rates[ages == age].tolist() for age in seen])
    lambda_ = reml_lambda(units)
    raw = np.full(len(every_age), rates.mean())
    raw[seen] = units.means
    shrunk = np.full(len(every_age), np.mean(pooled(units, lambda_)))
    shrunk[seen] = pooled(units, lambda_)
    return {
        "raw means": raw,
        "one mean for all": np.full(len(every_age), rates.mean()),
        "pooled": shrunk,
        "a parabola in age": np.polyval(np.polyfit(ages, rates, 2), every_age),
    }


def held_out_errors(seed: int) -> dict[str, float]:
    """Mean squared errors on the people who are left after one random training set."""
    ages, rates = ages_and_rates()
    order = np.random.RandomState(seed).permutation(len(ages))
    train, test = order[:TRAINING_PEOPLE], order[TRAINING_PEOPLE:]
    forecasts = forecasts_by_age(ages[train], rates[train])
    return {
        name: float(np.mean((rates[test] - forecast[ages[test].astype(int)]) ** 2))
        for name, forecast in forecasts.items()
    }
