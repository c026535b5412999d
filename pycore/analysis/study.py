"""From a setup to the rows that train, the rows that are held out, and the folds."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import Any

from pycore.analysis.dependence import first_copies
from pycore.analysis.outcome import Outcome
from pycore.analysis.setup import Setup
from pycore.analysis.splits import FOLDS, Folds, Rows
from pycore.analysis.survey import marks_of
from pycore.analysis.wording import label
from pycore.errors import InputError
from pycore.linalg.vectors import Vector
from pycore.sim.words import count
from pycore.table.model import Column, Table

FEWEST_TRAINING_ROWS = 5
MOST_CELLS = 15_000_000  # in the rows and terms that are fitted


@dataclass(frozen=True, eq=False)
class Study:
    setup: Setup
    split: str  # random, last, first or marked
    pool: Rows
    left_out: dict[int, str]  # each such row, and why
    copies: dict[int, int]  # rows that repeat an earlier one, and that one
    training: list[int]
    held: list[int]
    sampled_from: int = 0  # if the training rows are a sample, how many there were

    @property
    def table(self) -> Table:
        return self.setup.survey.table

    @property
    def outcome(self) -> Outcome:
        return self.setup.outcome

    @property
    def width(self) -> int:
        """How many terms there will be, at most."""
        sizes = (f.column.distinct - 1 if f.use == "category" else 1 for f in self.setup.features)
        return sum(sizes)

    @cached_property
    def classes(self) -> list[Any]:
        """Those that the training rows have."""
        seen = sorted({self.outcome.values[row] for row in self.training if self.outcome.classes})
        return [self.outcome.classes[int(number)] for number in seen]

    @property
    def family(self) -> Any:
        return "binomial" if len(self.classes) == 2 else self.outcome.family

    def y(self, rows: list[int]) -> list[Any]:
        if not self.classes:
            return [self.outcome.values[row] for row in rows]
        numbers = {value: float(k) for k, value in enumerate(self.classes)}
        return [numbers[self.outcome.column.values[row]] for row in rows]

    def weights(self, rows: list[int]) -> Vector | None:
        column = self.setup.only("weight")
        return [column.values[row] for row in rows] if column else None

    def offset(self, rows: list[int]) -> Vector | None:
        column = self.setup.only("exposure")
        return [log(column.values[row]) for row in rows] if column else None

    @cached_property
    def is_by_time(self) -> bool:
        if self.split != "marked" or not self.pool.moments:
            return self.split in ("last", "first")
        return max(map(self.pool.when, self.training)) <= min(map(self.pool.when, self.held))

    @cached_property
    def folds(self) -> Folds:
        forward = self.is_by_time and self.split != "first"
        if self.is_by_time:
            parts = self.pool.in_turn(self.training, FOLDS + forward)
        else:
            parts = self.pool.dealt(self.training, FOLDS)
        y = self.outcome.strata(self.training) or self.y(self.training)
        if self.outcome.status and all(y):  # With no censoring, it is the times that differ.
            y = self.y(self.training)
        return Folds.of(parts, y, forward=forward)

    def sampled(self, size: int) -> "Study":
        """The same study on a random sample of its training rows. All held-out rows stay."""
        rows = self.pool.drawn(self.training, size / len(self.training), "sample")
        return _scorable(replace(self, training=rows, sampled_from=len(self.training)))


def study_of(setup: Setup) -> Study:
    if setup.outcome.kind == "classes" and len(setup.outcome.classes) < 2:
        raise InputError(f"{setup.outcome.name} needs two classes with at least three rows each.")
    if not setup.features:
        raise InputError("No column is a feature. Make at least one a number or a category.")
    choices, outcome, left_out = setup.choices, setup.outcome, _left_out(setup)
    rows = [row for row in range(len(setup.survey.table)) if row not in left_out]
    if len(rows) <= FEWEST_TRAINING_ROWS:
        raise _too_few(len(rows), 0, left_out)
    compared = [outcome.column, *(feature.column for feature in setup.features)]
    copies = first_copies(compared + [c for c in (outcome.status, setup.time) if c], rows)
    units = _groups(group, rows) if (group := setup.only("group")) else copies
    pool = Rows(
        rows, units, setup.time.values if setup.time else None, outcome.strata, choices.seed
    )
    marked, split = setup.only("split"), choices.split
    if split == "proposed":
        split = "marked" if marked else "last" if setup.time else "random"
    if split != "marked":
        held = set(pool.held_out(split, choices.held))
    elif marks := marked and marks_of(marked):
        held = {row for row in rows if marks[row]}
    else:
        raise InputError(
            "No column marks the held-out rows. Add one called split that says train or test in "
            "each row, or hold rows out another way."
        )
    training = [row for row in rows if row not in held]
    study = _scorable(Study(setup, split, pool, left_out, copies, training, sorted(held)))
    if study.width * len(rows) > MOST_CELLS:
        raise InputError(
            f"The features make {study.width:,} columns, counting each indicator. With "
            f"{len(rows):,} rows, that is past the limit of {MOST_CELLS:,} cells. Leave some out."
        )
    return study


def _left_out(setup: Setup) -> dict[int, str]:
    outcome, lines = setup.outcome, setup.survey.table.lines
    sizes = [column for column in map(setup.only, ("weight", "exposure")) if column]
    needed = [outcome.column, outcome.status, *sizes, setup.only("group"), setup.time]
    if setup.choices.gaps == "drop":
        needed += [feature.column for feature in setup.features]
    left_out = {}
    for row, value in enumerate(outcome.column.values if outcome.classes else ()):
        if outcome.values[row] is None:
            left_out[row] = f"of the rare class {label(value)}"
    for column in sizes:
        for row, value in enumerate(column.values):
            if value is not None and value < 0:
                raise InputError(
                    f"{column.name} is negative on line {lines[row]}, so it cannot say how much "
                    "its row counts. Correct the file, or choose another column."
                )
            if value == 0:
                left_out[row] = f"where {column.name} is 0"
    for column in reversed([column for column in needed if column and column.missing]):
        gaps = [row for row, value in enumerate(column.values) if value is None]
        left_out |= dict.fromkeys(gaps, f"lacking {column.name}")
    return left_out


def _groups(column: Column, rows: list[int]) -> dict[int, int]:
    firsts: dict[Any, int] = {}
    units = {row: firsts.setdefault(column.values[row], row) for row in rows}
    if len(firsts) < 4:
        raise InputError(
            f"{column.name} makes only {count(len(firsts), 'group')}, and it takes at least 4 to "
            "hold some out. Make it a category."
        )
    return units


def _scorable(study: Study) -> Study:
    """A class that the training rows lack cannot be predicted, so its rows are left out."""
    target, training = study.outcome.column, study.training
    if len(training) < FEWEST_TRAINING_ROWS or not study.held:
        raise _too_few(len(training), len(study.held), study.left_out)
    counts = Counter(target.values[row] for row in training)
    if len(counts) < 2:
        raise InputError(
            f"{target.name} is the same in every training row. If the file is sorted by it, hold "
            "rows out at random."
        )
    if study.outcome.status and not any(study.outcome.strata(training) or ()):
        raise InputError("No training row had the event, so there is nothing to learn from.")
    unseen = [row for row in study.held if study.classes and target.values[row] not in counts]
    if not unseen:
        return study
    left_out = study.left_out | dict.fromkeys(unseen, "of a class that no training row has")
    held = [row for row in study.held if row not in left_out]
    return _scorable(replace(study, left_out=left_out, held=held))


def _too_few(training: int, held: int, left_out: dict[int, str]) -> InputError:
    cure = " Leave out the columns with gaps, or fill the gaps in." if left_out else ""
    return InputError(
        f"That leaves {count(training, 'row')} to train on and {held:,} to hold out, and it takes "
        f"at least {FEWEST_TRAINING_ROWS} and 1.{cure}"
    )
