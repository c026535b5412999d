"""Columns as the numbers that a model takes. All that is learned comes from the training rows."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pycore.inputs.labels import baseline_first, indicator_name
from pycore.linalg.vectors import Vector, dot, norm, scaled
from pycore.rng import Random
from pycore.table.model import Column
from pycore.work import Work

SAME = 1 - 1e-13  # a correlation that differs from 1 only by rounding


@dataclass(frozen=True)
class Term:
    """A column of numbers with its gaps filled, or the indicator of one category.

    Among categories, `None` stands for a missing value. The `baseline` has no indicator, and
    a category that the training rows lack counts as the baseline.
    """

    column: Column
    fill: float = 0.0
    category: str | None = None
    baseline: str | None = None

    @property
    def name(self) -> str:
        if self.column.kind == "number":
            return self.column.name
        return indicator_name(self.column.name, self.category)

    def values(self, rows: Sequence[int]) -> Vector:
        values = self.column.values
        cells = [values[row] for row in rows]
        if self.column.kind != "number":
            return [1.0 if cell == self.category else 0.0 for cell in cells]
        return [self.fill if c is None else c for c in cells] if self.column.missing else cells


def terms_of(column: Column, training: Sequence[int]) -> list[Term]:
    """There are none if the column is the same in every training row."""
    cells = list(map(column.values.__getitem__, training))
    if column.kind == "number":
        known = [cell for cell in cells if cell is not None] if column.missing else cells
        varies = known and min(known) < max(known)
        return [Term(column, fill=math.fsum(known) / len(known))] if varies else []
    baseline, *others = baseline_first(Counter(cells))
    return [Term(column, category=category, baseline=baseline) for category in others]


def copies_among(terms: Sequence[Term], training: Sequence[int]) -> Work[dict[Term, Term]]:
    """Each term that is an earlier one over again, in other units or reversed, and that one.

    The lasso could share a coefficient between the two in any way at all.
    """
    random = Random(0, "copies")
    probe = [random.random() for _ in training]
    middle = math.fsum(probe) / len(probe)
    probe = [value - middle for value in probe]
    originals: list[tuple[float, Term]] = []
    copies = {}
    for done, term in enumerate(terms):
        # Copies lean equally far towards any one direction, so few pairs need comparing.
        values = term.values(training)
        spread = math.dist(values, [math.fsum(values) / len(values)] * len(values))
        lean = abs(dot(values, probe)) / spread
        for other_lean, other in originals:
            if abs(lean - other_lean) < 1e-5 and _are_copies(term, other, training):
                copies[term] = other
                break
        else:
            originals.append((lean, term))
        yield done / len(terms)
    return copies


def _are_copies(term: Term, other: Term, rows: Sequence[int]) -> bool:
    return abs(dot(_direction(term, rows), _direction(other, rows))) > SAME


def _direction(term: Term, rows: Sequence[int]) -> Vector:
    values = term.values(rows)
    mean = math.fsum(values) / len(values)
    centred = [value - mean for value in values]
    return scaled(centred, 1 / norm(centred))
