"""Which columns to keep, for each size: by a greedy search from either end, or exactly.

All work on the columns as a pivoted QR leaves them, scaled to length 1 like the target.
"""

import math
from collections.abc import Iterable, Sequence

from pycore.linalg.basis import Basis
from pycore.linalg.forms import listed, listed_columns
from pycore.linalg.kernels import norms, products, reflected, rescaled, take
from pycore.linalg.qr import mirror_onto_axis, reflect
from pycore.linalg.triangle import Triangle
from pycore.linalg.vectors import Columns, Matrix, Vector, dot, norm, scaled, transpose
from pycore.problem.squares import LeastSquares
from pycore.work import finish

TIE = 1e-12  # A rival must be better by this share, so that rounding does not choose among equals.
WORTH_SORTING = 12  # With fewer free columns, sorting them costs more than it saves.
EXACT = 1e-28  # A share of the sum of squares that is only rounding.


class Refitter:
    """Least squares on any independent columns. Moving to a similar set costs only the changes."""

    def __init__(self, columns: Columns, target: Vector) -> None:
        self.columns, self.target = columns, target
        self.basis = Basis(len(target), columns)
        self.order: list[int] = []

    def on(self, features: Sequence[int]) -> dict[int, float]:
        for j in [j for j in reversed(self.order) if j not in features]:
            self.basis.remove(self.order.index(j))
            self.order.remove(j)
        for j in [j for j in features if j not in self.order]:
            self.basis.append(*self.basis.split(listed(self.columns[j])))
            self.order.append(j)
        weights = self.basis.triangle.backward(self.basis.split(self.target)[0])
        return dict(zip(self.order, weights, strict=True))


class Search:
    def __init__(self, problem: LeastSquares, most: int) -> None:
        self.qr = qr = finish(problem.qr())
        self.most = min(most, qr.rank)
        scales = [1 / size if size else 0.0 for size in problem.scaling.sizes]
        self.features = [j for j, scale in enumerate(scales) if scale]
        self.columns = rescaled(qr.columns, scales)
        self.target = scaled(qr.target, 1 / (norm(qr.target) or 1.0))
        self.noise = [noise * scale for noise, scale in zip(qr.noise, scales, strict=True)]

    def forward(self) -> list[list[int]]:
        order = self._greedy(self.most)
        return [order[:size] for size in range(len(order) + 1)]

    def _greedy(self, count: int) -> list[int]:
        """Each time, the column whose unexplained part best matches the residual."""
        places, target, floor = self.features, self.target, 0.0
        left = take(self.columns, places)
        order: list[int] = []
        while len(order) < count:
            lengths, correlations = norms(left), products(left, target)
            gains = {
                k: abs(correlations[k]) / lengths[k]
                for k, j in enumerate(places)
                if lengths[k] > max(floor, self.noise[j])
            }
            if not gains:
                break
            enough = max(gains.values()) * (1 - TIE) - math.sqrt(EXACT)
            best = next(k for k, gain in gains.items() if gain >= enough)
            order.append(places[best])
            floor = max(floor, self.noise[places[best]])
            normal, _ = mirror_onto_axis(listed(left[best]))
            others = [k for k in gains if k != best]
            _, left = reflected(take(left, others), 0, normal)
            places, target = [places[k] for k in others], reflect(target, normal)[1:]
        return order

    def backward(self) -> list[list[int]]:
        kept = self._greedy(self.qr.rank)
        fitter, sets = Refitter(self.columns, self.target), [kept]
        while kept:
            weights = fitter.on(kept)
            rises = _drop_costs(fitter.basis.triangle, weights.values())
            costs = dict(zip(weights, rises, strict=True))
            enough = min(costs.values()) * (1 + TIE) + math.sqrt(EXACT)
            dropped = max(j for j, cost in costs.items() if cost <= enough)
            sets.append(kept := [j for j in kept if j != dropped])
        return sets[::-1][: self.most + 1]

    def best(self) -> list[list[int]]:
        """Branch and bound (Furnival and Wilson 1974), setting out from the greedy answers."""
        order = self._greedy(self.qr.rank)
        self.sets = [order[:size] for size in range(min(self.most, len(order)) + 1)]
        columns = listed_columns(self.columns)
        heights = _triangular([columns[j] for j in order], self.target)
        self.records = [
            _beaten_below(norm(row[-1] for row in heights[k:]) ** 2) for k in range(len(self.sets))
        ]
        free = [j for j in reversed(self.features) if j not in order] + order[::-1]
        if len(self.sets) > 1:
            self._branch([], free, _triangular([columns[j] for j in free], self.target), 0.0, 0.0)
        return self.sets

    def _branch(
        self, chosen: list[int], free: list[int], rows: Matrix, beyond: float, floor: float
    ) -> None:
        """Try every way of adding free columns to the chosen ones.

        `rows` is an upper triangle of what the chosen columns leave of the free ones, with the
        residual as a last column, and `beyond` is the RSS that even all of them would leave.
        Branch k takes column k, and may go on to take those before it.
        """
        if len(rows) == len(free) >= WORTH_SORTING:
            free, rows = _most_needed_last(free, rows)
        *columns, target = zip(*rows, strict=True)
        size, records = len(chosen) + 1, self.records
        total = bound = beyond
        total += dot(target, target)
        for k in reversed(range(len(free))):
            if k + 1 < len(target):
                bound += target[k + 1] ** 2  # No subset beats the whole of which it is a part.
            if bound >= max(records[size : size + k + 1]):
                return
            length, noise = norm(columns[k]), max(floor, self.noise[free[k]])
            if length <= noise:
                continue
            along = dot(columns[k], target) / length
            if total - along * along < records[size] + 1e-15 * total:
                rss = beyond + math.dist(target, scaled(columns[k], along / length)) ** 2
                if rss < records[size]:
                    records[size], self.sets[size] = _beaten_below(rss), [*chosen, free[k]]
            if len(rows) > 1 and bound < max(records[size + 1 : size + k + 1], default=0.0):
                self._branch([*chosen, free[k]], free[:k], _given(rows, k), bound, noise)


def _most_needed_last(free: list[int], rows: Matrix) -> tuple[list[int], Matrix]:
    """Sorted by what dropping each would cost, so that branches without them are soon cut off."""
    *columns, target = transpose(rows)
    triangle = Triangle()
    for k, column in enumerate(columns):
        if abs(column[k]) < 1e-10:  # Any order is right, and these costs would be only rounding.
            return free, rows
        triangle.append(column[:k], column[k])
    costs = _drop_costs(triangle, triangle.backward(target))
    order = sorted(range(len(free)), key=costs.__getitem__)
    return [free[k] for k in order], _triangular([columns[k] for k in order], target)


def _drop_costs(triangle: Triangle, weights: Iterable[float]) -> Vector:
    """Dropping column j raises the RSS by w_j^2 over entry j, j of (Z'Z)^-1: here, its root."""
    return [abs(w) / norm(column) for w, column in zip(weights, triangle.inverse(), strict=True)]


def _beaten_below(rss: float) -> float:
    return rss * (1 - TIE) - EXACT


def _triangular(columns: Matrix, target: Vector) -> Matrix:
    """The rows of R in a QR factorization that keeps the columns' order, with Q'y beside them."""
    left = [*columns, target]
    rows: Matrix = []
    while left[0] and len(left) > 1:
        normal, _ = mirror_onto_axis(left[0])
        turned = [reflect(column, normal) for column in left]
        rows.append([0.0] * len(rows) + [column[0] for column in turned])
        left = [column[1:] for column in turned[1:]]
    return rows


def _given(rows: Matrix, k: int) -> Matrix:
    """The triangle for the columns before k, once column k has been taken out of them all.

    Rotations gather that column into one row, from the bottom up, and that row is dropped.
    """
    *above, last = rows[: k + 1]
    gathered, height, result = [*last[:k], last[-1]], last[k], []
    for whole in reversed(above):
        row, length = [*whole[:k], whole[-1]], math.hypot(whole[k], height)
        cos, sin = (whole[k] / length, height / length) if length else (1.0, 0.0)
        result.append([cos * b - sin * a for a, b in zip(row, gathered, strict=True)])
        gathered = [cos * a + sin * b for a, b in zip(row, gathered, strict=True)]
        height = length
    return result[::-1]
