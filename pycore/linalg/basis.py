"""A QR factorization that can gain and lose columns, by Gram-Schmidt."""

from pycore.linalg.forms import kernel, listed
from pycore.linalg.kernels import (
    abreast,
    combine,
    like,
    rotate,
    triangle_like,
    unit_products,
)
from pycore.linalg.vectors import (
    Columns,
    Vector,
    add_scaled,
    norm,
    scaled,
)


class Basis:
    """Orthonormal vectors Q and a triangle L such that the columns added so far are Q L'."""

    def __init__(self, length: int, model: Columns) -> None:
        self.length = length
        self.vectors = like(model, [])
        self.triangle = triangle_like(model)

    def split(self, column: Vector) -> tuple[Vector, Vector]:
        """The column's coordinates in the basis, and the part of it that the basis misses."""
        coordinates, rest = self._project(column)
        if norm(rest) < 0.1 * norm(column):
            # So much cancelled that rounding has tilted what is left. Twice is enough.
            correction, rest = self._project(rest)
            coordinates = add_scaled(coordinates, 1.0, correction)
        return coordinates, rest

    def _project(self, column: Vector) -> tuple[Vector, Vector]:
        coordinates = listed(unit_products(self.vectors, column))
        return coordinates, add_scaled(column, -1.0, self.point(coordinates))

    def point(self, coordinates: Vector) -> Vector:
        return combine(self.vectors, coordinates, self.length)

    def append(self, coordinates: Vector, rest: Vector) -> None:
        """Add a column, given as `split` returned it."""
        length = norm(rest)
        self.vectors = abreast(self.vectors, [scaled(rest, 1 / length)])
        self.triangle.append(coordinates, length)

    def remove(self, index: int) -> None:
        rotate(self.vectors, index, self.triangle.remove(index))
        self.vectors = self.vectors[:-1]


@kernel
def orthonormal_span(vectors: Columns, /) -> Columns:
    """Vectors of length 1 and at right angles, of which each of those given is a mix."""
    basis = Basis(len(vectors[0]), vectors)
    for vector in map(listed, vectors):
        coordinates, rest = basis.split(vector)
        if norm(rest) > 1e-13 * norm(vector):
            basis.append(coordinates, rest)
    return basis.vectors
