"""Tables as people save them. Start with `read_table`."""

from pycore.table.model import Column, Skipped, Table
from pycore.table.numbers import AmbiguousNumber
from pycore.table.reading import read_table, read_table_steps
from pycore.table.screening import MOST_CELLS, MOST_MEGABYTES

__all__ = [
    "MOST_CELLS",
    "MOST_MEGABYTES",
    "AmbiguousNumber",
    "Column",
    "Skipped",
    "Table",
    "read_table",
    "read_table_steps",
]
