"""How the penalties treat features that resemble each other."""

from dataclasses import replace
from math import sqrt
from typing import NamedTuple

import pycore
from data import Dataset, five_points, grouped, housing
from lib.estimators import LASSO, RIDGE


def bedroom_fates(light: float, heavy: float, samples: int) -> tuple[int, int]:
    """In how many fresh samples the heavier λ makes ridge raise bedrooms, and the lasso drop it."""
    raised = dropped = 0
    for seed in range(1, samples + 1):
        homes = housing(seed)
        j, spread = homes.index("bedrooms"), pycore.sd(homes.y)
        y = [price / spread for price in homes.y]
        before, after, lasso = (
            pycore.fit(homes.X, y, method.alpha(lambda_, homes.n), method.l1_ratio).coef[j]
            for method, lambda_ in ((RIDGE, light), (RIDGE, heavy), (LASSO, heavy))
        )
        raised += after > abs(before)
        dropped += lasso == 0
    return raised, dropped


def net(data: Dataset, lambda_: float, m: float, standardize: bool = True) -> pycore.Fit:
    """The elastic net as the chapter writes it, with the lasso's share m of λ."""
    ratio = pycore.from_lambda_mix(m)
    alpha = pycore.from_lambda(lambda_, data.n, ratio)
    return pycore.fit(data.X, data.y, alpha, ratio, standardize=standardize)


def slope(absolute: float, squared: float) -> float:
    """On the five points of the ridge chapter, at these prices λ₁ and λ₂."""
    total = absolute + squared
    return net(five_points(), total, absolute / total, standardize=False).coef[0]


class Grouping(NamedTuple):
    whole: int  # samples that keep all three copies
    dropped: float  # the share of useless features dropped
    spread: float  # the standard deviation of the first copy's coefficient
    bounded: bool  # whether the grouping bound held in every sample


def grouping(correlation: float, lambda_: float, m: float, samples: int) -> Grouping:
    coefs, bounded = [], True
    for data in (grouped(correlation, seed) for seed in range(samples)):
        fit, r = net(data, lambda_, m), pycore.correlation(data.column(0), data.column(1))
        gap = abs(fit.coef_std[0] - fit.coef_std[1])
        bounded &= gap * lambda_ * (1 - m) <= data.n * pycore.sd(data.y) * sqrt(2 * (1 - r))
        coefs.append(fit.coef)
    return Grouping(
        whole=sum(all(coef[:3]) for coef in coefs),
        dropped=sum(coef[4:].count(0) for coef in coefs) / (2 * samples),
        spread=pycore.sd([coef[0] for coef in coefs]),
        bounded=bounded,
    )


def credit_to_first_copy(data: Dataset, first: float) -> Dataset:
    """The same rows and noise, had the first copy had this much of its group's effect of 3."""
    rest, pairs = (3 - first) / 2, zip(data.X, data.y, strict=True)
    y = tuple(old + (first - 1) * row[0] + (rest - 1) * (row[1] + row[2]) for row, old in pairs)
    return replace(data, y=y, true_coef=(first, rest, rest, *data.true_coef[3:]))
