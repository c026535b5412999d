"""Values counted into bins of one width."""

from collections import Counter
from collections.abc import Iterable
from math import floor

from pycore.sim import Color, Rects


def histogram(
    values: Iterable[float], width: float, color: Color, label: str = "", start: float = 0.0
) -> Rects:
    """A box for each bin that is not empty. One edge of a bin falls on `start`."""
    counts = Counter(floor((value - start) / width) for value in values)
    bins = sorted(counts)
    left, right = ([start + (k + edge) * width for k in bins] for edge in (0.04, 0.96))
    heights = [counts[k] for k in bins]
    return Rects(left, [0] * len(bins), right, heights, color=color, label=label, solid=True)
