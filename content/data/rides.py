"""Synthetic ride-hailing trips. The target is the surge added to the fare, in rupees."""

from dataclasses import replace
from functools import lru_cache

import pycore
from data.dataset import Dataset, echo, simulate

SURGE_TRAINING_TRIPS = 150
SURGE_CUT = 100.0  # a surge above this counts as high


@lru_cache(maxsize=16)
def surge(seed: int = 0, n: int = 200) -> Dataset:
    """Trips in time order: `surge().split(150)` gives those to train on and those held out.

    The weekend has no effect. Nor has bad weather, which is worked out from rain and speed.
    A surge below zero is rare, and is a discount.
    """
    return simulate(
        "Surge",
        effects={
            "peak hour": (22, "yes or no"),
            "rain": (3, "mm/h"),
            "traffic speed": (-1.1, "km/h"),
            "drivers nearby": (-2.2, ""),
            "event nearby": (20, "yes or no"),
            "airport pickup": (14, "yes or no"),
            "open requests": (1.1, ""),
            "weekend": (0, "yes or no"),
            "bad weather": (0, "index"),
        },
        features=_trip,
        intercept=100.0,
        noise_sd=16.0,
        target=("surge", "₹"),
        n=n,
        seed=seed,
    )


def _trip(random: pycore.Random) -> list[float]:
    # The storms of the rainy season break in the evening, when the roads are already full.
    peak = random.chance(0.4)
    rain = round(max(random.normal(2 + 2.5 * peak, 2.8), 0.0), 1)
    speed = round(max(random.normal(35 - 7 * peak - 1.3 * rain, 3.5), 5.0), 1)
    drivers = 3 + random.below(18)
    event, airport = random.chance(0.22), random.chance(0.25)
    requests = 5 + random.below(36)
    weekend = random.chance(2 / 7)
    bad_weather = round(random.normal(5 + 0.5 * rain - 0.09 * speed, 0.2), 1)
    return [peak, rain, speed, drivers, event, airport, requests, weekend, bad_weather]


# Each real feature, its effect in rupees for one standard deviation, and its decoy.
_NEW_CITY = [
    ("open requests", 18, "app launches"),
    ("drivers nearby", -16, "cars at chargers"),
    ("rain", 14, "humidity"),
    ("traffic speed", -12, "bus punctuality"),
    ("event crowd", 11, "ticket sales"),
    ("flight arrivals", 10, "hotel check-ins"),
]
_NEW_CITY_FEATURES = 120
DECOY_CORRELATION = 0.8


@lru_cache(maxsize=16)
def new_city(seed: int = 0, n: int = 60) -> Dataset:
    """Twice as many features as trips: six real ones, then their six decoys, then noise."""
    real = {name: effect for name, effect, _ in _NEW_CITY}
    decoys = tuple(decoy for _, _, decoy in _NEW_CITY)
    noise = [f"signal {j + 1}" for j in range(2 * len(real), _NEW_CITY_FEATURES)]

    def features(random: pycore.Random) -> list[float]:
        signals = random.normals(len(real))
        echoes = [echo(random, signal, DECOY_CORRELATION) for signal in signals]
        return signals + echoes + random.normals(len(noise))

    trips = simulate(
        "New city",
        effects={name: (real.get(name, 0), "sd") for name in [*real, *decoys, *noise]},
        features=features,
        intercept=120.0,
        noise_sd=14.0,
        target=("surge", "₹"),
        n=n,
        seed=seed,
    )
    return replace(trips, decoys=decoys)
