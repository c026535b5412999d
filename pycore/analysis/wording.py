"""Columns, values and lines as they read in a sentence."""

from collections.abc import Iterable, Sequence
from typing import Any

from pycore.sim.words import listing


def label(value: Any) -> str:
    """A category, which may be a number."""
    if value is None:
        return "(missing)"
    return value if isinstance(value, str) else f"{value:.12g}"


def some(names: Sequence[str], most: int = 4) -> str:
    """Such as "a, b, c and 7 more"."""
    rest = len(names) - most + 1
    return listing([*names[: most - 1], f"{rest:,} more"] if len(names) > most else names)


def lines(numbers: Iterable[int]) -> str:
    named = [str(line) for line in sorted(numbers)]
    return f"line{'s' * (len(named) > 1)} {some(named)}"
