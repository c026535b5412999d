"""The one place that chooses between lists and NumPy arrays.

The choice is made as the data comes in, and the data carries it from then on: a kernel runs in
the form of its first argument. The algorithms above the kernels are written once.
"""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar, cast

from pycore.linalg.vectors import Column, Columns, Matrix, Vector

F = TypeVar("F", bound=Callable[..., Any])

# In multiplications. Lists take about as long over this many as importing NumPy does.
LARGE = 1_200_000
PASSES = 30
GIVEN_AS_ARRAY = 40  # NumPy is then there already, and pays for so much smaller a problem.

on_wanting_numpy: Callable[[], None] | None = None
"""For a host that can fetch NumPy, and would rather do so than go on with lists."""


def _arrays_for(rows: int, columns: int, passes: int = PASSES, haste: int = 1) -> ModuleType | None:
    """NumPy's absence is not remembered, because a page may fetch it later."""
    if haste * rows * columns * (min(rows, columns) + passes) <= LARGE:
        return None
    if on_wanting_numpy:
        on_wanting_numpy()
    try:
        return import_module("pycore.linalg.arrays")
    except ImportError:
        return None


def stored(columns: Columns, passes: int = PASSES) -> Columns:
    """The columns, in the form that suits factorizing them and passing over them so often."""
    arrays = _arrays_for(len(columns[0]), len(columns), passes)
    return cast(Columns, arrays.like(None, columns)) if arrays else columns


def large_columns(rows: Any) -> Columns | None:
    """The columns of a large table of plain finite numbers, without visiting each in Python."""
    shape: tuple[int, ...] = getattr(rows, "shape", ())
    if isinstance(rows, list | tuple) and rows and hasattr(rows[0], "__len__"):
        shape = len(rows), len(rows[0])
    haste = GIVEN_AS_ARRAY if hasattr(rows, "shape") else 1
    arrays = (
        _arrays_for(shape[0], shape[1], PASSES, haste) if len(shape) == 2 and all(shape) else None
    )
    return cast(Columns | None, arrays.read(rows)) if arrays else None


def kernel(pure: F) -> F:
    """Give the function a NumPy form: the one of the same name in `arrays`."""
    found: list[Callable[..., Any]] = []

    @wraps(pure)
    def either(first: Any, *others: Any) -> Any:
        if isinstance(first, list) or not hasattr(first, "shape"):
            return pure(first, *others)
        if not found:
            found.append(getattr(import_module("pycore.linalg.arrays"), pure.__name__))
        return found[0](first, *others)

    return cast(F, either)


def listed(column: Column) -> Vector:
    """As a list, which may be the very one given."""
    return cast(Vector, column.tolist() if hasattr(column, "tolist") else column)


def listed_columns(columns: Columns) -> Matrix:
    return cast(Matrix, columns.tolist() if hasattr(columns, "tolist") else columns)
