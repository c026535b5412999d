"""A fitted model, with the evidence that it is the optimum."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from pycore.errors import InputError
from pycore.linalg.entrywise import Array
from pycore.linalg.vectors import EPSILON, Matrix
from pycore.models.coefficients import CoefficientTable
from pycore.models.freedom import degrees_of_freedom
from pycore.models.linear import Linear
from pycore.penalties.penalty import Penalty
from pycore.work import finish

ACCEPTED_VIOLATION = 1e-9


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Linear):
    """Everything but the solution itself is worked out when first asked for."""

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

    def _repr_text_(self) -> str:
        """For a book's cell, which takes no HTML."""
        return f"{self._title})\n{self.table().brief()}"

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
    def l1_ratio(self) -> float:
        return self.goal.penalty.l1

    def table(self) -> CoefficientTable:
        """The intercept and then each feature, by its name or else as x0, x1 and so on."""
        problem, slopes = self.problem, self._slopes
        names = self.names or [f"x{j}" for j in range(problem.width)]
        levels = self._intercepts if problem.has_intercept else []
        classes = self.classes if len(slopes) > 1 else None
        return CoefficientTable(names, slopes, problem.scaling.sds, levels, classes, self.notes)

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

    def _breaches(self, correlations: Array) -> Sequence[float]:
        """How far each condition that defines the model is from holding, in the units of y."""
        sizes = self.problem.sizes
        breaches = self._terms.breaches(self.problem.weights(self.solution), correlations)
        breaches = breaches * (sizes > 0) / (sizes + (sizes < 1e-300))
        if self.offered is None:
            return [breaches.max()]
        return [breaches[place] for place in self.problem.places(self.offered)]

    @cached_property
    def violation(self) -> float:
        """The worst breach of those conditions, in units of a correlation."""
        worst = max([0.0, *self._breaches(self.problem.correlations(self.solution))])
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
            correlations = abs(problem.correlations(self.solution)) - self._terms.limits * (
                1 - 1e-9
            )
            rows = problem.by_score(correlations.tolist())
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
