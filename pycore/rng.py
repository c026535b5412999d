"""Seeded random numbers that are the same on every Python, in the browser too.

Of Python's own generator only `random()` is promised to repeat, so all else is built on it.
"""

import copy
import math
import operator
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from pycore.errors import InputError

Item = TypeVar("Item")


class Random:
    """`Random(seed, "noise")` and `Random(seed, "folds")` are unrelated streams."""

    def __init__(self, seed: int = 0, stream: str = "") -> None:
        try:
            key = f"{stream}:{operator.index(seed)}"
        except TypeError:
            raise InputError(f"seed must be a whole number, not {seed!r}.") from None
        self.random = random.Random(int.from_bytes(key.encode())).random

    def __deepcopy__(self, memo: dict[int, object]) -> "Random":
        """Python would otherwise give the copy this one's stream to share."""
        twin = copy.copy(self)
        twin.random = copy.deepcopy(self.random.__self__, memo).random  # type: ignore[attr-defined]
        return twin

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * self.random()

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def below(self, count: int) -> int:
        """A whole number from 0 to count - 1."""
        return int(self.random() * count)

    def normal(self, mean: float = 0.0, sd: float = 1.0) -> float:
        """By the Box-Muller transform."""
        radius = math.sqrt(-2 * math.log(1 - self.random()))
        return mean + sd * radius * math.cos(math.tau * self.random())

    def normals(self, count: int, mean: float = 0.0, sd: float = 1.0) -> list[float]:
        return [self.normal(mean, sd) for _ in range(count)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """A new list, with every order equally likely (Fisher-Yates)."""
        order = list(items)
        for i in range(len(order) - 1, 0, -1):
            j = self.below(i + 1)
            order[i], order[j] = order[j], order[i]
        return order

    def resample(self, items: Sequence[Item]) -> list[Item]:
        """As many items again, drawn with replacement."""
        return [items[self.below(len(items))] for _ in items]
