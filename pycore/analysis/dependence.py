"""Signs that rows are not independent: an order in time, groups, and copies."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

from pycore.analysis import names
from pycore.analysis.association import (
    Grouping,
    bar_for,
    known_pairs,
    means_by,
    ranks,
    smooth_share,
)
from pycore.analysis.outcome import Outcome
from pycore.analysis.survey import Profile, is_whole, moments_of
from pycore.errors import InputError
from pycore.stats.metrics import correlation
from pycore.table.dates import is_monotone
from pycore.table.model import Column

FEWEST_ROWS = 30
ALIKE = 0.25  # a correlation between neighbouring rows, or within groups
MOST_COMPARED = 40  # columns


def likely_time(profiles: list[Profile], outcome: Outcome) -> Profile | None:
    """Dates by which the file is sorted or the target drifts, or else a sorted year or the like."""
    for profile in profiles:
        if profile.is_dated and profile.column.name not in names.BIRTHS:
            try:
                days = moments_of(profile)
            except InputError:
                continue
            is_ordering = is_monotone(days.present) or follows(days.values, outcome)
            if days.distinct > 5 and 20 * days.missing < len(days.values) and is_ordering:
                return profile
    sorted_ones = [
        profile
        for profile in profiles
        if profile.use == "number"
        and profile.column.name in names.TIMES
        and profile.column.distinct > 3
        and not profile.column.missing
        and is_monotone(profile.column.values)
        and len(profile.column.values) >= FEWEST_ROWS
    ]
    return max(sorted_ones, key=lambda profile: profile.column.distinct, default=None)


def follows(moments: Sequence[float | None], outcome: Outcome) -> bool:
    """Whether the target drifts with time, or is alike at neighbouring times."""
    times, y = known_pairs(moments, outcome.level, range(len(moments)))
    if len(set(times)) < 2 or len(set(y)) < 2:
        return False
    y = ranks([y[row] for row in sorted(range(len(y)), key=times.__getitem__)])
    return _is_clear(abs(correlation(range(len(y)), y)), len(y)) or bool(_serial(y))


def _is_clear(found: float, rows: int) -> bool:
    return rows >= FEWEST_ROWS and found > max(ALIKE, bar_for(2) / math.sqrt(rows))


def _serial(values: Sequence[float]) -> float:
    """The correlation of each value with the next, or 0 if that is slight or could be chance."""
    if len(set(values[1:])) < 2 or len(set(values[:-1])) < 2:
        return 0.0
    found = correlation(values[:-1], values[1:])
    return found if _is_clear(found, len(values)) else 0.0


def likeness_of_neighbours(outcome: Outcome, features: list[Column]) -> float:
    """In the file's own order, beyond what sorting it by the target or a feature explains."""
    rows = [row for row, value in enumerate(outcome.level) if value is not None][:20_000]
    own = [outcome.column.values[row] for row in rows]
    y = ranks([outcome.level[row] or 0.0 for row in rows])
    if not _serial(y) or (_runs(own) < 1.1 * len(set(own)) and (outcome.classes or is_monotone(y))):
        return 0.0
    steps = [b > a for a, b in pairwise(y) if a != b]
    if not outcome.classes and abs(sum(steps) / len(steps) - 0.5) > 0.35:  # sorted, in a few runs
        return 0.0
    for column in features[:MOST_COMPARED]:
        values = [column.values[row] for row in rows]
        if _runs(values) == len(set(values)) <= len(rows) / 5:
            blocks = values
        elif column.kind == "number" and not column.missing and is_monotone(values):
            blocks = [10 * k // len(rows) for k in range(len(rows))]
        else:
            continue
        means = means_by(blocks, y)
        y = [value - means[block] for value, block in zip(y, blocks, strict=True)]
    return _serial(y)


def _runs(values: Sequence[Any]) -> int:
    return sum(1 for _ in groupby(values))


def trend_down_the_file(outcome: Outcome) -> float:
    """The size of the target's rank correlation with the row's place."""
    y = [value for value in outcome.level if value is not None]
    return abs(correlation(range(len(y)), ranks(y))) if len(set(y)) > 1 else 0.0


def likely_groups(profiles: list[Profile], outcome: Outcome) -> list[Profile]:
    """Columns of many repeated labels, that make a panel or within which the target is alike."""
    n = len(outcome.level)

    def could_label(profile: Profile) -> bool:
        column = profile.column
        if column.missing or profile.is_dated or not 9 < column.distinct <= 0.6 * n:
            return False
        if column.kind == "text" and profile.use == "out":
            return True
        # A feature is an amount or a category, unless the rows come in a block for each value.
        is_label = column.kind == "text" or is_whole(column)
        return is_label and _runs(column.values) == column.distinct

    def is_alike(column: Column) -> bool:
        labels, y = known_pairs(column.values, outcome.level, range(n))
        smooth = None if column.kind == "text" else smooth_share(labels, ranks(y))
        grouping = Grouping.of(labels, ranks(y), smooth)
        return grouping.z > bar_for(len(candidates)) and grouping.gain > ALIKE / 2

    candidates = [p for p in profiles[:1000] if could_label(p) and p.column.name not in names.TIMES]
    return [p for p in candidates if time_within(p.column, profiles) or is_alike(p.column)]


def time_within(group: Column, profiles: list[Profile]) -> Profile | None:
    """In a panel, the time: each group has each of its values at most once."""
    for profile in profiles:
        time = profile.column
        is_named = profile.is_dated or time.name in names.TIMES or time.name in names.DATES
        is_shared = 2 < time.distinct < len(time.values) / 4 and "time" in profile.offered
        if (
            is_named
            and is_shared
            and len({*zip(group.values, time.values, strict=True)}) == len(time.values)
        ):
            return profile
    return None


def first_copies(columns: list[Column], rows: list[int]) -> dict[int, int]:
    """Each row that repeats an earlier one in these columns, and that one.

    Where the columns have so few values that different things would often match, there are none.
    """
    leading = sorted(columns, key=lambda column: -column.distinct)[:MOST_COMPARED]
    keys = list(zip(*(column.values for column in leading), strict=True))
    firsts: dict[Any, int] = {}
    pairs = {row: first for row in rows if (first := firsts.setdefault(keys[row], row)) != row}
    if len(columns) > len(leading):
        pairs = {a: b for a, b in pairs.items() if all(c.values[a] == c.values[b] for c in columns)}
    if not pairs:
        return {}
    by_chance = len(rows) ** 2 / 2
    for column in leading:
        by_chance *= math.fsum((c / len(keys)) ** 2 for c in Counter(column.values).values())
    return pairs if by_chance < 0.01 * len(pairs) else {}
