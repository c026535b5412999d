"""MCP (Zhang 2010) and SCAD (Fan and Li 2001): the lasso near zero, and flat far from it."""

import math
from typing import Literal, NamedTuple

from pycore.errors import InputError
from pycore.inputs.values import as_number, non_negative, one_of
from pycore.linalg.entrywise import Array, array_like, maximum, placed, signs
from pycore.linalg.factor import Factor
from pycore.linalg.vectors import sign
from pycore.penalties.penalty import Penalty
from pycore.problem.problem import Problem
from pycore.problem.squares import LeastSquares

Kind = Literal["mcp", "scad"]
USUAL_GAMMA = {"mcp": 3.0, "scad": 3.7}
LEAST_GAMMA = {"mcp": 1, "scad": 2}
MAX_SWEEPS = 50


class Piece(NamedTuple):
    """Where low <= |w| <= high, the penalty's slope is `slope - bend * |w|`."""

    low: float
    high: float
    slope: float
    bend: float


class ConcavePenalty:
    """On one weight. Its slope is alpha at zero, and has fallen to nothing at gamma * alpha."""

    def __init__(self, kind: Kind = "mcp", gamma: float | None = None) -> None:
        one_of(kind, "penalty", USUAL_GAMMA)
        self.kind = kind
        self.gamma = USUAL_GAMMA[kind] if gamma is None else as_number(gamma, "gamma")
        if self.gamma <= LEAST_GAMMA[kind]:
            raise InputError(
                f"gamma must be above {LEAST_GAMMA[kind]} for {kind.upper()}, but is {gamma}."
            )
        self.bend = 1 / (self.gamma - (kind == "scad"))  # the fastest rate at which the slope falls

    def pieces(self, alpha: float) -> list[Piece]:
        end = self.gamma * non_negative(alpha, "alpha")
        flat = Piece(end, math.inf, 0.0, 0.0)
        if self.kind == "mcp":
            return [Piece(0.0, end, alpha, self.bend), flat]
        return [Piece(0.0, alpha, alpha, 0.0), Piece(alpha, end, end * self.bend, self.bend), flat]

    def value(self, weight: float, alpha: float) -> float:
        return _value(self.pieces(alpha), abs(weight))

    def slope(self, weight: float, alpha: float) -> float:
        """Against the size of the weight."""
        return float(self.slopes(Array([weight]), Array([non_negative(alpha, "alpha")]))[0])

    def slopes(self, weights: Array, alphas: Array) -> Array:
        lost = maximum(abs(weights) - alphas * (self.kind == "scad"), 0.0) * self.bend
        return maximum(alphas - lost, 0.0)

    def threshold(self, value: float, alpha: float) -> float:
        """The weight of a lone standardized feature whose least-squares weight is `value`."""
        return _best(self.pieces(alpha), as_number(value, "value"), 1.0)


def _value(pieces: list[Piece], size: float) -> float:
    return math.fsum(
        (min(size, high) - low) * (slope - bend * (min(size, high) + low) / 2)
        for low, high, slope, bend in pieces
        if size > low
    )


def _best(pieces: list[Piece], correlation: float, curvature: float) -> float:
    """The w that minimizes curvature * w^2 / 2 - correlation * w + penalty(w)."""
    size = abs(correlation)
    if curvature > pieces[-2].bend:  # Convex: there is one place with no slope.
        for _, high, slope, bend in pieces:
            if (best := (size - slope) / (curvature - bend)) <= high:
                return math.copysign(best, correlation) if best > 0 else 0.0
    places = [0.0] + [
        min(max((size - slope) / (curvature - bend), low), high)
        for low, high, slope, bend in pieces
        if bend < curvature
    ]
    best = min(places, key=lambda w: w * (curvature * w / 2 - size) + _value(pieces, w))
    return math.copysign(best, correlation) if best else 0.0


class Concave(Penalty):
    """For least squares each weight goes to its own global minimum, even across a hump. Any other
    loss is known only nearby, so there a weight stays in its valley."""

    is_bounded, is_straight = True, False

    def __init__(self, problem: Problem, shape: ConcavePenalty) -> None:
        problem.check_sizes()
        super().__init__(problem, None, 1.0, 0.0)
        self.shape, self.jumps = shape, isinstance(problem, LeastSquares)
        # On a small column a weight can gain more than the penalty's ceiling, and so jump clear.
        reach = math.sqrt(2 * shape.value(shape.gamma, 1.0)) * (1 - 1e-12)
        haste = [
            1 / (reach * size) if size and self.jumps else 1.0 for size in problem.scaling.sizes
        ]
        self.haste = maximum(problem.per_weight(haste, 1.0), 1.0)
        self.bends: dict[int, float] = {}  # with which each member went into the factor

    def value(self, weights: Array) -> float:
        pairs = zip(weights.tolist(), self.limits.tolist(), strict=True)
        return math.fsum(self.shape.value(weight, limit) for weight, limit in pairs if weight)

    def entries(self, correlations: Array) -> Array:
        return super().entries(correlations) * self.haste

    def breaches(self, weights: Array, correlations: Array) -> Array:
        sides, slopes = signs(weights), self.shape.slopes(weights, self.limits)
        return abs(correlations - slopes * sides) - slopes * (abs(sides) < 0.5)

    def minimize(
        self, factor: Factor, weights: Array, correlations: Array, tolerances: Array
    ) -> Array:
        """A sweep of coordinate descent decides which weights are in play. The objective is then
        a quadratic until some weight changes piece, so exact steps finish the work."""
        shapes = {limit: self.shape.pieces(limit) for limit in set(self.limits.tolist())}
        pieces = [shapes[limit] for limit in self.limits.tolist()]
        for _ in range(MAX_SWEEPS):
            moved, correlations = self._sweep(
                factor, pieces, weights, correlations, tolerances.tolist()
            )
            if moved is None:
                break
            weights, correlations = self._descend(factor, pieces, moved, correlations, tolerances)
        return weights

    def _sweep(
        self,
        factor: Factor,
        pieces: list[list[Piece]],
        start: Array,
        correlations: Array,
        tolerances: list[float],
    ) -> tuple[Array | None, Array]:
        """The keenest weight goes first, so that the order of the columns is no matter."""
        weights: list[float] = start.tolist()
        least = 0.0 if self.jumps else 1.5 * self.shape.bend
        curvatures = [max(float(row[j]), least) for j, row in enumerate(factor.matrix)]

        def move(j: int, correlation: float) -> float:
            return (
                _best(pieces[j], correlation + curvatures[j] * weights[j], curvatures[j])
                - weights[j]
            )

        moves = [
            abs(move(j, correlation)) * curvatures[j]
            for j, correlation in enumerate(correlations.tolist())
        ]
        keen = {j: size / tolerances[j] for j, size in enumerate(moves) if size > tolerances[j]}
        for j in sorted(keen, key=lambda j: (not weights[j], -float(f"{keen[j]:.10g}"))):
            if abs(step := move(j, float(correlations[j]))) * curvatures[j] > tolerances[j] / 2:
                correlations = correlations - array_like(correlations, factor.matrix[j]) * step
                weights[j] += step
        return array_like(start, weights) if keen else None, correlations

    def _descend(
        self,
        factor: Factor,
        pieces: list[list[Piece]],
        weights: Array,
        correlations: Array,
        bars: Array,
    ) -> tuple[Array, Array]:
        """Head for the minimum of the present quadratic, changing piece at each border met."""
        sizes = {j: abs(w) for j, w in enumerate(weights.tolist()) if w}
        places = {j: sum(size > piece.high for piece in pieces[j]) for j, size in sizes.items()}
        # One that stuck at a border is taken as straight, or it could turn back for ever.
        stuck: set[int] = set()
        for _ in range(3 * len(places)):
            here, now = {j: pieces[j][k] for j, k in places.items()}, weights.tolist()
            slopes = [p.slope * sign(now[j]) - p.bend * now[j] for j, p in here.items()]
            forces = correlations - placed(array_like(correlations, slopes), list(here), len(now))
            bends = {j: 0.0 if j in stuck else piece.bend for j, piece in here.items()}
            step, is_whole = self._direction(factor, bends, forces, bars)
            change, moves = factor.matrix @ step, step.tolist()
            curvature = step @ change - sum(p.bend * moves[j] ** 2 for j, p in here.items())
            reach, blocker = (forces @ step) / curvature if curvature > 0 else math.inf, None
            for j, piece in here.items():
                growth = moves[j] * sign(now[j])
                border = piece.high if growth > 0 else piece.low
                if growth and (room := max((border - abs(now[j])) / growth, 0.0)) < reach:
                    reach, blocker = room, j
            if reach == math.inf:
                break
            weights, correlations = weights + step * reach, correlations - change * reach
            if blocker is not None:
                if reach * abs(moves[blocker]) <= 1e-9 * abs(now[blocker]):
                    stuck.add(blocker)
                places[blocker] += int(sign(moves[blocker] * now[blocker]))
                weights[blocker] *= places[blocker] >= 0
            places = {j: k for j, k in places.items() if k >= 0}
            if not places or (is_whole and blocker is None):
                break
        return weights, correlations

    def _direction(
        self, factor: Factor, bends: dict[int, float], forces: Array, tolerances: Array
    ) -> tuple[Array, bool]:
        """Newton's step and True; or, if the quadratic is no bowl, a way downhill and False."""
        for j in [j for j in factor.members if bends.get(j) != self.bends[j]]:
            factor.remove(j)
        for j in sorted(bends.keys() - factor.members):
            self.bends[j] = bends[j]
            if not factor.add(j, -bends[j], least=1e-13):
                flat = factor.solve(factor.matrix[j]) * -1.0
                flat[j] = 1.0
                curvature = flat @ array_like(flat, factor.matrix[j])
                is_dome = curvature - bends[j] < -1e-10 * factor.matrix[j][j]
                if is_dome or abs(forces @ flat) > tolerances @ abs(flat):
                    return flat * (sign(forces @ flat) or 1.0), False
        return factor.solve(forces), True
