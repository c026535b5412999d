"""The group lasso (Yuan and Lin 2006): features enter and leave the model in groups."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from typing import Any, Unpack

from pycore.errors import InputError
from pycore.inputs.labels import is_missing
from pycore.inputs.values import Rows, Values, as_flat_list, non_negative
from pycore.linalg.kernels import combine, take
from pycore.linalg.qr import pivoted_qr
from pycore.linalg.vectors import norm
from pycore.models.fit import Fit
from pycore.models.method import Penalized
from pycore.models.objective import Objective
from pycore.models.paths import Path, traced
from pycore.penalties.groups import Groups
from pycore.problem.problem import Problem
from pycore.problem.sample import Options, Sample
from pycore.tuning.result import CrossValidation
from pycore.tuning.validation import FoldOptions, tuned
from pycore.work import finish


class GroupFit(Fit):
    shown = ("alpha", "active_groups")
    _terms: Groups

    @property
    def members(self) -> dict[Any, list[int]]:
        """The features under each label."""
        return self._terms.members

    @cached_property
    def norms(self) -> dict[Any, float]:
        """The length of each group's weights, on the scale that is penalized."""
        lengths = self._terms.lengths(self.problem.weights(self.solution))
        return {label: float(lengths[group[0]]) for label, group in self.members.items()}

    @property
    def active_groups(self) -> list[Any]:
        return [label for label, length in self.norms.items() if length]

    @cached_property
    def unique(self) -> bool:
        """Every minimum has the same correlations, and each group's weights point along its own. So
        only their lengths can differ, and not if the scores that they make are independent."""
        problem, columns = self.problem, self.problem.short_columns
        if not (self.alpha and self.active):
            return bool(self.alpha) or self.rank == sum(map(bool, problem.scaling.sizes))
        correlations, scores = problem.correlations(self.solution), []
        entries, each = (
            self._terms.entries(correlations),
            problem.by_score((correlations / self.alpha).tolist()),
        )
        for group in (group for group in self.members.values() if entries[group[0]] >= 1 - 1e-9):
            parts = (
                combine(take(columns, group), [row[j] for j in group], len(columns[0]))
                for row in each
            )
            scores.append([value for part in parts for value in part])
        noise = [1e-9 * norm(column) for column in scores]
        qr = pivoted_qr(scores, [0.0] * len(each) * len(columns[0]), noise)
        return finish(qr).rank == len(scores)


def group_lasso(
    X: Rows, y: Values, groups: Values | None = None, alpha: float = 0.1, **options: Unpack[Options]
) -> GroupFit:
    """Minimize mean loss + alpha * the sum over groups of sqrt(its columns) * |its weights|_2.

    `groups` is one label for each column: in order, or by name if they have names. By default the
    indicators of a category are one group, and each other column is its own.
    """
    return group_lasso_path(X, y, groups, [non_negative(alpha, "alpha")], **options)[0]


def group_lasso_path(
    X: Rows,
    y: Values,
    groups: Values | None = None,
    alphas: Values | None = None,
    **options: Unpack[Options],
) -> Path[GroupFit]:
    """`group_lasso` at every alpha, in descending order."""
    return traced(X, y, partial(_maker, groups), alphas, **options)


def cross_validate_group_lasso(
    X: Rows,
    y: Values,
    groups: Values | None = None,
    alphas: Values | None = None,
    **options: Unpack[FoldOptions],
) -> CrossValidation[GroupFit]:
    """The held-out error along `group_lasso_path`."""
    return tuned(X, y, partial(_maker, groups), alphas, **options)


def _maker(groups: Values | None, sample: Sample) -> Callable[[Problem], Penalized[GroupFit]]:
    if groups is None:
        if not sample.coding:
            raise InputError(
                "X has no named columns to group by, so give groups: a label for each."
            )
        groups = [source for _, source in sample.coding.features]
    members: dict[Any, list[int]] = {}
    for j, label in enumerate(sample.by_feature(groups, "groups", as_flat_list)):
        if not isinstance(label, Hashable):
            raise InputError(
                f"groups needs a label for each column, as in [0, 0, 1], but holds {label!r:.40}."
            )
        if is_missing(label):
            raise InputError(f"groups has a missing label for column {j} (counting from 0).")
        members.setdefault(label, []).append(j)
    return lambda problem: Penalized(Objective(problem, Groups(problem, members)), GroupFit)
