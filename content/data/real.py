"""Real data, which the loaders beside this file take from scikit-learn when the book is built."""

from functools import cache

from data.dataset import Dataset
from pycore.sim import read_data


@cache
def diabetes() -> Dataset:
    """442 patients: ten measurements, and how far the disease had progressed a year later."""
    return _read("Diabetes", "diabetes.csv", "Efron, Hastie, Johnstone and Tibshirani (2004)")


@cache
def breast_cancer() -> Dataset:
    """569 samples: thirty measurements of cell nuclei. The target is 1 for a malignant one."""
    credit = "Wolberg, Street and Mangasarian, University of Wisconsin (1995)"
    return _read("Breast cancer", "breast-cancer.csv", credit)


def _read(title: str, file: str, credit: str) -> Dataset:
    header, *lines = read_data(file).splitlines()
    *names, target = header.split(",")
    rows = [tuple(map(float, line.split(","))) for line in lines]
    X, y = tuple(row[:-1] for row in rows), tuple(row[-1] for row in rows)
    return Dataset(title, tuple(names), X, y, target, credit=credit)
