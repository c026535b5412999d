"""What each column is good for, going by its own name and values. No target is needed yet."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any

from pycore.analysis import names
from pycore.analysis.choices import Use
from pycore.errors import InputError
from pycore.table.dates import is_monotone
from pycore.table.model import Column, Table
from pycore.table.recode import as_days, as_numbers, is_packed_dates
from pycore.work import Work

MANY_CATEGORIES = 50
FEW_CATEGORIES = 10
LARGEST_SIZE = 30
EXTREME = 1e100
STRAYS = 0.05  # the share of a column of numbers that may be words
SPREADSHEET_DAYS = 25_569, 55_153  # from 1970 to 2050
UNIX_TIMES = 6e8, 2.5e9

NUMBER_USES: tuple[Use, ...] = ("number", "category", "weight", "exposure", "group")
ANY_TIME: tuple[Use, ...] = ("time", "trend")


@dataclass(frozen=True, eq=False)
class Profile:
    """A column, the use that suits it and why, and the uses that it could have."""

    column: Column
    use: Use
    reason: str = ""
    offered: tuple[Use, ...] = ()  # besides being left out
    is_dated: bool = False
    strays: tuple[tuple[int, str], ...] = ()  # the lines and words that its numbers take as gaps


@dataclass(frozen=True, eq=False)
class Survey:
    table: Table
    profiles: dict[str, Profile]
    remembered: dict[Any, Any] = field(default_factory=dict)  # findings about each target

    def __getitem__(self, name: str) -> Column:
        return self.profiles[self.table[name].name].column


def survey_steps(table: Table) -> Work[Survey]:
    profiles: dict[str, Profile] = {}
    for column in table.columns:
        profiles[column.name] = _profile(column, table)
        yield len(profiles) / len(table.columns)
    return Survey(table, profiles)


def marks_of(column: Column) -> list[bool] | None:
    """For a column such as `train` or `split`, whether it holds each row out."""
    if column.distinct != 2 or column.missing:
        return None
    held = names.held_out_value(column.name, set(column.values))
    return None if held is None else [value == held for value in column.values]


def is_whole(column: Column) -> bool:
    return column.kind == "number" and all(map(float.is_integer, column.present))


def _profile(column: Column, table: Table) -> Profile:
    if column.distinct < 2:
        return Profile(column, "out", "one value only" if column.distinct else "it is empty")
    if column.kind == "date":
        return Profile(column, "out", "dates", (*ANY_TIME, "category", "group"), is_dated=True)
    if marks_of(column):
        return Profile(column, "split", "it marks the training rows", ("category", "split"))
    found = _of_numbers(column, table) if column.kind == "number" else _of_text(column, table)
    if found.use in ("number", "category") and 2 * found.column.missing > len(table):
        return Profile(found.column, "out", "mostly missing", found.offered)
    return found


def _of_numbers(column: Column, table: Table, strays: tuple[tuple[int, str], ...] = ()) -> Profile:
    values, offered = column.present, NUMBER_USES + ANY_TIME
    low, high = min(values), max(values)
    if not 1 / EXTREME < max(high, -low) < EXTREME:
        return Profile(column, "out", "too large or too small; change its units")
    if _are_dates(column, low, high):
        return Profile(column, "out", "dates, written as numbers", offered, is_dated=True)
    if column.distinct > 2 and is_whole(column):
        leading = column is table.columns[0] and len(table.columns) > 2 and len(table) > 9
        counts = leading and values[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(values))
        unnamed = column.name == "Column 1" and table.header_line and column.distinct == len(table)
        is_named = column.name in names.IDENTIFIERS or column.name in names.SUBJECTS
        if column.name in names.SUBJECTS_OR_SIZES and high <= LARGEST_SIZE:
            is_named = sum(1 for _ in groupby(values)) == column.distinct  # a block for each
        if (counts and column.name not in names.TIMES) or unnamed or is_named:
            return _of_identifiers(column, offered)
    return Profile(column, "number", "", offered, strays=strays)


def _are_dates(column: Column, low: float, high: float) -> bool:
    """Salaries lie in the same range as a spreadsheet's days, but they do not come day by day."""
    if low < SPREADSHEET_DAYS[0]:
        return False
    if is_packed_dates(column):
        return True
    is_named = column.name in names.DATES or column.name in names.TIMES
    if is_named or high > SPREADSHEET_DAYS[1]:
        return is_named and (high < SPREADSHEET_DAYS[1] or low > UNIX_TIMES[0])
    steps = Counter(abs(b - a) for a, b in pairwise(column.present) if a != b)
    step, count = steps.most_common(1)[0]
    is_regular = step <= 31 and 2 * count > steps.total() >= 9
    return is_regular and is_monotone(column.present) and column.name not in names.IDENTIFIERS


def _of_text(column: Column, table: Table) -> Profile:
    offered: tuple[Use, ...] = ("category", "group")
    present = len(column.values) - column.missing
    if column.doubt or column.present[0].isdigit():
        numbers = as_numbers(column, table)
        cells = zip(table.lines, column.values, numbers.values, strict=True)
        strays = tuple((line, cell) for line, cell, value in cells if cell and value is None)
        if numbers.distinct > 1 and 0 < len(strays) <= max(1, STRAYS * present):
            return _of_numbers(numbers, table, strays)
        if numbers.kind == "number":
            offered += ("number",)
    if column.doubt and column.distinct > FEW_CATEGORIES:
        return Profile(column, "out", column.doubt, offered)
    is_named = column.name in names.IDENTIFIERS or column.name in names.SUBJECTS
    is_mostly_new = column.distinct > max(FEW_CATEGORIES, 0.8 * present)
    if is_named or is_mostly_new or column.distinct == present > 2:
        return _of_identifiers(column, offered)
    if column.distinct > MANY_CATEGORIES:
        return Profile(column, "out", f"{column.distinct:,} categories", offered)
    return Profile(column, "category", "", offered)


def _of_identifiers(column: Column, offered: tuple[Use, ...]) -> Profile:
    """One that names a few things is a code. One that names many, each often, marks groups."""
    present = len(column.values) - column.missing
    most = 6 if column.name in names.SUBJECTS else FEW_CATEGORIES
    if column.distinct <= min(most, present / 3):
        return Profile(column, "category", "a code", offered)
    if column.distinct < 0.9 * present and column.distinct > 6 and not column.missing:
        return Profile(column, "group", "an identifier that repeats", offered)
    return Profile(column, "out", "an identifier", offered)


def moments_of(profile: Profile) -> Column:
    """A column that orders the rows in time, as numbers."""
    days = as_days(profile.column)
    if days.distinct < 2:
        raise InputError(f"{days.name} has no two dates that can be read, so it orders no rows.")
    return days
