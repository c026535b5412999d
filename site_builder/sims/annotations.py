"""Holds what a sim gives the kit to the kit's type annotations.

Authors seldom run a type checker, and the renderer would draw nothing for a wrong value, or fail
in its own words. The check is the build's, so that it costs readers no time.
"""

import functools
import numbers
import reprlib
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

_WORDS = {str: "text", float: "a number", int: "a number", bool: "True or False", NoneType: "None"}


def check_annotations(part: Any) -> None:
    """Raises TypeError for the first field that is wrong, in this dataclass or one inside it."""
    for name, hint in _hints(part.__class__).items():
        if fault := _fault(getattr(part, name), hint):
            raise TypeError(f"{type(part).__name__}({name}=...) {fault}")


def _fault(value: Any, hint: Any) -> str | None:
    kind, arguments = _parts(hint)
    if kind is UnionType:
        fitting = [choice for choice in arguments if _is_of(value, *_parts(choice))]
        return _fault(value, fitting[0]) if fitting else _mismatch(value, hint)
    if not _is_of(value, kind, arguments):
        return _mismatch(value, hint)
    if is_dataclass(kind):
        check_annotations(value)
    return next(filter(None, (_fault(*item) for item in _items(value, kind, arguments))), None)


@functools.cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


@functools.cache
def _parts(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    kind = get_origin(hint) or hint
    return UnionType if kind is Union else kind, get_args(hint)


def _is_of(value: object, kind: Any, arguments: tuple[Any, ...]) -> bool:
    if kind is Literal:
        return value in arguments
    if kind in (float, int):
        return isinstance(value, numbers.Real)
    if kind is bool:
        return not isinstance(value, Iterable)
    if arguments and kind not in (Mapping, Callable):
        return isinstance(value, Iterable) and not isinstance(value, str)
    return kind is Any or isinstance(value, kind)


def _items(value: Any, kind: Any, arguments: tuple[Any, ...]) -> list[tuple[Any, Any]]:
    """Each item with its annotation. An iterator is left unread, since it can be read only once."""
    if not arguments or kind is Literal or not isinstance(value, Collection):
        return []
    if kind is Mapping and isinstance(value, Mapping):
        return [pair for entry in value.items() for pair in zip(entry, arguments, strict=True)]
    if kind is tuple:
        return list(zip(value, arguments, strict=False))
    # One number stands for all, which keeps long curves quick.
    samples = {float if type(item) in (float, int) else id(item): item for item in value}
    return [(item, arguments[0]) for item in samples.values()]


def _mismatch(value: object, hint: Any) -> str:
    given = f"a {type(value).__name__}" if is_dataclass(value) else reprlib.repr(value)
    return f"needs {_in_words(hint)} where it has {given}"


def _in_words(hint: Any) -> str:
    kind, arguments = _parts(hint)
    if kind is UnionType:
        return " or ".join(map(_in_words, arguments))
    if kind is Literal:
        return f"one of {', '.join(map(repr, arguments))}"
    if kind is Callable:
        return "a function"
    if arguments:
        return "a dict" if kind is Mapping else "a list"
    return _WORDS.get(kind) or f"{'an' if kind.__name__[0] in 'AEIO' else 'a'} {kind.__name__}"
