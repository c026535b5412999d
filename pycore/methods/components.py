"""Least squares on a few directions: principal components (PCR), or partial least squares (PLS)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Unpack

from pycore.errors import Inapplicable, InputError
from pycore.inputs.values import Rows, Values, whole_number
from pycore.linalg.basis import Basis
from pycore.linalg.entrywise import Array
from pycore.linalg.kernels import combine, products
from pycore.linalg.vectors import (
    EPSILON,
    Matrix,
    Vector,
    add_scaled,
    dot,
    norm,
    scaled,
    sign,
    times,
)
from pycore.models.fit import Fit
from pycore.models.method import Maker, Sized
from pycore.models.objective import Objective
from pycore.models.paths import Path, traced
from pycore.problem.problem import Problem, Solution
from pycore.problem.sample import Options
from pycore.problem.squares import least_squares
from pycore.tuning.result import CrossValidation
from pycore.tuning.validation import FoldOptions, tuned
from pycore.work import finish


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Components(Fit):
    components: int
    directions: Matrix  # orthonormal, on the scale of the standardized columns
    follows_y: bool  # whether y chose them
    remark: str = ""

    shown = ("components",)

    def fixed_directions(self) -> Matrix:
        if self.follows_y and self.directions:
            raise Inapplicable(
                "PLS chooses its directions by looking at y, so it has no simple degrees of "
                "freedom, AIC, BIC or standard errors. Use cross-validation or the bootstrap."
            )
        return self.directions

    @cached_property
    def df(self) -> float:
        return float(len(self.fixed_directions()))

    @cached_property
    def unique(self) -> bool:
        return "arbitrary" not in self.remark

    def _breaches(self, correlations: Array) -> Sequence[float]:
        """Least squares within the directions leaves no correlation along any of them."""
        sizes, own = self.problem.scaling.sizes, correlations.tolist()
        breaches = [abs(dot(own, way)) / norm(times(sizes, way)) for way in self.directions]
        if not self.problem.mixable and self.components >= self.rank:
            breaches += super()._breaches(
                correlations
            )  # A large column would hide a small one's correlation.
        return breaches

    @cached_property
    def converged(self) -> bool:
        """Among unequal columns, rounding is no excuse: it would be that of the large ones."""
        return super().converged if self.problem.mixable else self.violation <= 1e-6

    def _remarks(self) -> list[str]:
        return [self.remark] if self.remark else []


def pcr(X: Rows, y: Values, components: int, **options: Unpack[Options]) -> Components:
    """Least squares on the directions in which the columns vary most, found without y."""
    return _with(pcr_path(X, y, whole_number(components, "components", 0), **options), components)


def pls(X: Rows, y: Values, components: int, **options: Unpack[Options]) -> Components:
    """Least squares on directions that each covary most with what those before left of y."""
    return _with(pls_path(X, y, whole_number(components, "components", 0), **options), components)


def pcr_path(
    X: Rows, y: Values, max_components: int | None = None, **options: Unpack[Options]
) -> Path[Components]:
    """`pcr` with 0, 1, 2... components, up to the rank of the columns."""
    return traced(X, y, _maker(_pcr, max_components), **options)


def pls_path(
    X: Rows, y: Values, max_components: int | None = None, **options: Unpack[Options]
) -> Path[Components]:
    """`pls` with 0, 1, 2... components, up to the rank of the columns."""
    return traced(X, y, _maker(_pls, max_components), **options)


def cross_validate_pcr(
    X: Rows, y: Values, max_components: int | None = None, **options: Unpack[FoldOptions]
) -> CrossValidation[Components]:
    """Held-out mean squared error along `pcr_path`, with each fold finding its own directions."""
    return tuned(X, y, _maker(_pcr, max_components), **options)


def cross_validate_pls(
    X: Rows, y: Values, max_components: int | None = None, **options: Unpack[FoldOptions]
) -> CrossValidation[Components]:
    """Held-out mean squared error along `pls_path`, with each fold finding its own directions."""
    return tuned(X, y, _maker(_pls, max_components), **options)


def _with(path: Path[Components], components: int) -> Components:
    last = path[-1]
    if components > last.problem.width:
        raise InputError(
            f"components is {components}, but X has only {last.problem.width} columns."
        )
    remark = f"The columns have rank {last.components}, so further components add nothing."
    return (
        last
        if last.components == components
        else replace(last, components=components, remark=remark)
    )


def _maker(find: Callable[["_Regression", int], None], most: int | None) -> Maker[Components]:
    limit = None if most is None else whole_number(most, "max_components", least=0)

    def make(problem: Problem) -> Sized[Components]:
        regression = _Regression(problem, follows_y=find is _pls)
        find(regression, problem.width if limit is None else min(limit, problem.width))
        return Sized(regression.models)

    return lambda _: make


class _Regression:
    """Least squares on a growing list of directions, with a model for each length of the list."""

    def __init__(self, given: Problem, *, follows_y: bool) -> None:
        self.problem = problem = least_squares(given, "PCR and PLS")
        problem.check_sizes()
        self.columns, self.noise, _ = problem.reduced
        self.weights = [0.0] * len(self.columns)
        self.ways = Basis(len(self.columns), self.columns)
        self.scores = Basis(len(problem.target), self.columns)
        goal, none = Objective(problem), problem.origin
        self.models = [Components(goal, none, components=0, directions=[], follows_y=follows_y)]

    def add(self, direction: Vector, remark: str = "") -> bool:
        """False if its scores are only rounding, when the next model is the same as the last.

        In exact arithmetic it is at right angles to the others. In floats it must be made so.
        """
        columns, target, last = self.columns, self.problem.target, self.models[-1]
        coordinates, way = self.ways.split(direction)
        unit = scaled(way, 1 / (norm(way) or 1.0))
        known, score = self.scores.split(combine(columns, unit, len(target)))
        if is_real := norm(score) > norm(times(unit, self.noise)) / 8:
            self.ways.append(coordinates, way)
            self.scores.append(known, score)
            for _ in range(2):  # The second pass mends what the rounding of large columns spoiled.
                missed = add_scaled(target, -1.0, combine(columns, self.weights, len(target)))
                step = self.ways.point(self.scores.triangle.backward(self.scores.split(missed)[0]))
                self.weights = add_scaled(self.weights, 1.0, step)
        expanded, count = self.problem.reduced.expanded, len(self.models)
        directions = [*last.directions, expanded(unit)] if is_real else last.directions
        # Among unequal columns the answer may be beyond a float, so it is to be checked.
        solution = Solution(expanded(self.weights), settled=self.problem.mixable)
        self.models.append(
            replace(last, solution=solution, components=count, directions=directions, remark=remark)
        )
        return is_real


def _pcr(regression: _Regression, count: int) -> None:
    values, axes = regression.problem.directions
    for k, axis in enumerate(axes[:count], 1):
        is_tied = k < len(values) and values[k] > values[k - 1] * (1 - 1e-9)
        remark = f"Components {k} and {k + 1} vary equally, so which comes first is arbitrary."
        largest = max(
            regression.problem.reduced.expanded(axis), key=lambda entry: round(abs(entry), 9)
        )
        regression.add(scaled(axis, sign(largest)), remark if is_tied else "")


def _pls(regression: _Regression, count: int) -> None:
    """Each new direction is the correlations with the residual, until that is only rounding."""
    problem, models = regression.problem, regression.models
    while len(models) <= count:
        residual = regression.scores.split(problem.target)[1]
        left = norm(residual)
        correlations = products(regression.columns, scaled(residual, 1 / (left or 1.0)))
        is_real = left > EPSILON * problem.target_sd and any(
            abs(correlation) > noise / 8
            for correlation, noise in zip(correlations, regression.noise, strict=True)
        )
        if not regression.add(scaled(correlations, is_real)):
            count = min(count, finish(problem.qr()).rank)
    del models[count + 1 :]
