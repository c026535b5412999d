"""The diabetes patients with 64 features, split into a few to learn from and 142 to predict."""

from functools import cache

import pycore
from data import Dataset, diabetes
from lib.estimators import LASSO, RIDGE
from pycore.sim import stage

SIZES = (30, 40, 50, 65, 80, 100, 140, 200, 300)
SPLITS = 15
GRIDS = {RIDGE: pycore.log_grid(20, 0.05, 9), LASSO: pycore.log_grid(30, 2, 8)}


@cache
def quadratic() -> Dataset:
    """The ten measurements, standardized, with their 45 products and the squares of all but sex."""
    data = diabetes()
    pairs = [(j, k) for j in range(data.p) for k in range(j, data.p)]
    pairs.remove((data.index("sex"), data.index("sex")))
    names = [*data.names, *(f"{data.names[j]} × {data.names[k]}" for j, k in pairs)]
    rows = []
    for row in pycore.standardize(data.X):
        products = [row[j] * row[k] for j, k in pairs]
        rows.append([*row, *products])
    return Dataset.of(names, rows, data.y, data.target)


@stage
def split(n: int, seed: int) -> tuple[Dataset, Dataset]:
    """The held-out patients are the same whatever n is."""
    data = quadratic()
    train, test = data.rows(pycore.Random(seed).shuffled(range(data.n))).split(SIZES[-1])
    return train.head(n), test


def measured(patients: Dataset) -> Dataset:
    """The same patients with only the ten real measurements, and none of our made-up columns."""
    return patients.columns(diabetes().names)
