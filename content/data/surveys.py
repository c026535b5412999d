"""Two small synthetic surveys, each with a group of features that measure nearly one thing."""

from functools import lru_cache

import pycore
from data.dataset import Dataset, echo, simulate


@lru_cache(maxsize=16)
def housing(seed: int = 0, n: int = 50) -> Dataset:
    """Big homes have more rooms, but given the floor area a bedroom adds nothing to the price."""
    return simulate(
        "Housing",
        effects={
            "floor area": (1.6, "m²"),
            "bedrooms": (0, ""),
            "bathrooms": (24, ""),
            "age": (-1.1, "years"),
            "distance to centre": (-6, "km"),
            "garden": (0.2, "m²"),
            "door number": (0, ""),
            "listing day": (0, "of the month"),
        },
        features=_home,
        intercept=200.0,
        noise_sd=35.0,
        target=("price", "thousands"),
        n=n,
        seed=seed,
    )


def _home(random: pycore.Random) -> list[float]:
    size = random.normal()
    return [
        max(round(120 + 32 * size), 25),
        max(round(3.2 + echo(random, size, 0.9)), 1),
        max(round(2 + 0.75 * echo(random, size, 0.85)), 1),
        random.below(61),
        round(random.uniform(1, 18), 1),
        10 * random.below(21),
        1 + random.below(120),
        1 + random.below(28),
    ]


@lru_cache(maxsize=16)
def medical(seed: int = 0, n: int = 50) -> Dataset:
    """All eight features count, and three are near copies, so ridge usually beats the lasso."""
    return simulate(
        "Medical",
        effects={
            "weight": (0.24, "kg"),
            "BMI": (0.75, "kg/m²"),
            "waist": (0.27, "cm"),
            "age": (0.25, "years"),
            "salt": (1.2, "g a day"),
            "exercise": (-1.1, "hours a week"),
            "alcohol": (0.4, "units a week"),
            "sleep": (-2.0, "hours"),
        },
        features=_patient,
        intercept=60.0,
        noise_sd=10.0,
        target=("blood pressure", "mmHg"),
        n=n,
        seed=seed,
    )


def _patient(random: pycore.Random) -> list[float]:
    build = random.normal()
    return [
        round(78 + 13 * echo(random, build, 0.985), 1),
        round(27 + 4 * echo(random, build, 0.985), 1),
        round(92 + 11 * echo(random, build, 0.985)),
        30 + random.below(46),
        round(random.uniform(4, 12), 1),
        round(random.uniform(0, 8), 1),
        random.below(21),
        round(random.normal(7, 1), 1),
    ]
