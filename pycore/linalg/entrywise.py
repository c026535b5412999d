"""Lists with NumPy's arithmetic, so that one formula serves both forms.

Code that is typed with `Array` or `Grid` may be given NumPy's arrays instead.
"""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, compress, count, repeat
from typing import Any

from pycore.linalg.forms import kernel
from pycore.linalg.kernels import combine, products
from pycore.linalg.vectors import Columns, dot, transpose

LARGEST_EXPONENT = 300.0  # Even the square of its exponential fits in a float.


def _entrywise(operation: Callable[[Any, Any], Any]) -> Callable[["Array", Any], "Array"]:
    return lambda a, b: Array(map(operation, a, b if isinstance(b, list) else repeat(b)))


class Array(list[Any]):
    __slots__ = ()
    __add__ = __radd__ = __iadd__ = _entrywise(operator.add)
    __mul__ = __rmul__ = __imul__ = _entrywise(operator.mul)
    __lt__ = _entrywise(operator.lt)  # type: ignore[assignment]
    __gt__ = _entrywise(operator.gt)  # type: ignore[assignment]
    __sub__ = _entrywise(operator.sub)
    __truediv__ = _entrywise(operator.truediv)

    def __abs__(self) -> "Array":
        return Array(map(abs, self))

    def __matmul__(self, other: "Array") -> float:
        return dot(self, other)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, list):
            return Array(map(list(self).__getitem__, place))
        found = list.__getitem__(self, place)
        return Array(found) if isinstance(place, slice) else found

    def sum(self) -> float:
        return math.fsum(self)

    def max(self) -> float:
        return float(max(self))

    def min(self) -> float:
        return float(min(self))

    def cumsum(self) -> "Array":
        return Array(accumulate(self))

    def nonzero(self) -> tuple["Array"]:
        return (Array(compress(count(), self)),)

    def tolist(self) -> list[Any]:
        return list(self)


class Grid(list[Any]):
    """A matrix. As in NumPy, a vector applies to each of its columns, which are listed first."""

    def __mul__(self, factors: Any) -> "Grid":
        return Grid(list(map(operator.mul, column, factors)) for column in self)

    def __truediv__(self, divisors: Array) -> "Grid":
        return self * [1 / divisor for divisor in divisors]

    def __add__(self, other: "Grid") -> "Grid":  # type: ignore[override]
        return self - other * repeat(-1.0)

    def __sub__(self, other: "Grid") -> "Grid":
        return Grid(list(map(operator.sub, a, b)) for a, b in zip(self, other, strict=True))

    def __matmul__(self, vector: Sequence[float]) -> Array:
        return Array(map(dot, self, repeat(vector)))

    def cumsum(self, axis: int) -> "Grid":
        return Grid(list(accumulate(column)) for column in self)

    @property
    def T(self) -> "Grid":
        return Grid(transpose(self))


@kernel
def array_like(model: Sequence[Any], values: Sequence[Any], /) -> Array:
    """Floats, or whole numbers to index with, in the form of the model."""
    return Array(values)


@kernel
def grid_of(columns: Columns, /) -> Grid:
    return Grid(columns)


@kernel
def blend(weights: Array, columns: Columns, /) -> Array:
    """The weighted sum of the columns, of which there must be some."""
    return Array(combine(columns, weights, len(columns[0])))


@kernel
def gram(columns: Columns, /) -> Grid:
    """The dot product of each column with each."""
    lower = [products(columns[: j + 1], column) for j, column in enumerate(columns)]
    return Grid(row + [later[j] for later in lower[j + 1 :]] for j, row in enumerate(lower))


@kernel
def cross(columns: Columns, others: Columns, /) -> Grid:
    """For each column, its dot product with each of the others."""
    return Grid(products(others, column) for column in columns)


@kernel
def joined(first: Array, /, *others: Array) -> Array:
    return Array([value for part in (first, *others) for value in part])


@kernel
def placed(values: Array, places: Iterable[int], length: int, /) -> Array:
    """The values at their places, and zeros elsewhere."""
    vector = [0.0] * length
    for place, value in zip(places, values, strict=True):
        vector[place] = value
    return Array(vector)


@kernel
def lengths_by(values: Array, labels: Array, /) -> Array:
    """For each value, the length of the vector of all those with its label."""
    lengths = dict.fromkeys(labels, 0.0)
    for label, value in zip(labels, values, strict=True):
        lengths[label] = math.hypot(lengths[label], value)
    return Array(map(lengths.__getitem__, labels))


@kernel
def ranked(values: Array, rank: int, /) -> float:
    """The value that so many others come before, from the greatest down."""
    return float(sorted(values, reverse=True)[rank])


@kernel
def maximum(a: Array, b: Array | float, /) -> Array:
    pairs = zip(a, b if isinstance(b, list) else repeat(b), strict=False)
    return Array([x if x > y else y for x, y in pairs])


@kernel
def signs(values: Array, /) -> Array:
    return Array([1.0 if value > 0 else -1.0 if value < 0 else 0.0 for value in values])


@kernel
def exp(values: Array, /) -> Array:
    """With a ceiling, so that a wild step in a search gives a bad fit and not an overflow."""
    if max(values) > LARGEST_EXPONENT:
        values = Array(map(min, values, repeat(LARGEST_EXPONENT)))
    return Array(map(math.exp, values))


@kernel
def log(values: Array, /) -> Array:
    return Array(map(math.log, values))


@kernel
def log1p(values: Array, /) -> Array:
    return Array(map(math.log1p, values))


@kernel
def sqrt(values: Array, /) -> Array:
    return Array(map(math.sqrt, values))
