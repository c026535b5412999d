"""Synthetic sets with no story: standard normal features, called x1, x2 and so on."""

import math
from functools import lru_cache

import pycore
from data.dataset import Dataset, echo, simulate


@lru_cache(maxsize=16)
def six_features(
    correlation: float = 0.0, seed: int = 0, n: int = 40, noise_sd: float = 2.0
) -> Dataset:
    """Three real features and three useless ones, every pair with the same correlation.

    One seed gives the same random draws at every correlation, so the sample changes smoothly.
    """
    return _one_factor("Six features", (2, -1.5, 0.8, 0, 0, 0), correlation, noise_sd, n, seed)


@lru_cache(maxsize=16)
def sparse(seed: int = 0, n: int = 50) -> Dataset:
    """Only three of eight features count, so the lasso usually predicts better than ridge."""
    return _one_factor("Sparse signal", (4, 0, 0, -2.5, 0, 0, 2, 0), 0.4, 2.0, n, seed)


@lru_cache(maxsize=16)
def grouped(correlation: float = 0.98, seed: int = 0, n: int = 50) -> Dataset:
    """Three near copies that count equally, one real feature on its own, and two useless ones."""
    effects = {"copy 1": 1, "copy 2": 1, "copy 3": 1, "loner": -2, "useless 1": 0, "useless 2": 0}

    def features(random: pycore.Random) -> list[float]:
        shared = random.normal()
        return [echo(random, shared, math.sqrt(correlation)) for _ in range(3)] + random.normals(3)

    return simulate(
        "Grouped",
        effects={name: (effect, "") for name, effect in effects.items()},
        features=features,
        intercept=0.0,
        noise_sd=2.0,
        target=("y", ""),
        n=n,
        seed=seed,
    )


def _one_factor(
    title: str, coef: tuple[float, ...], correlation: float, noise_sd: float, n: int, seed: int
) -> Dataset:
    if not 0 <= correlation <= 1:
        raise ValueError(f"correlation must be between 0 and 1, but is {correlation}.")

    def features(random: pycore.Random) -> list[float]:
        shared = random.normal()
        return [echo(random, shared, math.sqrt(correlation)) for _ in coef]

    return simulate(
        title,
        effects={f"x{j}": (effect, "") for j, effect in enumerate(coef, 1)},
        features=features,
        intercept=0.0,
        noise_sd=noise_sd,
        target=("y", ""),
        n=n,
        seed=seed,
    )
