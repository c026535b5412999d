"""Long work, as a generator that yields the fraction done and returns its result.

Whoever drives the generator can show progress, or cancel by no longer asking for more.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Work: TypeAlias = Generator[float, None, T]


def finish(work: Work[T]) -> T:
    """Run the work to its end and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def portion(work: Work[T], start: float, stop: float) -> Work[T]:
    """Run the work as the part of a larger job that lies between two fractions."""
    while True:
        try:
            done = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield min(start + done * (stop - start), stop)


def share(work: Work[T], index: int, count: int) -> Work[T]:
    """Run the work as one of `count` equal parts of a larger job."""
    return portion(work, index / count, (index + 1) / count)
