"""Whole numbers that may be codes, such as an hour or a region, which one slope would misfit."""

from dataclasses import dataclass

from pycore.analysis import names
from pycore.analysis.association import (
    Grouping,
    bar_for,
    known_pairs,
    linear_share,
    smooth_share,
    thinned,
)
from pycore.analysis.outcome import Outcome, skewness
from pycore.analysis.survey import is_whole
from pycore.table.model import Column
from pycore.work import Work

FEW = 12
MOST = 60
MOST_TESTED = 500
LONG_TAIL = 2.0
WORTH = 0.01  # of the target's variance


@dataclass(frozen=True)
class Code:
    """`shares` are what it alone explains as an amount and as categories, if those differ."""

    column: Column
    shares: tuple[float, float] | None

    @property
    def needs_categories(self) -> bool:
        """Whether one slope loses so much that nobody who had looked would fit it."""
        line, grouped = self.shares or (0.0, 0.0)
        return grouped - line > (0.1 if self.column.distinct <= FEW else 0.25)


def codes_among(columns: list[Column], outcome: Outcome) -> Work[list[Code]]:
    """Those that one slope fits worst come first, and then those that are named as codes."""
    n = len(outcome.values)
    few = [c for c in columns if 2 < c.distinct <= min(MOST, n / 4) and is_whole(c)]
    rows, bar, found = thinned(range(n)), bar_for(min(len(few), MOST_TESTED)), []
    for done, column in enumerate(few):
        shares = None
        if done < MOST_TESTED:
            x, y = known_pairs(column.values, outcome.level, rows)
            grouping = Grouping.of(x, y, line := linear_share(x, y))
            is_misfit = grouping.z > bar and grouping.gain > WORTH
            if is_misfit and column.distinct > FEW:  # A smooth bend is an amount all the same.
                is_misfit = grouping.gain - max(smooth_share(x, y) - line, 0) > 5 * WORTH
                is_misfit &= skewness(x) < LONG_TAIL  # and so is a count with a long tail
            if is_misfit:
                shares = line, grouping.share
        if shares or column.distinct <= FEW or column.name in names.CODES:
            found.append(Code(column, shares))
        yield done / len(few)

    def urgency(code: Code) -> tuple[float, bool]:
        line, grouped = code.shares or (0.0, 0.0)
        return line - grouped, code.column.name not in names.CODES

    return sorted(found, key=urgency)
