"""Synthetic water pumps, watched until they fail or the study ends."""

from dataclasses import dataclass
from math import exp, log

import pycore

TRUTH = {"sand": log(3), "load": 0.7, "new make": 0.0}
"""The true log hazard ratios. Sand is 0 or 1, and the load is in standard deviations."""

SCALE, SHAPE = 30, 1.5
"""With a score of zero, the chance of lasting past t months is exp(-(t / SCALE) ** SHAPE)."""


@dataclass(frozen=True)
class Pumps:
    X: list[list[float]]
    times: list[float]  # in months, to failure or to the end of watching
    failed: list[int]
    true_scores: list[float]

    @property
    def y(self) -> list[tuple[float, int]]:
        return list(zip(self.times, self.failed, strict=True))


def pumps(n: int, seed: int = 0, useless: int = 0) -> Pumps:
    """The features are those of TRUTH, and then `useless` readings that are pure noise.

    The new make is no better or worse than the old. It was only installed later, so it has been
    watched for 6 to 18 months, against 18 to 36.
    """
    random = pycore.Random(seed, "pumps")
    X, times, failed, scores = [], [], [], []
    for _ in range(n):
        sand, load, new = random.chance(0.5), round(random.normal(), 1), random.chance(0.5)
        score = TRUTH["sand"] * sand + TRUTH["load"] * load
        life = SCALE * (-log(1 - random.random()) / exp(score)) ** (1 / SHAPE)
        watched = random.uniform(6, 18) if new else random.uniform(18, 36)
        X.append([float(sand), load, float(new), *random.normals(useless)])
        times.append(min(life, watched))
        failed.append(int(life <= watched))
        scores.append(score)
    return Pumps(X, times, failed, scores)
