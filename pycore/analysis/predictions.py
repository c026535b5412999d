"""The chosen model, refitted to all the rows, and its predictions for another table."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pycore.analysis.design import Design, design_steps
from pycore.analysis.diagnostics import baseline, lasting
from pycore.analysis.halves import refitted
from pycore.analysis.matching import Matched
from pycore.analysis.tuning import Result
from pycore.analysis.wording import label
from pycore.linalg.vectors import Vector
from pycore.models.fit import Fit
from pycore.stats.metrics import mean
from pycore.table.model import Table
from pycore.work import Work, finish, portion

RANGE = 0.9


@dataclass(frozen=True)
class Predictions:
    """A row of `values` for each row of the table. It is all None where none could be made."""

    lines: list[int]
    names: list[str]
    values: list[list[Any]]
    problems: dict[int, list[str]]  # by line
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Model:
    design: Design
    fit: Fit
    judged: Result  # the same estimator on the training rows, whose held-out misses stand for it

    def predict(self, table: Table) -> Predictions:
        """Columns are matched by name. One that the model needs and the table lacks is refused."""
        return finish(self.predict_steps(table))

    def predict_steps(self, table: Table) -> Work[Predictions]:
        used = {self.design.terms[j].feature for j in self.fit.active}
        matched = Matched(table, self.design, used)
        columns = yield from self.design.encode(matched.cells)
        names, values = self._shown(self.design.predict(self.fit, columns, matched.offset()))
        problems = defaultdict(list)
        for row, text, is_fatal in sorted(matched.problems, key=lambda problem: problem[0]):
            problems[table.lines[row]].append(text)
            if is_fatal:
                values[row] = [None] * len(names)
        notes = matched.notes + self._below_zero(values)
        return Predictions(table.lines, names, values, dict(problems), notes)

    def _below_zero(self, values: list[list[Any]]) -> list[str]:
        outcome = self.design.study.outcome
        if outcome.kind != "numbers" or min(outcome.column.present) < 0:
            return []
        below = sum(row[0] is not None and row[0] < 0 for row in values)
        text = f"{outcome.name} was never negative, yet {below:,} of these predictions are."
        return [f"{text} A model of its log, or of counts, has no such fault."] if below else []

    def _shown(self, predicted: list[Any]) -> tuple[list[str], list[list[Any]]]:
        study = self.design.study
        outcome, classes = study.outcome, list(map(label, study.classes))
        name = f"Predicted {outcome.column.name}"
        if classes:
            rows = [row if isinstance(row, list) else [1 - row, row] for row in predicted]
            names = [name, *(f"Chance of {each}" for each in classes)]
            return names, [[classes[row.index(max(row))], *row] for row in rows]
        if outcome.status:
            times = self._horizons()
            curve, centre = baseline(self.fit, times)
            names = ["Relative risk", *(f"Chance of lasting past {time:g}" for time in times)]
            excesses = [min(score - centre, 300.0) for score in predicted]
            return names, [[math.exp(excess), *lasting(curve, excess)] for excess in excesses]
        shifts = [0.0, *self._range] if study.family == "gaussian" else [0.0]
        names = [name, f"Low ({RANGE:.0%})", f"High ({RANGE:.0%})"][: len(shifts)]
        if outcome.kind != "log":
            return names, [[value + shift for shift in shifts] for value in predicted]
        # The exponential of a mean log is too low for a mean. Duan's smearing makes up for it.
        shifts[0] = math.log(mean([math.exp(miss) for miss in self._misses], self._weights))
        return names, [[math.exp(min(value + s, 700.0)) for s in shifts] for value in predicted]

    def _horizons(self) -> Vector:
        study = self.design.study
        times = sorted(time for time, event in study.y(study.training) if event)
        return sorted({float(f"{times[len(times) * k // 4]:.2g}") for k in (1, 2, 3)})

    @property
    def _weights(self) -> Vector | None:
        study = self.judged.design.study
        return study.weights(study.held)

    @cached_property
    def _misses(self) -> Vector:
        study = self.judged.design.study
        return [a - b for a, b in zip(study.y(study.held), self.judged.predictions, strict=True)]

    @property
    def _range(self) -> Vector:
        """The held-out misses that a new one falls between nine times in ten, if there are any."""
        misses = sorted(self._misses)
        outside = int((len(misses) + 1) * (1 - RANGE) / 2 + 1e-9)
        return [misses[outside - 1], misses[-outside]] if outside else []


def refit_steps(result: Result) -> Work[Model]:
    """The penalty stays as it was tuned. All else is learned again, from every usable row."""
    study = result.design.study
    everything = replace(study, training=study.pool.rows, held=[], sampled_from=0)
    design = yield from portion(design_steps(everything, result.design), 0.0, 0.5)
    return Model(
        design, (yield from portion(refitted(design.sample, result.fit), 0.5, 1.0)), result
    )
