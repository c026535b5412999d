"""Synthetic schools of unequal size, and their pupils' marks in one examination."""

from dataclasses import dataclass

import pycore

NAMES = list("ABCDEFGHIJKLMNOPQRST")
AVERAGE, SIGMA = 100.0, 15.0


@dataclass(frozen=True)
class Schools:
    truth: list[float]  # what each would average over endless pupils
    marks: list[list[float]]


def school_sizes(typical: float, ratio: float) -> list[int]:
    """Evenly spaced in the logarithm, from A, the smallest, to T, which is `ratio` times as big."""
    last = len(NAMES) - 1
    sizes = [typical * ratio ** (place / last - 0.5) for place in range(len(NAMES))]
    return [max(1, round(size)) for size in sizes]


def draw_schools(sizes: list[int], tau: float, seed: int) -> Schools:
    """Each school has a stream of its own, so that one which grows keeps its first pupils."""
    truth, marks = [], []
    for name, size in zip(NAMES, sizes, strict=True):
        random = pycore.Random(seed, f"school {name}")
        true_mean = random.normal(AVERAGE, tau)
        truth.append(true_mean)
        marks.append([random.normal(true_mean, SIGMA) for _ in range(size)])
    return Schools(truth, marks)


def ranks(scores: list[float]) -> list[int]:
    """The highest score has rank 1."""
    return [1 + sum(other > score for other in scores) for score in scores]
