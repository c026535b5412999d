"""A column read again, as another kind than its cells suggested."""

from dataclasses import replace

from pycore.errors import InputError
from pycore.table.columns import Undecided, read_column
from pycore.table.dates import day_of, is_day_first
from pycore.table.model import Column, Table
from pycore.table.numbers import parse_number


def as_numbers(column: Column, table: Table) -> Column:
    """Text with its words taken as gaps. It stays text if its numbers are on different scales."""
    if column.kind != "text":
        return column
    numeric = {cell for cell in set(column.present) if parse_number(cell)}
    # The space keeps digits with zeros in front from being read as codes again.
    cells = [f"{cell} " if cell in numeric else "" for cell in column.values]
    found, _ = read_column(column.name, column.position, cells, table.lines, ())
    if isinstance(found, Undecided):
        has_commas = any(other.decimal == "," for other in table.columns)
        found = found.decide("," if has_commas else ".")
    return found if found.kind == "number" else column


def as_days(column: Column, *, day_first: bool | None = None) -> Column:
    """Dates as a spreadsheet's day numbers. Other numbers stay as they are, but for 20240131."""
    if column.kind == "number":
        if not is_packed_dates(column):
            return column
        column = replace(column, values=[v and f"{v:.0f}" for v in column.values])
    if day_first is None and (day_first := is_day_first(column.present)) is None:
        raise InputError(
            f"{column.name} has dates such as {column.present[0]!r}, and none shows whether the "
            "day or the month comes first. Sort the file by date, or write the year first."
        )
    days = {cell: day_of(cell, day_first=day_first) for cell in set(column.present)}
    return replace(column, kind="number", values=list(map(days.get, column.values)))


def is_packed_dates(column: Column) -> bool:
    """Numbers such as 20240131."""
    return bool(column.present) and all(
        19000101 <= value < 21000101
        and value.is_integer()
        and 0 < value % 100 < 32
        and 0 < value // 100 % 100 < 13
        for value in column.present
    )
