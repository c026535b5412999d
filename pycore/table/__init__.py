"""Tables as people save them. Start with `read_table`."""

from pycore.table.model import Column, Skipped, Table
from pycore.table.numbers import AmbiguousNumber
from pycore.table.reading import read_table, read_table_steps

__all__ = ["AmbiguousNumber", "Column", "Skipped", "Table", "read_table", "read_table_steps"]
