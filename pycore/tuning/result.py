"""Held-out errors along a path, and the models that they choose."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from pycore.errors import Inapplicable
from pycore.families import likelihood_of
from pycore.linalg.vectors import Matrix, Vector, dot, norm, transpose
from pycore.models.method import F
from pycore.models.paths import Path


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Generic[F]):
    path: Path[F]  # fitted to all the rows
    folds: list[Any]  # each row's fold
    fold_sizes: Vector  # how many rows each fold holds out, or their total weight
    errors: Matrix  # for each fit on the path, the error in each fold
    settled: list[bool]  # for each fit on the path, whether it converged in every fold
    notes: list[str]

    def __repr__(self) -> str:
        name, settings = self.path.method.setting, self.path.named(self.path.method.setting)
        parts = [f"{name}_min={settings[self.index_min]:.6g}"]
        if len(self.fold_sizes) > 1:
            parts.append(f"{name}_1se={settings[self.index_1se]:.6g}")
        parts.append(f"lowest mean={self.mean[self.index_min]:.6g}")
        if self.notes:
            parts.append(f"notes={self.notes}")
        return f"{type(self).__name__}({', '.join(parts)})"

    @property
    def converged(self) -> bool:
        """Whether every fit converged in every fold."""
        return all(self.settled)

    @cached_property
    def fold_errors(self) -> Matrix:
        """For each fold, its error at each point."""
        return transpose(self.errors)

    @cached_property
    def mean(self) -> Vector:
        """Folds are weighted by their size, as in glmnet."""
        return [dot(self._shares, errors) for errors in self.errors]

    @cached_property
    def se(self) -> Vector:
        """The standard error of each mean."""
        if len(self._shares) == 1:
            raise Inapplicable("One fold gives no standard error: use fit_min, or more folds.")
        weights = [math.sqrt(part / (len(self._shares) - 1)) for part in self._shares]
        return [
            norm(weight * (error - mean) for weight, error in zip(weights, errors, strict=True))
            for errors, mean in zip(self.errors, self.mean, strict=True)
        ]

    @cached_property
    def _shares(self) -> Vector:
        total = sum(self.fold_sizes)
        return [size / total for size in self.fold_sizes]

    @property
    def curve(self) -> Vector:
        """For a search: the lowest mean at each setting, or infinity if that cannot be trusted."""
        means = [mean if ok else math.inf for mean, ok in zip(self.mean, self.settled, strict=True)]
        each = len(self.path) // len(self.path.settings)
        return [min(means[start : start + each]) for start in range(0, len(means), each)]

    @cached_property
    def index_min(self) -> int:
        return self._first_within(0.0)

    @cached_property
    def index_1se(self) -> int:
        return self._first_within(self.se[self.index_min])

    def _first_within(self, margin: float) -> int:
        limit = min(self.mean) + margin
        return next((i for i, mean in enumerate(self.mean) if mean <= limit), 0)

    @property
    def fit_min(self) -> F:
        """The model with the lowest mean error: the simplest, if several tie."""
        return self.path[self.index_min]

    @property
    def fit_1se(self) -> F:
        """The simplest model whose mean error is within one standard error of the lowest."""
        return self.path[self.index_1se]

    @property
    def alphas(self) -> Vector:
        return self.path.alphas

    @property
    def alpha_min(self) -> float:
        return self.alphas[self.index_min]

    @property
    def alpha_1se(self) -> float:
        return self.alphas[self.index_1se]

    @property
    def size_min(self) -> int:
        return int(self.path.named("size")[self.index_min])

    @property
    def size_1se(self) -> int:
        return int(self.path.named("size")[self.index_1se])

    @property
    def lams(self) -> Vector:
        return self.path.named("lam")

    @property
    def lam_min(self) -> float:
        return self.lams[self.index_min]

    @property
    def lam_1se(self) -> float:
        return self.lams[self.index_1se]

    def plot(self, ax: Any = None) -> Any:
        """The mean error and its standard error: in a cell of a book, or else with Matplotlib."""
        from pycore.models.plots import draw
        from pycore.tuning.plots import curve_chart

        setting, chosen = self.path.method.setting, {"min": self.index_min}
        has_se = len(self.fold_sizes) > 1
        if has_se and self.index_1se != self.index_min:
            chosen["1se"] = self.index_1se
        error, se = (
            likelihood_of(self.path[0].family).error_name,
            self.se if has_se else [0.0] * len(self.mean),
        )
        return draw(
            curve_chart(setting, self.path.named(setting), error, self.mean, se, chosen), ax
        )
