"""A solution in the units of the data: its coefficients and its predictions."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from pycore.errors import InputError
from pycore.families import Family
from pycore.families.likelihood import Survival
from pycore.inputs.values import Rows, Values, as_vector, check_lengths, check_same_order
from pycore.linalg.entrywise import Array, array_like, blend, joined
from pycore.linalg.vectors import Matrix, Vector, dot, times
from pycore.models.objective import Objective
from pycore.problem.problem import Problem, Solution
from pycore.work import T


@dataclass(frozen=True, eq=False, repr=False)
class Linear:
    """For the multinomial family, `coef`, `coef_std` and `intercept` list each class."""

    goal: Objective
    solution: Solution

    @property
    def problem(self) -> Problem:
        return self.goal.problem

    @property
    def family(self) -> Family:
        return self.problem.legend.family

    @property
    def n(self) -> int:
        return self.problem.n

    @property
    def observations(self) -> float:
        """How many the rows stand for, on which standard errors and criteria depend."""
        if not self.problem.legend.countable:
            raise InputError(
                "Standard errors, AIC and BIC count a weight of 3 as three observations, so they "
                "need whole weights. With these, use cross-validation or the bootstrap."
            )
        return self.problem.mass

    @property
    def classes(self) -> list[Any] | None:
        """The labels, in order. If there are two, probabilities are of the second."""
        return self.problem.legend.classes

    @property
    def names(self) -> list[str] | None:
        """Of the features, if the columns had names."""
        return self.problem.legend.names

    @cached_property
    def _slopes(self) -> Matrix:
        problem = self.problem
        flat = problem.weights(self.solution) * problem.units + 0.0  # so that none is -0.0
        if len(flat) == problem.width:
            return [flat.tolist()]
        return [row[: problem.width] for row in problem.by_score(flat.tolist())]

    @cached_property
    def _intercepts(self) -> Vector:
        if self.solution.intercept is not None or not self.problem.has_intercept:
            return [self.solution.intercept or 0.0] * len(self._slopes)
        pairs = zip(self.problem.levels(self.solution), self._slopes, strict=True)
        return [level - dot(row, self.problem.scaling.means) for level, row in pairs]

    @property
    def coef(self) -> Vector:
        """In the units of the data. A dropped or constant feature has exactly 0.0."""
        return _one_or_all(self._slopes)

    @cached_property
    def coef_std(self) -> Vector:
        """For one standard deviation of each feature."""
        return _one_or_all([times(row, self.problem.scaling.sds) for row in self._slopes])

    @property
    def intercept(self) -> float:
        return _one_or_all(self._intercepts)

    @cached_property
    def active(self) -> list[int]:
        """The features whose coefficient is not zero."""
        return sorted({j for row in self._slopes for j, value in enumerate(row) if value})

    def scores(self, X: Rows, offset: Values | None = None) -> Vector:
        """intercept + X @ coef + offset: for two classes the log-odds, and for counts a log."""
        scores, count = self._scores(X, offset).tolist(), len(self._slopes)
        rows = len(scores) // count
        return scores if count == 1 else cast(Vector, [scores[i::rows] for i in range(rows)])

    def predict(self, X: Rows, offset: Values | None = None) -> Vector:
        """The mean of y, the probabilities of the classes, or the relative risk."""
        return self.problem.likelihood.mean(self._scores(X, offset), self.classes)

    def survival(
        self, X: Rows, times: Values | None = None, offset: Values | None = None
    ) -> Survival:
        """For the cox family, each row's chance of lasting past each time."""
        problem, scores = self.problem, self._scores(X, offset)
        centre = dot(self._slopes[0], problem.scaling.means)
        return problem.likelihood.survival(problem.scores(self.solution), scores - centre, times)

    def _scores(self, X: Rows, offset: Values | None) -> Array:
        problem, columns = self.problem, self.problem.scaling.center(X, self.problem.legend.coding)
        levels = problem.levels(self.solution)
        if not problem.has_intercept:  # The columns may have been centred all the same.
            levels = [dot(row, problem.scaling.means) for row in self._slopes]
        pairs = zip(self._slopes, levels, strict=True)
        scores = joined(*(blend(array_like(columns, row), columns) + level for row, level in pairs))
        if offset is None and problem.legend.has_offset:
            raise InputError(
                "This model was fitted with an offset, so give one for these rows too."
            )
        if offset is None:
            return scores
        check_same_order(X, offset, "offset")
        shifts = as_vector(offset, "offset")
        check_lengths("X", len(columns[0]), "offset", len(shifts))
        return scores + array_like(scores, shifts * len(levels))

    @cached_property
    def loss(self) -> float:
        """The mean loss on the fitted rows."""
        return self.problem.loss(self.solution)

    @property
    def rss(self) -> float:
        if self.family != "gaussian":
            raise InputError(f"A {self.family} fit has no residual sum of squares: use its loss.")
        return 2 * self.problem.mass * self.loss


def _one_or_all(values: list[T]) -> T:
    """Typed for the families that have one score for each row."""
    return values[0] if len(values) == 1 else cast(T, values)
