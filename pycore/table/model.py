"""A table, with an account of how it was read."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from pycore.errors import InputError

Kind: TypeAlias = Literal["number", "text", "date", "empty"]
Mark: TypeAlias = Literal[".", ","]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    position: int  # among the cells of a line, counting from 0
    kind: Kind
    values: list[Any]  # floats for numbers, else strings; None where missing
    notes: tuple[str, ...] = ()
    decimal: Mark | None = "."  # None if the column uses both marks
    keeps_case: bool = False  # whether letter case tells its categories apart
    words: tuple[str, ...] = ()  # spellings such as NA, which here are categories and not gaps
    doubt: str = ""  # why a column that is mostly numbers had to be read as text
    infinite: tuple[int, ...] = ()  # the lines on which a column of numbers has inf

    @cached_property
    def missing(self) -> int:
        return self.values.count(None)

    @property
    def present(self) -> list[Any]:
        """The values that are not missing."""
        return [v for v in self.values if v is not None] if self.missing else self.values

    @cached_property
    def distinct(self) -> int:
        return len(set(self.values)) - bool(self.missing)


@dataclass(frozen=True)
class Skipped:
    """A line that holds something, but is not a row of the table."""

    line: int
    reason: str


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    columns: list[Column]
    lines: list[int]  # where each row starts in the text, counting from 1
    separator: str
    header_line: int | None
    skipped: list[Skipped]
    notes: list[str]

    def __repr__(self) -> str:
        return f"Table({len(self)} rows, names={self.names})"

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Column:
        if name not in self._named:
            raise InputError(f"There is no column {name!r}. The columns are {self.names}.")
        return self._named[name]

    @property
    def names(self) -> list[str]:
        return list(self._named)

    def column(self, name: str) -> list[Any]:
        """Floats, or strings for a column of text or dates; None where a value is missing."""
        return list(self[name].values)

    @cached_property
    def _named(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}
