"""The surge trips as they arrive, with a fresh fit to two features after each."""

import pycore
from data import surge
from pycore.sim import stage

COUNTS = range(3, 51)


@stage
def _paths(names: tuple[str, str]) -> list[pycore.Path]:
    samples = (surge().columns(names).head(n) for n in COUNTS)
    return [pycore.fit_path(sample.X, sample.y, l1_ratio=0, alphas=[0]) for sample in samples]


@stage
def ridge_fits(names: tuple[str, str], lambda_: float) -> list[pycore.Fit]:
    """For each count, a fit that has seen those trips alone."""
    return [path.at(lambda_ / n) for n, path in zip(COUNTS, _paths(names), strict=True)]


@stage
def correlations(names: tuple[str, str]) -> list[float | None]:
    """For each count, the features' correlation so far: None until both have varied."""
    a, b = map(surge().column, names)
    pairs = ((a[:n], b[:n]) for n in COUNTS)
    return [pycore.correlation(u, v) if len({*u}) > 1 < len({*v}) else None for u, v in pairs]
