"""Checked rows of data, with all that is needed to make a problem of them."""

import math
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict

from pycore.errors import InputError
from pycore.families import Family, likelihood_of
from pycore.inputs.features import read_features
from pycore.inputs.values import (
    Rows,
    Values,
    as_vector,
    as_weights,
    check_lengths,
    check_same_order,
    in_column_order,
)
from pycore.linalg.entrywise import array_like
from pycore.linalg.forms import GIVEN_AS_ARRAY, listed, stored
from pycore.linalg.kernels import abreast, take_rows
from pycore.linalg.vectors import Columns, Vector, add_scaled
from pycore.problem.problem import Legend, Problem
from pycore.problem.scaling import Scaling, scaling_of
from pycore.problem.squares import LeastSquares
from pycore.problem.summary import Summary, summarize
from pycore.work import Steps, T

if TYPE_CHECKING:
    from pycore.inputs.frames import Coding

LIKELIHOOD_PASSES = 300  # Least squares reads its rows once, but the others at every step.
MOST_KEPT_CELLS = 200_000  # with which least squares can be corrected in exact arithmetic


class Options(TypedDict, total=False):
    """How to read the data. Every way to fit takes these."""

    family: Family
    standardize: bool
    weights: Values | None
    offset: Values | None
    intercept: bool


@dataclass(frozen=True)
class Sample:
    columns: Columns
    y: list[Any]  # as the family reads it
    classes: list[Any] | None = None
    coding: "Coding | None" = None  # for named columns
    weights: Vector | None = None
    offset: Vector | None = None
    family: Family = "gaussian"  # or binomial, if there are classes
    standardize: bool = True
    intercept: bool = True

    def __post_init__(self) -> None:
        if self.classes and self.family == "gaussian":
            object.__setattr__(self, "family", "binomial")

    @staticmethod
    def read(
        X: Rows,
        y: Values,
        family: Family = "gaussian",
        weights: Values | None = None,
        *,
        offset: Values | None = None,
        standardize: bool = True,
        intercept: bool = True,
    ) -> Steps["Sample"]:
        kind, named = likelihood_of(family), _names_in(X, y)
        for name, given in {"y": y, "weights": weights, "offset": offset}.items():
            check_same_order(X, given, name)
        if named:
            from pycore.inputs.frames import named_column

            y = list(zip(*(named_column(X, name) for name in named), strict=True))
        columns, coding = yield from read_features(X, without=named)
        values, classes = kind.read(y)
        check_lengths("X", len(columns[0]), "y", len(values))
        counts = None if weights is None else as_weights(weights, len(values))
        shifts = None if offset is None else as_vector(offset, "offset")
        check_lengths("X", len(values), "offset", len(shifts or values))
        if shifts and family == "multinomial":
            raise InputError("An offset would add the same to every class, and so do nothing.")
        if family != "gaussian":
            haste = GIVEN_AS_ARRAY if hasattr(X, "shape") else 1
            columns = stored(columns, haste * LIKELIHOOD_PASSES)
        rest = counts, shifts, family, standardize, intercept
        return Sample(columns, values, classes, coding, *rest)

    @property
    def names(self) -> list[str] | None:
        return self.coding.names if self.coding else None

    def by_feature(
        self, values: Values, name: str, read: Callable[[Values, str], list[T]]
    ) -> list[T]:
        """One item for each feature. That of a category's column can stand for its indicators."""
        coding = self.coding
        if coding and coding.categories:
            keys = set(map(str, values.keys())) if hasattr(values, "keys") else set()
            is_short = isinstance(values, Sized) and len(values) == len(coding.sources)
            if is_short or keys >= set(coding.sources):
                items = in_column_order(values, name, coding.sources, len(coding.sources), read)
                own = dict(zip(coding.sources, items, strict=True))
                return [own[source] for _, source in coding.features]
        return in_column_order(values, name, self.names, len(self.columns), read)

    @property
    def counted(self) -> Sequence[int]:
        """The rows whose weight is not zero."""
        rows = range(len(self.y))
        return [i for i in rows if self.weights[i]] if self.weights else rows

    @cached_property
    def legend(self) -> Legend:
        countable = all(float(weight).is_integer() for weight in self.weights or [])
        rest = countable, bool(self.offset), self._is_wide()
        return Legend(self.family, self.classes, self.coding, *rest)

    def _is_wide(self) -> bool:
        """A repeated row counts once, just as a row with a weight does."""
        width, rows = len(self.columns), self.counted
        if len(rows) <= width:
            return True
        first = listed(self.columns[0][: 10 * width])
        if len({(first[i], self.y[i]) for i in rows[: 10 * width] if i < len(first)}) > width:
            return False
        seen = set()
        for i in rows:
            seen.add((self.y[i], *(column[i] for column in self.columns)))
            if len(seen) > width:
                return False
        return True

    @property
    def strata(self) -> Sequence[Any] | None:
        return likelihood_of(self.family).strata(self.y)

    @property
    def mass(self) -> float:
        return math.fsum(self.weights) if self.weights else len(self.y)

    def take(self, rows: Sequence[int]) -> "Sample":
        y, weights, offset = (
            values and [values[i] for i in rows] for values in (self.y, self.weights, self.offset)
        )
        columns = take_rows(self.columns, rows)
        return replace(self, columns=columns, y=y or [], weights=weights, offset=offset)

    def summarize(self) -> Steps[Summary]:
        y = add_scaled(self.y, -1.0, self.offset) if self.offset else self.y
        return summarize(self.columns, y, self.weights)

    def squares(self, summary: Summary, *, is_whole: bool = False) -> LeastSquares:
        """From the summary of any of these rows."""
        is_small = is_whole and len(self.y) * len(self.columns) <= MOST_KEPT_CELLS
        rows = (self.columns, self.y) if is_small and not (self.weights or self.offset) else None
        return LeastSquares.of(summary, self.standardize, self.intercept, self.legend, rows)

    def problem(self) -> Steps[Problem]:
        rows = self.take(self.counted) if self.weights and not all(self.weights) else self
        if self.family == "gaussian":
            return self.squares((yield from rows.summarize()), is_whole=True)
        shares = rows.weights and [weight / rows.mass for weight in rows.weights]
        # Where a shift of all the scores changes nothing, centring is free.
        centre = self.intercept or not likelihood_of(self.family).has_intercept
        scaling = scaling_of(rows.columns, self.standardize, centre, shares)
        problem = rows.scaled_by(scaling)
        problem.likelihood.null_scores()
        return problem

    def scaled_by(self, scaling: Scaling) -> Problem:
        """On a scale that may have come from other rows, so as to judge their fits on these."""
        n, table = len(self.y), scaling.scale_columns(self.columns)
        weights = array_like(table, self.weights or [1.0] * n)
        likelihood = likelihood_of(self.family)(self.y, weights, self.classes)
        has_level = self.intercept and likelihood.has_intercept
        table = abreast(table, [[1.0] * n]) if has_level else table
        offset = array_like(table, self.offset) if self.offset else None
        return Problem(n, self.mass, scaling, table, likelihood, has_level, self.legend, offset)


def _names_in(X: Rows, y: Values) -> tuple[str, ...]:
    """The columns of X that y names: one, or a pair such as ("time", "event")."""
    if not hasattr(X, "columns"):
        return ()
    if isinstance(y, str):
        return (y,)
    is_pair = isinstance(y, tuple | list) and len(y) == 2 and all(isinstance(n, str) for n in y)
    return tuple(y) if is_pair and len(X) != 2 else ()  # type: ignore[arg-type]
