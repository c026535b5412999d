"""A fitted model, with the evidence that it is the optimum."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, cast

from pycore.errors import InputError
from pycore.families import Family
from pycore.families.likelihood import Survival
from pycore.inputs.values import Rows, Values, as_vector, check_lengths
from pycore.linalg.entrywise import Array, array_like, blend, joined
from pycore.linalg.vectors import EPSILON, Matrix, Vector, dot, times
from pycore.models.coefficients import CoefficientTable
from pycore.models.freedom import degrees_of_freedom
from pycore.models.objective import Objective
from pycore.penalties.penalty import Penalty
from pycore.problem.problem import Problem, Solution
from pycore.work import T, finish

ACCEPTED_VIOLATION = 1e-9


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """Everything but the solution itself is worked out when first asked for.

    For the multinomial family, `coef`, `coef_std` and `intercept` have an entry for each class.
    """

    goal: Objective
    solution: Solution
    alpha: float = 0.0
    offered: list[int] | None = None  # the features that it could use, if not all of them

    shown: ClassVar[tuple[str, ...]] = ("alpha", "l1_ratio")  # the settings that name it

    def __repr__(self) -> str:
        labels = [f"{name}: " for name in self.names] if self.names else [""] * len(self._slopes[0])
        rows = (", ".join(map("{}{:.6g}".format, labels, row)) for row in self._slopes)
        coef = ", ".join(f"[{row}]" for row in rows)
        intercept = ", ".join(f"{value:.6g}" for value in self._intercepts)
        if len(self._slopes) > 1:
            coef, intercept = f"[{coef}]", f"[{intercept}]"
        notes = f", notes={self.notes}" if self.notes else ""
        return (
            f"{self._title}, intercept={intercept}, coef={coef}, converged={self.converged}{notes})"
        )

    def _repr_html_(self) -> str:
        return self.table().html(f"{self._title})")

    @property
    def _title(self) -> str:
        values = ((name, getattr(self, name)) for name in self.shown)
        settings = [
            f"{name}={v:g}" if isinstance(v, float) else f"{name}={v}" for name, v in values
        ]
        if self.family != "gaussian":
            settings.append(f"family={self.family!r}")
        return f"{type(self).__name__}({', '.join(settings)}"

    @property
    def problem(self) -> Problem:
        return self.goal.problem

    @property
    def l1_ratio(self) -> float:
        return self.goal.penalty.l1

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

    def table(self) -> CoefficientTable:
        """The intercept and then each feature, by its name or else as x0, x1 and so on."""
        problem, slopes = self.problem, self._slopes
        names = self.names or [f"x{j}" for j in range(problem.width)]
        levels = self._intercepts if problem.has_intercept else []
        classes = self.classes if len(slopes) > 1 else None
        return CoefficientTable(names, slopes, problem.scaling.sds, levels, classes, self.notes)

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

    @cached_property
    def _terms(self) -> Penalty:
        return self.goal.penalty.at(self.alpha)

    @property
    def penalty(self) -> float:
        return self._terms.value(self.problem.weights(self.solution))

    @property
    def objective(self) -> float:
        return self.loss + self.penalty

    @cached_property
    def df(self) -> float:
        """Effective degrees of freedom, without the intercept."""
        if self.alpha:
            return degrees_of_freedom(self.problem, self.solution, self._terms)
        return float(self.rank * max(len(self._slopes) - 1, 1))

    @cached_property
    def rank(self) -> int:
        """The rank of the centred columns that it could use."""
        if self.offered is None:
            return finish(self.problem.qr()).rank
        return self.problem.rank_of(self.offered)

    def fixed_directions(self) -> Matrix | None:
        """Standard errors need weights that are fitted within directions which y did not choose.
        These are they, or None for all directions."""
        if self.alpha and self.l1_ratio:
            raise InputError(
                "The lasso and its relatives have no standard errors: they select features. Use "
                "the bootstrap, or selection_frequencies."
            )
        if self.offered is not None:
            raise InputError("Standard errors would mislead: the same rows chose these features.")
        return None

    def _breaches(self, pulls: Array) -> Sequence[float]:
        """How far each condition that defines the model is from holding, in the units of y."""
        sizes = self.problem.sizes
        breaches = self._terms.breaches(self.problem.weights(self.solution), pulls)
        breaches = breaches * (sizes > 0) / (sizes + (sizes < 1e-300))
        if self.offered is None:
            return [breaches.max()]
        return [breaches[place] for place in self.problem.places(self.offered)]

    @cached_property
    def violation(self) -> float:
        """The worst breach of those conditions, in units of a correlation."""
        worst = max([0.0, *self._breaches(self.problem.pulls(self.solution))])
        return float(worst) / (self.problem.target_sd or 1.0)

    @cached_property
    def converged(self) -> bool:
        """Whether there is a finite optimum, and this is it as nearly as floats can tell."""
        if self.separated or self.violation <= ACCEPTED_VIOLATION:
            return not self.separated
        problem, scaling = self.problem, self.problem.scaling
        effects = abs(problem.weights(self.solution)) @ problem.sizes * max(problem.curvature, 1.0)
        rounding = 100 * EPSILON * effects / (problem.target_sd or 1.0)
        # Without a corner, a solver ignores directions that are only noise, and so may the check.
        noise = zip(scaling.noise(self.n), scaling.sizes, strict=True)
        has_corners = self.alpha and self.l1_ratio and not self._terms.free
        ignored = 0.0 if has_corners else max(e / size if size else 0.0 for e, size in noise)
        return bool(self.violation <= ACCEPTED_VIOLATION + rounding + ignored)

    @property
    def separated(self) -> bool:
        """Whether the fit gets better for ever as some coefficients grow."""
        return self.solution.separation is not None

    @cached_property
    def unique(self) -> bool:
        """False if the columns in play are dependent, so that other coefficients may tie."""
        problem, tight = self.problem, [self._terms.free]
        if not self.alpha:
            return self.rank == len(self._features)
        if not self._terms.l2 and self.active:
            pulls = abs(problem.pulls(self.solution)) - self._terms.limits * (1 - 1e-9)
            rows = problem.by_score(pulls.tolist())
            tight = [[j for j in range(problem.width) if row[j] >= 0] for row in rows]
        return all(problem.rank_of(features) == len(features) for features in tight)

    @property
    def _features(self) -> Sequence[int]:
        return range(self.problem.width) if self.offered is None else self.offered

    @cached_property
    def notes(self) -> list[str]:
        """What a reader of the coefficients should be told, in plain sentences."""
        constant = [j for j, sd in enumerate(self.problem.scaling.sds) if not sd]
        notes = [f"Column {self._label(j)} is constant, so it is not used." for j in constant]
        if not self.converged:
            notes.append(self.trouble)
        elif self.alpha and set(self.active) <= set(self._terms.free) and self.l1_ratio:
            kept = "No penalized feature" if self._terms.free else "No feature"
            if top := self.goal.alpha_max:
                notes.append(f"{kept} is kept. The first enters below an alpha of {top:.6g}.")
        return notes + self._remarks()

    @property
    def trouble(self) -> str:
        """Why it has not converged, if it has not."""
        if (found := self.solution.separation) is None:
            return "" if self.converged else "The solver stopped short of the optimum."
        complete, partial = self.problem.likelihood.separation
        labels = ", ".join(map(self._label, found.features[:5]))
        more = f" and {len(found.features) - 5} more" if len(found.features) > 5 else ""
        culprits = f" by column{'s' * (len(found.features) > 1)} {labels}{more}" * bool(labels)
        cure = "Penalize the features that split them." if self.alpha else "Add a penalty."
        if self.alpha and self._terms.is_bounded:
            cure = "This penalty stops growing, so use a larger alpha, or the lasso."
        cause = complete if found.is_complete and complete != partial else partial + culprits
        return f"{cause}, so no finite fit is best. {cure}"

    def _remarks(self) -> list[str]:
        if self.unique:
            return []
        if self.alpha:
            return [
                "Some of the columns in play are dependent, so other coefficients may do as well."
            ]
        return [
            f"The answer is not unique (rank {self.rank}, {len(self._features)} columns). "
            "This is the one of minimum norm."
        ]

    def _label(self, feature: int) -> str:
        return repr(self.names[feature]) if self.names else str(feature)


def _one_or_all(values: list[T]) -> T:
    """Typed for the families that have one score for each row."""
    return values[0] if len(values) == 1 else cast(T, values)
