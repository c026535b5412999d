"""The kit's values as JSON data, which is all that the renderer sees."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from math import isfinite
from typing import Any


def plain(value: Any) -> Any:
    """Lists, dicts, numbers and text. A dataclass also gets `kind`, its class name."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        if not isfinite(value):
            raise ValueError(f"a view cannot show {value}; use None for a gap, or show a Note")
        return value
    if is_dataclass(value):
        parts = {field.name: plain(getattr(value, field.name)) for field in fields(value)}
        return {"kind": type(value).__name__, **parts}
    if isinstance(value, Mapping):
        # Pairs, because JavaScript reorders an object's numeric keys.
        return [[plain(key), plain(item)] for key, item in value.items()]
    if isinstance(value, Iterable):
        return [item if type(item) is float and isfinite(item) else plain(item) for item in value]
    if hasattr(value, "item"):  # a NumPy scalar, in code that runs at build time
        return plain(value.item())
    raise TypeError(f"a view cannot show a {type(value).__name__}")
