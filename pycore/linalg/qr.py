"""Least squares by Householder QR with column pivoting.

Minimizes |y - Z w|^2 without forming Z'Z, which would square the condition number.
"""

import math
from dataclasses import dataclass
from functools import cached_property

from pycore.linalg.basis import Basis
from pycore.linalg.forms import listed
from pycore.linalg.kernels import (
    combine,
    like,
    norms,
    reflected,
    take,
    triangle_like,
)
from pycore.linalg.triangle import Triangle
from pycore.linalg.vectors import (
    Columns,
    Matrix,
    Vector,
    dot,
    norm,
    scaled,
    scatter,
    times,
    transpose,
    unit_vector,
)
from pycore.work import Steps


def mirror_onto_axis(vector: Vector) -> tuple[Vector, float]:
    """The unit normal of the mirror that sends a vector to the first axis, and where it lands."""
    landing = -math.copysign(norm(vector), vector[0])
    normal = [vector[0] - landing, *vector[1:]]
    length = norm(normal)
    return (scaled(normal, 1 / length) if length else normal), landing


def reflect(vector: Vector, normal: Vector) -> Vector:
    step = 2 * dot(normal, vector)
    return [value - step * entry for value, entry in zip(vector, normal, strict=False)]


@dataclass(frozen=True)
class QR:
    """The problem after rotation, with one row for each independent column."""

    columns: Columns  # R, in the original order of the columns
    target: Vector  # Q'y
    pivots: list[int]  # the independent columns, in the order chosen
    triangle: Triangle  # those columns of R
    noise: Vector
    lost: Vector  # how much of each column was set aside as noise

    @property
    def rank(self) -> int:
        return len(self.pivots)

    def solve(self) -> Vector:
        """The least-squares weights: those of minimum norm, if there is a choice."""
        return self.spread(self.triangle.backward(self.target))

    def spread(self, weights: Vector) -> Vector:
        """The shortest weights on all columns that predict as these do on the pivot columns."""
        width = len(self.columns)
        plain = scatter(weights, self.pivots, width)
        # A column of zeros, such as a refit makes of each feature left out, can take no share.
        if self.rank in (0, width) or self.rank == sum(map(bool, norms(self.columns))):
            return plain
        basis = self.row_space()
        shortest = basis.point(basis.triangle.forward(weights))
        # Where the rank is a close call the weights are huge, and would magnify what was set aside.
        fitted, refitted = (combine(self.columns, w, self.rank) for w in (plain, shortest))
        damage = math.dist(fitted, refitted) + norm(times(self.lost, shortest))
        return shortest if damage <= 1e-5 * norm(fitted) else plain

    def row_space(self) -> Basis:
        """Weights at right angles to it change no fitted value."""
        basis = Basis(len(self.columns), self.columns)
        for constraint in transpose(self._recipes):
            basis.append(*basis.split(constraint))
        return basis

    def recipe_of(self, weights: Vector) -> Vector:
        """The weights on the pivot columns alone that predict as these do."""
        return combine(self._recipes, weights, self.rank)

    @cached_property
    def _recipes(self) -> Matrix:
        """Each column as a mix of the pivot columns, less any ingredient that is only noise."""
        sizes = norms(take(self.columns, self.pivots))
        recipes = {j: unit_vector(k, self.rank) for k, j in enumerate(self.pivots)}
        for j, column in enumerate(self.columns):
            if j not in recipes:
                mix = zip(self.triangle.backward(column), sizes, strict=True)
                recipes[j] = [c if abs(c) * size > self.noise[j] else 0.0 for c, size in mix]
        return [recipes[j] for j in range(len(self.columns))]


def pivoted_qr(columns: Columns, target: Vector, noise: Vector) -> Steps[QR]:
    """Factorize, always taking next the column that stands highest above its own noise.

    `noise[j]` is the length below which what is left of column j is only rounding. Each column
    has its own, so that the rank depends neither on units nor on offsets.
    """
    done: Matrix = [[] for _ in range(len(columns))]
    left, places = columns, list(range(len(columns)))  # what is left of which columns
    pivots: list[int] = []
    rotated: Vector = []
    triangle = triangle_like(columns)
    lost = [0.0] * len(columns)
    while True:
        for j, length in zip(places, norms(left), strict=True):
            lost[j] = length
        heights = {k: lost[j] / noise[j] for k, j in enumerate(places) if lost[j] > noise[j]}
        if not heights:
            break
        best = max(heights, key=heights.__getitem__)
        pivot, row, normal, landing = places[best], *_mirror_for(list(listed(left[best])))
        triangle.append(done[pivot].copy(), landing)
        done[pivot].append(landing)
        pivots.append(pivot)
        lost[pivot] = 0.0
        others = [k for k in heights if k != best]
        top, left = reflected(take(left, others), row, normal)
        places = [places[k] for k in others]
        for j, entry in zip(places, top, strict=True):
            done[j].append(entry)
        (entry,), (rest,) = reflected([target], row, normal)
        rotated.append(entry)
        target = listed(rest)
        yield
    padded = [column + [0.0] * (len(pivots) - len(column)) for column in done]
    return QR(like(columns, padded), rotated, pivots, triangle, noise, lost)


def _mirror_for(pivot: Vector) -> tuple[int, Vector, float]:
    """The row where the pivot is largest, and its mirror once that row is on top. Left lower
    down, that row's rounding would swamp the rest."""
    sizes = list(map(abs, pivot))
    row = sizes.index(max(sizes))
    pivot[0], pivot[row] = pivot[row], pivot[0]
    return row, *mirror_onto_axis(pivot)
