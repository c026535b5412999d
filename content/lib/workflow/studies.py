"""The study of the meat spectra, for any split."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt
from typing import Any

import numpy as np

import pycore
from lib.workflow.plan import GRIDS, rmse, split

LARGEST_SIZE = 30  # of a set of channels, or of components


@dataclass(frozen=True)
class Study:
    """Each method by name: its cross-validation, its chosen fit, and that fit's held-out RMSE."""

    tuned: dict[str, pycore.CrossValidation[Any]]
    fits: dict[str, pycore.Fit]
    errors: dict[str, float]


@cache
def study(seed: int) -> Study:
    """Every method sees the same folds, and takes its lowest cross-validated error."""
    train, held_out = split(seed)
    X, y = np.array(train.X), np.array(train.y)
    tuned: dict[str, pycore.CrossValidation[Any]] = {
        "Forward selection": pycore.cross_validate_subsets(
            X, y, method="forward", max_size=LARGEST_SIZE
        ),
        "PLS": pycore.cross_validate_pls(X, y, max_components=LARGEST_SIZE),
        "Ridge": pycore.cross_validate(X, y, l1_ratio=0, alphas=GRIDS["ridge"]),
        "Lasso": pycore.cross_validate(X, y, l1_ratio=1, alphas=GRIDS["lasso"]),
    }
    fits = {"Least squares": pycore.fit(X, y, alpha=0)}
    fits |= {name: cv.fit_min for name, cv in tuned.items()}
    errors = {"The mean": pycore.rmse(held_out.y, [y.mean()] * held_out.n)}
    errors |= {name: rmse(fit, held_out) for name, fit in fits.items()}
    return Study(tuned, fits, errors)


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The mean, less and plus two standard errors."""
    middle, reach = pycore.mean(values), 2 * pycore.sd(values) / sqrt(len(values) - 1)
    return middle - reach, middle + reach
