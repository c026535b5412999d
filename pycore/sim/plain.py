"""The kit's values as JSON data, which is all that the renderer sees."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import repeat
from math import isfinite
from typing import Any

_PLAIN = frozenset({type(None), str, int, bool})


def plain(value: Any) -> Any:
    """Lists, dicts, numbers and text. A dataclass also gets `kind`, its class name."""
    if type(value) in _PLAIN or isinstance(value, str | int):
        return value
    if type(value) in (list, tuple):
        return _items(value)
    if isinstance(value, float):
        if not isfinite(value):
            raise ValueError(f"a view cannot show {value}; use None for a gap, or show a Note")
        return value
    if names := _field_names(type(value)):  # type: ignore[arg-type]
        own = zip(names, map(getattr, repeat(value), names), strict=True)
        parts = {name: part if type(part) in _PLAIN else plain(part) for name, part in own}
        return {"kind": type(value).__name__, **parts}
    if isinstance(value, Mapping):
        # Pairs, because JavaScript reorders an object's numeric keys.
        return [[plain(key), plain(item)] for key, item in value.items()]
    if isinstance(value, Iterable):
        return _items(list(value))
    if hasattr(value, "item"):  # a NumPy scalar, in code that runs at build time
        return plain(value.item())
    raise TypeError(f"a view cannot show a {type(value).__name__}")


def _items(values: Sequence[Any]) -> list[Any]:
    """Most of a view is long lists of floats, which need no visit one by one."""
    if set(map(type, values)) == {float} and isfinite(sum(values)):
        return list(values)
    return [item if type(item) in _PLAIN else plain(item) for item in values]


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else ()
