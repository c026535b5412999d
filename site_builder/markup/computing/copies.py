"""Lets code run without changing what the rest of its chapter will see."""

import contextlib
import copy
import random
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any

Names = dict[str, Any]


@contextlib.contextmanager
def on_copies(names: Names, mentioned: Iterable[str]) -> Iterator[Names]:
    """Gives copies of the mentioned values. The chapter's functions use copies too, meanwhile."""
    copied: dict[int, Any] = {}
    with contextlib.ExitStack() as undo:
        undo.callback(_set_generators, generator_states())
        copies = {}
        for home, name in reached_from(names, mentioned):
            if home is names:
                copies[name] = _copy_of(home[name], copied)
            else:
                undo.callback(home.__setitem__, name, home[name])
                home[name] = _copy_of(home[name], copied)
        yield copies


def reached_from(names: Names, mentioned: Iterable[str]) -> list[tuple[Names, str]]:
    """Each of those that is set, and each that the chapter's functions among them use."""
    found = [(names, name) for name in sorted(set(mentioned) & names.keys())]
    met = {(id(home), name) for home, name in found}
    for home, name in found:  # grows as functions are met
        value = home[name]
        if isinstance(value, FunctionType) and value.__module__ == "__main__":
            outer = value.__globals__
            for used in sorted(_names_in(value.__code__) & outer.keys()):
                if (id(outer), used) not in met:
                    met.add((id(outer), used))
                    found.append((outer, used))
    return found


def generator_states() -> tuple[Any, Any]:
    """Of the generators that `random` and `numpy.random` keep for all their callers."""
    numpy = sys.modules.get("numpy.random")
    if not numpy:
        return random.getstate(), None
    kind, words, *rest = numpy.get_state()
    return random.getstate(), (kind, words.tolist(), *rest)


def _set_generators(states: tuple[Any, Any]) -> None:
    random.setstate(states[0])
    if states[1]:
        sys.modules["numpy.random"].set_state(states[1])


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _copy_of(value: object, copied: dict[int, Any]) -> object:
    if callable(value):
        return value
    try:
        return copy.deepcopy(value, copied)
    except Exception:  # a module or an open file, for example
        return value
