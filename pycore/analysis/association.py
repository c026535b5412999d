"""How closely one column goes with another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pycore.linalg.vectors import Vector
from pycore.stats.metrics import correlation

MOST_ROWS = 3000  # Any of these checks can tell from so many.


def thinned(rows: Sequence[int], most: int = MOST_ROWS) -> list[int]:
    """Spread by the golden ratio, so that no period in the rows can hide in the gaps."""
    if len(rows) <= most:
        return list(rows)
    return [rows[k] for k in sorted({int(len(rows) * (i * 0.6180339887 % 1)) for i in range(most)})]


def known_pairs(x: Sequence[Any], y: Sequence[Any], rows: Iterable[int]) -> tuple[Vector, Vector]:
    kept = [row for row in rows if x[row] is not None and y[row] is not None]
    return [x[row] for row in kept], [y[row] for row in kept]


def ranks(values: Sequence[float]) -> Vector:
    """Tied values share the middle of their places."""
    middles, start = {}, 0
    for value, tied in groupby(sorted(values)):
        size = len(list(tied))
        middles[value], start = start + size / 2, start + size
    return [middles[value] for value in values]


def means_by(labels: Sequence[Any], values: Sequence[float]) -> dict[Any, float]:
    groups = defaultdict(list)
    for key, value in zip(labels, values, strict=True):
        groups[key].append(value)
    return {key: math.fsum(own) / len(own) for key, own in groups.items()}


def linear_share(x: Sequence[float], y: Sequence[float]) -> float:
    """The share of the variance of y that a straight line in x explains."""
    return correlation(x, y) ** 2 if len(set(x)) > 1 < len(set(y)) else 0.0


@dataclass(frozen=True)
class Grouping:
    """What a mean for each label explains of some values, beyond a simpler model."""

    share: float  # of their variance
    gain: float  # over the simpler model, less what chance would give
    z: float  # the F test of that, as a normal deviate

    @classmethod
    def of(
        cls, labels: Sequence[Any], values: Sequence[float], line: float | None = None
    ) -> "Grouping":
        """`line` is the share that a straight line explains, if that is the simpler model."""
        means = means_by(labels, values)
        share = linear_share([means[key] for key in labels], values)
        extra, spare = len(means) - (1 if line is None else 2), len(values) - len(means)
        if extra < 1 or spare < 5:
            return cls(share, 0.0, 0.0)
        noise, added = max(1 - share, 1e-12) / spare, max(share - (line or 0.0), 0.0)
        # Paulson's approximation, by which the cube root of F is nearly normal.
        root, a, b = (added / extra / noise) ** (1 / 3), 2 / (9 * extra), 2 / (9 * spare)
        z = ((1 - b) * root - (1 - a)) / math.sqrt(a + b * root * root)
        return cls(share, added - extra * noise, z)


def smooth_share(x: Sequence[float], y: Sequence[float]) -> float:
    """The share of the variance of y that a gentle curve in x could explain, going by six steps."""
    return Grouping.of([6 * rank // len(x) for rank in ranks(x)], y).share


def bar_for(tests: int) -> float:
    """A deviate that chance takes any of so many tests past about once in a thousand tables."""
    return math.sqrt(2 * math.log(200 * max(tests, 1)))
