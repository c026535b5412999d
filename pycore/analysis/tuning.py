"""Tune each penalty on a study's training rows, beside the two models that it has to beat."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any

from pycore.analysis.design import Design, design_steps, sizes
from pycore.analysis.study import Study
from pycore.errors import FitWarning
from pycore.inputs.values import one_of
from pycore.linalg.vectors import Columns
from pycore.models.fit import Fit
from pycore.stats.conventions import balanced_l1_ratio
from pycore.stats.metrics import sd
from pycore.tuning.result import CrossValidation
from pycore.tuning.validation import Plan, validate_sample
from pycore.work import Work, portion

MIXES = {"ridge": 0.0, "lasso": 1.0, "net": 0.5}
STRIDE = 3  # 34 of the default grid's 100 penalties
OVERWHELMING = 1e150  # a penalty that leaves no feature


@dataclass(frozen=True, eq=False)
class Result:
    """One estimator at its chosen penalty."""

    design: Design
    cv: CrossValidation[Fit]
    index: int
    held: Columns

    @property
    def fit(self) -> Fit:
        return self.cv.path[self.index]

    @property
    def has_answer(self) -> bool:
        """Without a penalty there may be no finite fit."""
        return not self.fit.separated

    @property
    def cv_error(self) -> float | None:
        """In the units of `reported`. It is None if some fold had no finite fit."""
        is_sound = self.cv.settled[self.index] or self.fit.alpha
        return reported(self.design.study, self.cv.mean[self.index]) if is_sound else None

    @cached_property
    def ranking(self) -> list[int]:
        """The terms by their size in this fit, and then at the weakest penalty."""
        own, last = sizes(self.fit), sizes(self.cv.path[-1])
        return sorted(range(len(own)), key=lambda j: (-own[j], -last[j]))

    @cached_property
    def predictions(self) -> list[Any]:
        """For the held-out rows."""
        study = self.design.study
        return self.design.predict(self.fit, self.held, study.offset(study.held))


@dataclass(frozen=True, eq=False)
class Analysis:
    """Its keys are "none" for no features, "ols" for no penalty, "ridge", "lasso" and "net"."""

    design: Design
    tuned: dict[str, CrossValidation[Fit]]
    held: Columns

    @property
    def study(self) -> Study:
        return self.design.study

    def results(self, rule: str = "min") -> dict[str, Result]:
        """With each penalty at the lowest error, or by "1se" within a standard error of that."""
        one_of(rule, "rule", self._results)
        return self._results[rule]

    @cached_property
    def _results(self) -> dict[str, dict[str, Result]]:
        return {
            rule: {
                key: Result(self.design, cv, getattr(cv, f"index_{rule}"), self.held)
                for key, cv in self.tuned.items()
            }
            for rule in ("min", "1se")
        }


def reported(study: Study, loss: float) -> float:
    """A cross-validated loss as it is shown: for numbers, the root of the squared error."""
    return sqrt(max(loss, 0.0)) if study.family == "gaussian" else loss


def tune_steps(study: Study) -> Work[Analysis]:
    design = yield from portion(design_steps(study), 0.0, 0.05)
    sample, is_gaussian = design.sample, study.family == "gaussian"
    # With y in the thousands, a plain mix of one half would be ridge in all but name.
    spread = sd(sample.y, sample.weights) if is_gaussian else 1.0
    plans = {"none": Plan(1.0, [OVERWHELMING])}
    # With more terms than rows a likelihood has no finite optimum, and it takes long to show it.
    if is_gaussian or len(design.terms) < len(study.training):
        plans["ols"] = Plan(0.0, [0.0])
    for key, mix in MIXES.items():
        plans[key] = Plan(balanced_l1_ratio(mix, spread), stride=STRIDE, tries_zero=False)
    work = validate_sample(sample, [*plans.values()], study.folds.for_validation, 0)
    found = yield from portion(quietly(work), 0.05, 0.98)
    held = yield from portion(design.encode(lambda feature: feature.cells(study.held)), 0.98, 1.0)
    return Analysis(design, dict(zip(plans, found, strict=True)), held)


def quietly(work: Work[Any]) -> Work[Any]:
    """The verdict says what a warning would, and with the columns' names."""
    while True:
        with warnings.catch_warnings(action="ignore", category=FitWarning):
            try:
                done = next(work)
            except StopIteration as end:
                return end.value
        yield done
