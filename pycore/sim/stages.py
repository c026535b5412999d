"""Costly steps, remembered by their arguments."""

from collections.abc import Callable
from functools import lru_cache, wraps
from inspect import isgeneratorfunction
from typing import Any, Generic, ParamSpec, TypeVar, cast

from pycore.work import Work

T = TypeVar("T")
P = ParamSpec("P")

REMEMBERED = 8


def stage(function: Callable[P, T]) -> Callable[P, T]:
    """Remember the last few results, so that a step is redone only when its arguments change.

    A stage that is a generator and was interrupted by newer input resumes where it stopped.
    """
    if not isgeneratorfunction(function):
        return cast(Callable[P, T], lru_cache(REMEMBERED)(function))

    @lru_cache(REMEMBERED)
    def started(*args: Any, **keywords: Any) -> _Resumable[Any]:
        return _Resumable(lambda: function(*args, **keywords))

    @wraps(function)
    def resumed(*args: Any, **keywords: Any) -> Work[Any]:
        return started(*args, **keywords).resume()

    return cast(Callable[P, T], resumed)


class _Resumable(Generic[T]):
    def __init__(self, start: Callable[[], Work[T]]) -> None:
        self.start = start
        self.work = start()
        self.result: list[T] = []

    def resume(self) -> Work[T]:
        # Not `yield from`: closing this generator must leave the shared one open.
        while not self.result:
            try:
                done = next(self.work)
            except StopIteration as stop:
                self.result.append(stop.value)
            except BaseException:
                self.work = self.start()
                raise
            else:
                yield done
        return self.result[0]
