"""Lifts the limit on the stack, which assets/src/python/crashes.ts sets, while code is compiled.

The compiler uses much of the stack that Python measures and little of the browser's, so under that
limit a module with seventy `elif`s could not be imported.
"""

import zipimport
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_switches: list[Callable[[bool], None]] = []


def limit_with(switch: Callable[[bool], None]) -> None:
    _switches.append(switch)
    switch(True)
    for owner, name in ((SourceFileLoader, "source_to_code"), (zipimport, "_compile_source")):
        setattr(owner, name, with_room(getattr(owner, name)))


def with_room(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        for switch in _switches:
            switch(False)
        try:
            return function(*arguments, **options)
        finally:
            for switch in _switches:
                switch(True)

    return call
