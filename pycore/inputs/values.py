"""Turn what the caller passed into plain floats, or say what is wrong with it and where."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, TypeAlias

from pycore.errors import InputError
from pycore.linalg.vectors import (
    Columns,
    Vector,
)
from pycore.work import T

Rows: TypeAlias = Iterable[Any]
Values: TypeAlias = Iterable[Any]


def as_list(values: Any, name: str) -> list[Any]:
    """The items of a sequence, a NumPy array or a data frame, as Python objects."""
    if type(values) in (list, tuple):
        return list(values)
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a sequence, not {type(values).__name__}.")
    return list(values)


def as_flat_list(values: Values, name: str) -> list[Any]:
    """As `as_list`, but never empty, and a table of one column counts as that column."""
    items = as_list(values, name)
    if not items:
        raise InputError(f"{name} is empty.")
    if all(isinstance(item, list | tuple) and len(item) == 1 for item in items):
        return [item[0] for item in items]
    return items


def places_of(given: list[str], wanted: list[str], name: str) -> list[int]:
    counts, places = Counter(given) + Counter(wanted), {each: j for j, each in enumerate(given)}
    for each in wanted:
        if each not in places:
            raise InputError(f"{name} lacks the column {each!r}, which the model was given.")
        if counts[each] > 2:
            raise InputError(f"Two columns are called {each!r}, so {name} cannot be matched.")
    return [places[each] for each in wanted]


def by_column(values: Values, name: str, names: list[str] | None, width: int) -> Vector:
    """One number for each column of X."""
    return in_column_order(values, name, names, width, as_vector)


def in_column_order(
    values: Values,
    name: str,
    names: list[str] | None,
    width: int,
    read: Callable[[Values, str], list[T]],
) -> list[T]:
    """One item for each column of X: in order, or by name from a mapping or a labelled Series."""
    labels = [str(key) for key in values.keys()] if hasattr(values, "keys") else []  # noqa: SIM118
    is_mapping = isinstance(values, Mapping)
    if is_mapping and not names:
        raise InputError(f"{name} is given by name, but X has no names. Give a list instead.")
    items = read(list(values.values()) if isinstance(values, Mapping) else values, name)
    counted = labels == [str(j) for j in range(len(labels))]
    if names and labels != names and (is_mapping or not counted):
        items = [items[j] for j in places_of(labels, names, name)]
    if len(items) != width:
        raise InputError(
            f"X has {width} columns, but {name} has {len(items)} values. Give one for each."
        )
    return items


def as_weights(weights: Values, rows: int, of: str = "X") -> Vector:
    try:
        numbers = as_vector(weights, "weights")
    except InputError as error:
        fix = "Give each row a finite weight, with 0 for a row to leave out."
        raise InputError(f"{error} {fix}") from None
    if len(numbers) != rows:
        raise InputError(
            f"{of} has {rows} rows, but weights has {len(numbers)}. Give one weight for each row; "
            "penalty_factors takes one number for each column."
        )
    if (least := min(numbers)) < 0:
        raise InputError(
            f"weights has a negative value ({least:g}) at row {numbers.index(least)} (counting "
            "from 0). A weight says how many times its row counts, so use 0 to leave it out."
        )
    if not any(numbers):
        raise InputError("weights are all zero. Give some row a positive weight, or omit weights.")
    return numbers


def as_vector(values: Values, name: str) -> Vector:
    return as_numbers(as_flat_list(values, name), name)


def as_numbers(items: Iterable[Any], name: str, column: str = "") -> Vector:
    try:
        numbers = list(map(float, items))
        if math.isfinite(sum(map(abs, numbers)) * 4):
            return numbers
    except (TypeError, ValueError, OverflowError):
        pass
    for row, item in enumerate(items):
        if fault := _fault(item):
            raise InputError(f"{name} has {fault} at row {row}{column} (counting from 0).")
    raise InputError(f"The values of {name}{column} are too large to add up: use larger units.")


def _fault(item: Any) -> str | None:
    if item is None or type(item).__name__ in ("NAType", "NaTType"):  # pandas' own markers
        return f"a missing value ({item})"
    try:
        number = float(item)
    except (TypeError, ValueError, OverflowError):
        return f"a value that is not a number ({item!r:.40})"
    if math.isnan(number):
        return "a missing value (NaN)"
    return "an infinite value" if math.isinf(number) else None


def check_lengths(first: str, first_rows: int, second: str, second_rows: int) -> None:
    if first_rows != second_rows:
        raise InputError(f"{first} has {first_rows} rows, but {second} has {second_rows}.")


def check_same_order(X: Any, values: Any, name: str) -> None:
    """Rows are paired by position, which is in doubt if pandas' labels pair them otherwise."""
    if not (hasattr(X, "iloc") and hasattr(values, "iloc")) or X.index.equals(values.index):
        return
    if X.index.is_unique and len(X) == len(values) and set(X.index) == set(values.index):
        raise InputError(
            f"X and {name} have the same row labels in different orders. To pair them by label "
            f"give {name}.loc[X.index], or by position {name}.to_numpy()."
        )


def check_width(columns: Columns, fitted: int) -> None:
    if len(columns) != fitted:
        raise InputError(f"X has {len(columns)} columns, but the fitted rows had {fitted}.")


def as_number(value: Any, name: str) -> float:
    if not (type(value) is float and math.isfinite(value)) and _fault(value):
        raise InputError(f"{name} must be a finite number, not {value!r:.40}.")
    return float(value)


def non_negative(value: float, name: str) -> float:
    number = as_number(value, name)
    if number < 0:
        raise InputError(f"{name} cannot be negative, but is {number}.")
    return number


def positive(value: float, name: str) -> float:
    number = as_number(value, name)
    if number <= 0:
        raise InputError(f"{name} must be positive, but is {number}.")
    return number


def proportion(value: float, name: str) -> float:
    number = as_number(value, name)
    if not 0 <= number <= 1:
        raise InputError(f"{name} must be between 0 and 1, but is {number}.")
    return number


def whole_number(value: Any, name: str, least: int) -> int:
    number = as_number(value, name)
    if not number.is_integer() or number < least:
        raise InputError(f"{name} must be a whole number, at least {least}, but is {value}.")
    return int(number)


def one_of(value: str, name: str, choices: Iterable[str]) -> None:
    if value not in list(choices):
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
