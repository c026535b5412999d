"""Another table's columns, read as the fitted table's were, and what is amiss in each row."""

import math
from typing import Any

from pycore.analysis.design import Design
from pycore.analysis.terms import Feature
from pycore.analysis.wording import label, some
from pycore.errors import InputError
from pycore.linalg.vectors import Vector
from pycore.table.cells import folded, yes_or_no
from pycore.table.dates import is_day_first
from pycore.table.model import Column, Table
from pycore.table.numbers import parse_number
from pycore.table.recode import as_days, as_numbers

FAR = 0.5  # beyond the fitted values, as a share of their range


class Matched:
    def __init__(self, table: Table, design: Design, used: set[Feature]) -> None:
        self.table, self.design, self.used = table, design, used
        self.known = {term.feature: term.known for term in design.terms}
        self.problems: list[tuple[int, str, bool]] = []  # a row, what, and if it has no prediction
        self.notes: list[str] = []
        self._by_key: dict[str, list[Column]] = {}
        for column in table.columns:
            self._by_key.setdefault(_key(column.name), []).append(column)
        self.exposure = design.study.setup.only("exposure")
        needed = [feature.name for feature in self.known if feature in used]
        needed += [self.exposure.name] if self.exposure else []
        if absent := [name for name in needed if not self._find(name)]:
            text = f"The model needs {some(absent, 6)}, but this table has no such column."
            if not any(map(str.isascii, absent)):
                text += " If only accented letters differ, read both files in the same encoding."
            raise InputError(f"{text} It has {some(table.names, 8)}.")
        pairs = ((name, found.name) for name in needed if (found := self._find(name)))
        if renamed := [f"{theirs} for {ours}" for ours, theirs in pairs if ours != theirs]:
            self.notes.append(f"Names that nearly match are taken: {some(renamed)}.")

    def _find(self, name: str) -> Column | None:
        alike = self._by_key.get(_key(name), [])
        exact = [column for column in alike if column.name == name]
        return (exact or alike)[0] if exact or len(alike) == 1 else None

    def cells(self, feature: Feature) -> list[Any]:
        column = self._find(feature.name) if feature in self.used else None
        if not column:
            return [None] * len(self.table)
        if feature.use == "category":
            return self._categories(feature, column)
        values = self._numbers(feature.source, column, is_time=feature.use == "trend")
        low, high = min(feature.column.present), max(feature.column.present)
        for row, (cell, value) in enumerate(zip(column.values, values, strict=True)):
            if cell is None:
                self._note(row, f"{feature.name} is missing, so its mean is used")
            elif value is not None and not low - FAR * (high - low) <= value <= high + FAR * (
                high - low
            ):
                self._note(row, f"{feature.name} is {label(cell)}, far outside the fitted rows")
        return values

    def offset(self) -> Vector | None:
        column = self.exposure and self._find(self.exposure.name)
        if not self.exposure or not column:
            return None
        values = self._numbers(self.exposure, column)
        for row, value in enumerate(values):
            if column.values[row] is None or (value is not None and value <= 0):
                self._note(row, f"{column.name} is not above zero", is_fatal=True)
        return [math.log(value) if value and value > 0 else 0.0 for value in values]

    def _numbers(self, source: Column, column: Column, *, is_time: bool = False) -> list[Any]:
        if source.kind == "date" and column.kind == "date":
            read = as_days(column, day_first=is_day_first(source.present))
        else:
            read = as_numbers(column, self.table)
            read = as_days(read) if is_time and read.kind == "number" else read
        values = read.values if read.kind == "number" else [None] * len(self.table)
        wanted = "a date" if source.kind == "date" else "a number"
        for row, (cell, value) in enumerate(zip(column.values, values, strict=True)):
            if cell is not None and value is None:
                self._note(row, f"{source.name} is {cell[:30]!r}, not {wanted}", is_fatal=True)
        return values

    def _categories(self, feature: Feature, column: Column) -> list[Any]:
        known = self.known[feature]
        spellings = {_spelling(category): category for category in known}
        answers = {yes_or_no(label(category)): category for category in known - {None}}
        found: dict[Any, Any] = {}
        for cell in set(column.values):
            answer = yes_or_no(label(cell)) if set(answers) == {True, False} else None
            if cell in known:
                found[cell] = cell
            elif _spelling(cell) in spellings:
                found[cell] = spellings[_spelling(cell)]
            elif answer is not None:
                found[cell] = answers[answer]
        for row, cell in enumerate(column.values):
            if cell not in found:
                what = "missing" if cell is None else f"{label(cell)[:30]!r}, which is new"
                self._note(row, f"{feature.name} is {what}, so it counts as average")
        return [found.get(cell, ...) for cell in column.values]

    def _note(self, row: int, text: str, *, is_fatal: bool = False) -> None:
        self.problems.append((row, text, is_fatal))


def _key(name: str) -> str:
    """What "Area (m²)" and "area_m2" have in common."""
    return "".join(filter(str.isalnum, folded(name))) or name


def _spelling(category: Any) -> Any:
    """A code is the same whether its column was read as numbers or as text."""
    if not isinstance(category, str):
        return category
    parsed = parse_number(category)
    return parsed.point if parsed and parsed.point is not None else folded(category)
