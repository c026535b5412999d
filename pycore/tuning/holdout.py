"""For each fold: the problem of its training rows, and the error of a fit on its test rows."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from operator import add
from typing import Any

from pycore.errors import InputError
from pycore.linalg.entrywise import array_like, blend
from pycore.linalg.kernels import length_of
from pycore.linalg.vectors import Vector
from pycore.models.fit import Fit
from pycore.problem.problem import Problem
from pycore.problem.sample import Sample
from pycore.problem.scaling import Means
from pycore.problem.squares import LeastSquares
from pycore.problem.summary import Summary, merge
from pycore.tuning.folds import Split, read_folds
from pycore.work import Steps


class Folds(ABC):
    def __init__(self, ids: list[Any], sizes: Vector, notes: Sequence[str] = ()) -> None:
        self.ids, self.notes = ids, list(notes)
        self.sizes = sizes  # how many rows each fold holds out, or their total weight

    @abstractmethod
    def whole(self) -> Steps[Any]:
        """What a method is made from, for all the rows."""

    @abstractmethod
    def training(self, fold: int) -> Steps[Any]: ...

    @abstractmethod
    def errors(self, fold: int, fits: Sequence[Any]) -> Steps[Vector]: ...


class SquaresFolds(Folds):
    """Each row is read once, if the folds cover them: training sets are merged from summaries."""

    def __init__(self, sample: Sample, ids: list[Any], splits: list[Split]) -> None:
        super().__init__(ids, [_mass(sample, split.test) for split in splits])
        self.sample, self.splits = sample, splits

    def read(self) -> Steps["SquaresFolds"]:
        self.held = []
        for split in self.splits:
            self.held.append((yield from self.sample.take(split.test).summarize()))
        if self.splits[0].train is None:
            self.before = yield from _running_totals(self.held)  # before[k] covers folds 0 to k
            self.after = (yield from _running_totals(self.held[:0:-1]))[::-1]  # k + 1 to the last
        return self

    def whole(self) -> Steps[LeastSquares]:
        sample, is_covered = self.sample, self.splits[0].train is None
        total = (
            self.before[-1] if is_covered else (yield from sample.take(sample.counted).summarize())
        )
        problem = sample.squares(total, is_whole=True)
        problem.check_squarable()
        return problem

    def training(self, fold: int) -> Steps[LeastSquares]:
        if rows := self.splits[fold].train:
            return self.sample.squares((yield from self.sample.take(rows).summarize()))
        others = self.before[max(fold - 1, 0) : fold] + self.after[fold : fold + 1]
        return self.sample.squares((yield from merge(others)))

    def errors(self, fold: int, fits: Sequence[Fit]) -> Steps[Vector]:
        """Mean squared error: the scatter of the residuals, plus their mean squared."""
        held, trained = self.held[fold], fits[0].problem
        assert isinstance(trained, LeastSquares)
        *shifts, shift = held.means.minus(Means(*map(add, trained.scaling.centers, trained.center)))
        columns, y = held.columns[:-1], array_like(held.columns, held.columns[-1])
        centres, errors = array_like(columns, shifts), []
        for fit in fits:
            coef = trained.weights(fit.solution) * trained.units
            scatter = length_of(blend(coef, columns) - y) / math.sqrt(held.mass)
            bias = float(centres @ coef) - shift
            errors.append(scatter * scatter + bias * bias)
        yield
        return errors


def _running_totals(parts: list[Summary]) -> Steps[list[Summary]]:
    totals = parts[:1]
    for part in parts[1:]:
        totals.append((yield from merge([totals[-1], part])))
    return totals


class RowFolds(Folds):
    """A class that a fold's training rows lack cannot be predicted, so its rows are not scored."""

    def __init__(self, sample: Sample, ids: list[Any], splits: list[Split]) -> None:
        self.sample, self.splits, notes = sample, [], []
        for split in splits:
            unseen = self._unseen(split)
            if test := [i for i in split.test if sample.y[i] not in unseen]:
                train = self._train(split) if unseen else split.train
                self.splits.append(Split(split.label, test, train))
            notes += [
                f"Fold {split.label} has no row of class {name!r} to train on, so its error "
                "leaves that class out."
                for name in unseen.values()
            ]
        super().__init__(ids, [_mass(sample, split.test) for split in self.splits], notes)

    def _train(self, split: Split) -> list[int]:
        held = set(split.test)
        return split.train or [i for i in self.sample.counted if i not in held]

    def _unseen(self, split: Split) -> dict[float, Any]:
        classes = self.sample.classes or []
        seen = {self.sample.y[i] for i in self._train(split)} if classes else set()
        unseen = {float(k): name for k, name in enumerate(classes) if k not in seen}
        if len(seen) == 1 < len({self.sample.y[i] for i in self.sample.counted}):
            raise InputError(
                f"The training rows of fold {split.label} hold one class only, and none of class "
                f"{next(iter(unseen.values()))!r}. Each class needs rows in two folds."
            )
        return unseen

    def whole(self) -> Steps[Problem]:
        return self.sample.problem()

    def training(self, fold: int) -> Steps[Problem]:
        try:
            return (yield from self._narrowed(fold, []).problem())
        except InputError as error:
            raise InputError(
                f"In the training rows of fold {self.splits[fold].label}: {error}"
            ) from None

    def _narrowed(self, fold: int, test: list[int], *, with_training: bool = True) -> Sample:
        """Those rows, numbered by the classes that the training rows have."""
        sample, train = self.sample, self._train(self.splits[fold])
        rows = sample.take(train * with_training + test)
        if not sample.classes:
            return rows
        seen = sorted({sample.y[i] for i in train})
        codes = {label: float(k) for k, label in enumerate(seen)}
        classes = [sample.classes[int(label)] for label in seen]
        return replace(rows, y=[codes[label] for label in rows.y], classes=classes)

    def errors(self, fold: int, fits: Sequence[Fit]) -> Steps[Vector]:
        """Where a row's loss depends on the others, the test rows' share is what they add to that
        of the training rows (Verweij and van Houwelingen 1993)."""
        trained, errors = fits[0].problem, []
        is_joint = not trained.likelihood.adds_over_rows
        rows = self._narrowed(fold, self.splits[fold].test, with_training=is_joint)
        judged = rows.scaled_by(trained.scaling)
        for fit in fits:
            error = float(judged.likelihood.error(judged.scores(fit.solution)))
            if is_joint:
                error = (judged.mass * error - trained.mass * fit.loss) / self.sizes[fold]
            errors.append(error)
            yield
        return errors


def _mass(sample: Sample, rows: list[int]) -> float:
    return sum(sample.weights[i] for i in rows) if sample.weights else len(rows)


def hold_out(sample: Sample, folds: Any, seed: int) -> Steps[Folds]:
    ids, splits = read_folds(sample, folds, seed)
    if sample.family == "gaussian":
        return (yield from SquaresFolds(sample, ids, splits).read())
    return RowFolds(sample, ids, splits)
