"""95% intervals for effects that were kept because they looked large.

An estimate is Gaussian about its effect, with a standard error of 1. On uncorrelated features the
lasso keeps those beyond a threshold.
"""

from collections.abc import Iterator
from functools import cache
from math import copysign, erfc, sqrt
from typing import NamedTuple

import pycore

FEATURES, REAL = 20, 5
THRESHOLD = 2.0  # the lasso's α, in standard errors
REACH = 1.96  # half the width of the usual interval
METHODS = {"naive": "Naive", "split": "Split", "conditional": "Conditional"}


class Interval(NamedTuple):
    truth: float
    estimate: float
    low: float
    high: float

    @property
    def covers(self) -> bool:
        return self.low <= self.truth <= self.high


def tail(z: float) -> float:
    """The chance that a standard Gaussian is above z. It keeps its digits far out."""
    return erfc(z / sqrt(2)) / 2


def chance_kept(effect: float) -> float:
    return tail(THRESHOLD - effect) + tail(THRESHOLD + effect)


@cache
def conditional(size: float) -> tuple[float, float]:
    """The effects for which this positive estimate is in the middle 95% of those that are kept."""

    def effect_at(share_above: float) -> float:
        """By bisection, since that share rises with the effect."""
        low, high = -10.0, size + 10
        for _ in range(24):
            middle = (low + high) / 2
            if tail(size - middle) / chance_kept(middle) < share_above:
                low = middle
            else:
                high = middle
        return low

    return effect_at(0.025), effect_at(0.975)


def study_noise(random: pycore.Random) -> list[tuple[float, float]]:
    """For each feature, the noise in its estimate from each half of the rows."""
    return [(random.normal(0, sqrt(2)), random.normal(0, sqrt(2))) for _ in range(FEATURES)]


def reported(method: str, signal: float, noise: list[tuple[float, float]]) -> Iterator[Interval]:
    """An interval for each feature that one study keeps. The first few have the effect `signal`."""
    for j, (first, second) in enumerate(noise):
        truth = signal if j < REAL else 0.0
        z = truth + (first + second) / 2
        if method == "split":
            # The threshold grows with the standard error, to let in no more useless features.
            if abs(truth + first) > THRESHOLD * sqrt(2):
                z, reach = truth + second, REACH * sqrt(2)
                yield Interval(truth, z, z - reach, z + reach)
        elif abs(z) > THRESHOLD:
            if method == "naive":
                yield Interval(truth, z, z - REACH, z + REACH)
            else:
                # Rounding lets thousands of studies share a few hundred searches.
                ends = [copysign(1, z) * end for end in conditional(round(abs(z), 2))]
                yield Interval(truth, z, min(ends), max(ends))
