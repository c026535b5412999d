"""The exact lasso path, by homotopy (Osborne, Presnell and Turlach 2000; Efron et al. 2004).

Minimizes |y - Z w|^2 / 2 + alpha * |w|_1 for every alpha at once.

A feature's *correlation* is its dot product with the residual. At the optimum each active feature
has one of size exactly alpha, and no other has more. While the active set stays the
same, those conditions are linear, so the weights move in a straight line as alpha falls. The
line bends at a *knot*: an idle feature's correlation reaches alpha, or an active weight reaches
zero.
"""

from bisect import bisect_left
from collections.abc import Iterator
from operator import neg
from typing import NamedTuple

from pycore.linalg.basis import Basis
from pycore.linalg.entrywise import Array, array_like, placed
from pycore.linalg.forms import listed
from pycore.linalg.kernels import (
    norms,
    products,
    reaching,
    rescaled,
    unit_products,
)
from pycore.linalg.vectors import (
    Vector,
    add_scaled,
    dot,
    norm,
    scaled,
    sign,
)
from pycore.problem.problem import Solution
from pycore.problem.squares import LeastSquares
from pycore.solvers.solver import Solver
from pycore.work import Steps

ROUNDING = 1e-13  # relative differences below this are taken for ties
DEPENDENT = 1e-12  # a column this close to the span of the active ones adds nothing


class Bend(NamedTuple):
    """A knot that lies ahead. The greatest comes first, and among ties the lowest feature,
    which is the rule that sorts out many-way ties without going round in circles."""

    alpha: float
    rise: float  # minus the fall in alpha, which can be far below alpha's last digit
    rank: int  # minus the feature's index
    side: float  # the sign with which the feature enters, or 0 if it leaves


class Homotopy(Solver):
    """The knots found so far. More are found only when a smaller alpha is asked for."""

    def __init__(self, problem: LeastSquares) -> None:
        columns, target = problem.columns, problem.target
        self.columns = columns
        self.sizes = norms(columns)
        self.units = rescaled(columns, [1 / size if size else 0.0 for size in self.sizes])
        self.noise = scaled(self.sizes, ROUNDING * norm(target))  # the rounding in each correlation
        self.lengths = array_like(columns, self.sizes)
        self.correlations = array_like(
            columns, products(columns, target)
        )  # With no weights yet, the residual is y.
        self.basis = Basis(len(target), columns)  # Q and L, where the active columns are Q L'
        self.sides: dict[int, float] = {}  # s: the active features' signs, in the basis's order
        self.heading: Vector = []  # L^-1 s
        self.drift = [0.0] * len(target)  # Q L^-1 s
        self.visited: set[int] = set()
        # The path starts where the strongest correlation just equals alpha.
        real = [
            abs(p)
            for p, noise in zip(self.correlations.tolist(), self.noise, strict=True)
            if abs(p) > noise
        ]
        self.alphas = [max(real, default=0.0)]
        self.weights: list[dict[int, float]] = [{}]  # at each knot, without the idle features

    def solve(self, alpha: float, start: Solution | None) -> Steps[Solution]:
        while self.alphas[-1] > alpha:
            self._advance()
            yield
        weights = self._at(alpha)
        values = array_like(self.columns, list(weights.values()))
        return Solution(placed(values, list(weights), len(self.sizes)))

    def knots(self, down_to: float) -> Vector:
        while self.alphas[-1] > down_to:
            self._advance()
        return self.alphas[: bisect_left(self.alphas, -down_to, key=neg) + 1]

    def _at(self, alpha: float) -> dict[int, float]:
        """The weights at any alpha already passed: a point on the line between two knots."""
        below = bisect_left(self.alphas, -alpha * (1 + ROUNDING), key=neg)
        if below == 0 or alpha <= self.alphas[below] * (1 + ROUNDING):
            return self.weights[below]
        low, lower, upper = self.alphas[below], self.weights[below], self.weights[below - 1]
        along = (alpha - low) / (self.alphas[below - 1] - low)
        return {j: w + along * (upper.get(j, 0.0) - w) for j, w in lower.items()}

    def _advance(self) -> None:
        """Walk to the next knot, and let one feature in or out."""
        velocity, rates = self._direction()
        for bend in self._bends(velocity, rates):
            feature = -bend.rank
            state = hash(frozenset({**self.sides, feature: bend.side}.items() - {(feature, 0.0)}))
            if state in self.visited:
                continue  # Only rounding can lead back to an earlier active set.
            if bend.side:
                coordinates, rest = self.basis.split(listed(self.columns[feature]))
                if norm(rest) <= DEPENDENT * self.sizes[feature]:
                    continue
            self.visited.add(state)
            self._walk(bend.alpha, -bend.rise, velocity, rates)
            if bend.side:
                self._admit(feature, bend.side, coordinates, rest)
            else:
                self._drop(feature)
            return
        self._walk(0.0, self.alphas[-1], velocity, rates)

    def _direction(self) -> tuple[dict[int, float], Array]:
        """What each active weight gains, and each correlation loses, as alpha falls by 1.

        The active correlations Z'(y - Z w) must stay equal to alpha s. So the weights gain the v
        that solves Z'Z v = s, where Z'Z = L L'. The fitted values gain Z v, which is the drift, and
        any feature's correlation loses its dot product with that.
        """
        gains = self.basis.triangle.backward(self.heading)
        effects = [abs(gain) * self.sizes[j] for j, gain in zip(self.sides, gains, strict=True)]
        still = ROUNDING * max(effects, default=0.0)
        velocity = {j: g for j, g, e in zip(self.sides, gains, effects, strict=True) if e > still}
        return velocity, self.lengths * unit_products(self.units, self.drift)

    def _bends(self, velocity: dict[int, float], rates: Array) -> Iterator[Bend]:
        """The knots ahead, nearest first, if the path went straight on.

        Most features are far from entering, so they are screened out. Correlations move in straight
        lines too: one that is still short of alpha after some fall cannot have met it on the way.
        """
        alpha, exits = self.alphas[-1], self._exits(velocity)
        passed = -1.0
        for fall in (0.04 * alpha, 0.3 * alpha, alpha):
            bar = (alpha - fall) * (1 - 1e-6)
            near = reaching(self.correlations, rates, fall, bar)
            bends = exits + self._entries([each for each in near if each[0] not in self.sides])
            yield from sorted((bend for bend in bends if passed < -bend.rise <= fall), reverse=True)
            passed = fall

    def _exits(self, velocity: dict[int, float]) -> list[Bend]:
        """A weight that is heading for zero gets there once alpha has fallen by |w / v|."""
        alpha, weights = self.alphas[-1], self.weights[-1]
        falls = {j: abs(weights[j] / v) for j, v in velocity.items() if v * self.sides[j] < 0}
        return [
            Bend(alpha - fall, -fall, -j, 0.0)
            for j, fall in falls.items()
            if fall < alpha * (1 - ROUNDING)
        ]

    def _entries(self, features: list[tuple[int, float, float]]) -> list[Bend]:
        """At alpha = a, a correlation is final + a * rate. It enters where that is a or -a."""
        alpha = self.alphas[-1]
        meetings = []
        for j, correlation, rate in features:
            final = correlation - alpha * rate  # the correlation that would be left at alpha = 0
            if abs(final) > self.noise[j]:
                side = sign(final)
                closing = 1 - side * rate  # how much faster alpha falls than the correlation does
                tied = closing <= 0 or side * correlation >= alpha * (1 - ROUNDING)
                meeting = alpha if tied else min(abs(final) / closing, alpha)
                meetings.append((meeting, j, side, closing))
        first, bends = max(meetings)[0] if meetings else 0.0, []
        for meeting, j, side, closing in meetings:
            # Copies of a column arrive together, and rounding must not choose among them.
            if first - meeting <= min(1e-9 * first, self.noise[j] / abs(closing or 1)):
                meeting = first
            bends.append(Bend(meeting, meeting - alpha, -j, side))
        return bends

    def _walk(self, alpha: float, fall: float, velocity: dict[int, float], rates: Array) -> None:
        if not fall:
            return
        before, sides, sizes, noise = self.weights[-1], self.sides, self.sizes, self.noise
        weights = {j: before[j] for j in sides}
        for j, gain in velocity.items():
            # A weight that lands on zero misses it by rounding, perhaps on the wrong side.
            size = (weights[j] + fall * gain) * sides[j]
            real = size * sizes[j] > noise[j] / sizes[j] and size > ROUNDING * abs(before[j])
            weights[j] = size * sides[j] if real else 0.0
        self.correlations = self.correlations - rates * fall
        self.alphas.append(alpha)
        self.weights.append(weights)

    def _admit(self, feature: int, side: float, coordinates: Vector, rest: Vector) -> None:
        """L gains a last row, so L^-1 s only gains a last entry."""
        self.basis.append(coordinates, rest)
        self.sides[feature] = side
        self.weights[-1][feature] = 0.0
        length = norm(rest)
        self.heading.append((side - dot(coordinates, self.heading)) / length)
        self.drift = add_scaled(self.drift, self.heading[-1] / length, rest)

    def _drop(self, feature: int) -> None:
        self.basis.remove(list(self.sides).index(feature))
        self.correlations[feature] = self.sides.pop(feature) * self.alphas[-1]
        self.weights[-1][feature] = 0.0
        self.heading = self.basis.triangle.forward(self.sides.values())
        self.drift = self.basis.point(self.heading)
