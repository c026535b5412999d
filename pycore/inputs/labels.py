"""Classes and categories, of any type."""

import math
from collections.abc import Mapping
from typing import Any

from pycore.errors import InputError
from pycore.inputs.values import Values, as_flat_list
from pycore.linalg.vectors import Vector


def as_categories(values: Values, name: str) -> tuple[list[Any], list[Any]]:
    """The items, and their distinct values in order."""
    items = as_flat_list(values, name)
    for row, item in enumerate(items):
        if is_missing(item):
            raise InputError(
                f"{name} has a missing or infinite value ({item}) at row {row} (counting from 0)."
            )
    try:
        return items, sorted(set(items))
    except TypeError:
        kinds = " and ".join(sorted({type(item).__name__ for item in items}))
        raise InputError(f"{name} must hold only numbers or only text, not {kinds}.") from None


def is_missing(item: Any) -> bool:
    if item is None or type(item).__name__ in ("NAType", "NaTType"):  # pandas' own markers
        return True
    return hasattr(item, "__float__") and not isinstance(item, str) and not math.isfinite(item)


def as_labels(y: Values, *, need_both: bool = True) -> tuple[Vector, list[Any]]:
    """Zeros and ones, and the two classes that they stand for. The one that sorts last is 1.

    Without `need_both`, labels that are all 0 or all 1 pass, since their meaning is plain.
    """
    items, classes = as_categories(y, "y")
    if len(classes) == 1 and not need_both and classes[0] in (0, 1):
        classes = [0, 1]
    if len(classes) == 1:
        raise InputError(f"y must hold two classes, but holds one class only: {classes[0]!r}.")
    if len(classes) > 2:
        seen = list(dict.fromkeys(items))
        raise InputError(
            f"y must hold two classes, but holds {len(classes)}: after {seen[0]!r} and "
            f"{seen[1]!r} comes {seen[2]!r} at row {items.index(seen[2])} (counting from 0). "
            'For more, give family="multinomial".'
        )
    return [float(item == classes[1]) for item in items], classes


def baseline_first(counts: Mapping[Any, int]) -> list[Any]:
    """The categories in order, but for the commonest, which leads and needs no indicator."""
    ordered = sorted(counts, key=lambda c: (c is None, isinstance(c, str), c))
    baseline = max(ordered, key=counts.__getitem__)
    return [baseline, *(category for category in ordered if category != baseline)]


def indicator_name(column: str, category: Any) -> str:
    return f"{column}: {'(missing)' if category is None else category}"
