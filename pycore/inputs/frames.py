"""Named columns, from a data frame or a `Table`. Categories become indicators."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pycore.errors import InputError
from pycore.inputs.labels import baseline_first, indicator_name, is_missing
from pycore.inputs.values import as_list, as_numbers, places_of
from pycore.linalg.forms import large_columns, stored
from pycore.linalg.vectors import Columns, Matrix

MOST_CATEGORIES = 1000
_STARTS_AS_NUMBER = re.compile(r"\s*[-+$€£₹]?\s*\.?\d[\d\s.,]*(e[-+]?\d+)?\s*[%$€£₹]?\s*", re.I)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?([/.])\d\d?\1\d{4}")


def _refuse(message: str) -> None:
    raise InputError(message)


class Records:
    """As a frame: a mapping for one row, a list of those, or a mapping of names to columns."""

    def __init__(self, given: Any) -> None:
        rows = given if isinstance(given, list | tuple) else [given]
        self.columns = list(rows[0].keys())
        self.cells = {name: [row.get(name) for row in rows] for name in self.columns}
        for name, (first, *others) in self.cells.items():
            if not others and hasattr(first, "__len__") and not isinstance(first, str):
                self.cells[name] = as_list(first, f"Column {name!r}")
        if len(lengths := set(map(len, self.cells.values()))) > 1:
            raise InputError(f"X is ragged: its columns have lengths {sorted(lengths)}.")

    def __len__(self) -> int:
        return max(map(len, self.cells.values()), default=0)

    def __getitem__(self, name: str) -> list[Any]:
        return self.cells[name]


@dataclass(frozen=True)
class Coding:
    """What was learned from the fitted rows, so that later rows are read in the same way."""

    sources: list[str]  # the columns that are used
    categories: dict[str, list[Any]]  # of those that are not numbers, with the baseline first

    @staticmethod
    def of(frame: Any, without: Iterable[str] = ()) -> "Coding":
        kinds = zip(_names(frame), _kinds(frame), strict=True)
        used = [(j, name, kind) for j, (name, kind) in enumerate(kinds) if name not in without]
        found = {
            name: _categories(_cells(frame, j), name, kind)
            for j, name, kind in used
            if kind != "number"
        }
        return Coding([name for _, name, _ in used], {k: own for k, own in found.items() if own})

    @cached_property
    def features(self) -> list[tuple[str, str]]:
        """The name of each feature, and of the column that it comes from."""
        return [(name, source) for source in self.sources for name in self._names_from(source)]

    @cached_property
    def names(self) -> list[str]:
        return [name for name, _ in self.features]

    def _names_from(self, source: str) -> list[str]:
        # A lone category makes a constant feature, which is then reported as one.
        others = self.categories.get(source, [])[1:]
        return [indicator_name(source, category) for category in others] or [source]

    def columns(self, frame: Any, on_unseen: Callable[[str], None] = _refuse) -> Columns:
        """If `on_unseen` returns, a category that is new counts as the baseline."""
        names = _names(frame)
        if not (len(frame) and self.sources):
            raise InputError(f"X is empty: it has no {'columns' if len(frame) else 'rows'}.")
        is_whole = names == self.sources
        if is_whole and not self.categories and (large := large_columns(frame)) is not None:
            return large
        places = range(len(names)) if is_whole else places_of(names, self.sources, "X")
        columns = [c for j in places for c in self._encoded(_cells(frame, j), names[j], on_unseen)]
        return stored(columns)

    def _encoded(self, cells: list[Any], name: str, on_unseen: Callable[[str], None]) -> Matrix:
        if name not in self.categories:
            try:
                return [as_numbers(cells, "X", f", column {name!r}")]
            except InputError as error:
                hint = ' If it holds categories, give it the type "category".'
                raise InputError(f"{error}{hint * ('not a number' in str(error))}") from None
        _check_present(cells, name)
        baseline, *others = self.categories[name]
        indicators = {category: [0.0] * len(cells) for category in others}
        unseen = ""
        for row, cell in enumerate(cells):
            if cell in indicators:
                indicators[cell][row] = 1.0
            elif cell != baseline:
                unseen = (
                    unseen or f"Column {name!r} has {cell!r:.40} at row {row} (counting from 0)"
                )
        if unseen:
            on_unseen(f"{unseen}, a category that the fitted rows did not have.")
        return list(indicators.values()) or [[0.0] * len(cells)]


def named_column(frame: Any, name: str) -> list[Any]:
    names = _names(frame)
    if name not in names:
        raise InputError(f"There is no column {name!r}. The columns are {names!s:.400}.")
    return _cells(frame, names.index(name))


def _is_table(frame: Any) -> bool:
    return hasattr(type(frame), "column") and hasattr(frame, "header_line")


def _names(frame: Any) -> list[str]:
    return frame.names if _is_table(frame) else [str(name) for name in frame.columns]


def _kinds(frame: Any) -> list[str]:
    """Each is "number", "category" or "date", or anything else if only its cells can tell."""
    if _is_table(frame):
        return ["category" if c.kind == "text" and not c.doubt else c.kind for c in frame.columns]
    starts = {"number": "int uint float bool", "category": "categor enum", "date": "date period"}
    types = [str(dtype).lower() for dtype in getattr(frame, "dtypes", [""] * len(frame.columns))]
    kind_of = {
        name: next((k for k, s in starts.items() if name.startswith(tuple(s.split()))), "")
        for name in set(types)
    }
    return ["category" if name.startswith("interval") else kind_of[name] for name in types]


def _cells(frame: Any, place: int) -> list[Any]:
    if _is_table(frame):
        return list(frame.columns[place].values)
    if hasattr(frame, "iloc"):
        return list(frame.iloc[:, place].tolist())
    return as_list(frame[frame.columns[place]], "X")


def _categories(cells: list[Any], name: str, kind: str) -> list[Any]:
    """None, if the cells are to be read as numbers, which will then name any that is not one."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    is_dated = any(hasattr(cell, "year") for cell in cells[:100])
    if kind == "date" or is_dated or (texts and all(map(_DATE.match, texts))):
        raise InputError(
            f"Column {name!r} holds dates. Leave it out, or turn it into numbers, such as days."
        )
    numbers = len(cells) - len(texts) + sum(bool(_STARTS_AS_NUMBER.fullmatch(t)) for t in texts)
    if kind != "category" and 2 * numbers > len(cells):
        return []
    _check_present(cells, name)
    counts = Counter(cells)
    if len(counts) > MOST_CATEGORIES or len(counts) > max(10, 0.9 * len(cells)):
        raise InputError(
            f"Column {name!r} has {len(counts):,} different values in {len(cells):,} rows, so it "
            "is a name or free text, and not a category. Leave it out, or join its rare values."
        )
    return baseline_first(counts)


def _check_present(cells: list[Any], name: str) -> None:
    for row, cell in enumerate(cells):
        if is_missing(cell):
            raise InputError(
                f"X has a missing value at row {row}, column {name!r} (counting from 0). Drop the "
                'row, or give the gaps a category of their own, such as "unknown".'
            )
