"""Columns as the numbers that a model takes. All that is learned comes from the training rows."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from pycore.analysis.wording import label
from pycore.inputs.labels import baseline_first, indicator_name
from pycore.linalg.kernels import centered, means_of, norms, products, take
from pycore.linalg.vectors import Columns, Vector
from pycore.rng import Random
from pycore.table.model import Column

SAME = 1 - 1e-13  # a correlation that differs from 1 only by rounding
AT_ONCE = 200_000  # cells, so that the table is not copied whole


@dataclass(frozen=True, eq=False)
class Feature:
    column: Column
    use: str  # number, category or trend
    source: Column  # as the file has it, where `column` holds its dates or words as numbers

    @property
    def name(self) -> str:
        return self.column.name

    def cells(self, rows: Sequence[int]) -> list[Any]:
        return list(itemgetter(*rows, rows[0])(self.column.values)[:-1])


@dataclass(frozen=True, eq=False)
class Term:
    """A column of numbers, or the indicator of one category. Among those, None is a gap.

    The `baseline` has no indicator. A missing number, or a category that the training rows lack,
    gets `fill`, which is the term's mean: so that row is taken as average in that respect.
    """

    feature: Feature
    fill: float
    category: Any = None
    baseline: Any = None
    known: frozenset[Any] = frozenset()

    @property
    def name(self) -> str:
        name = self.feature.name
        return indicator_name(name, label(self.category)) if self.known else name

    def encode(self, cells: list[Any]) -> Vector:
        if self.known:
            values = dict.fromkeys(self.known, 0.0) | {self.category: 1.0}
            return [values.get(cell, self.fill) for cell in cells]
        return [self.fill if cell is None else cell for cell in cells] if None in cells else cells


def terms_of(feature: Feature, cells: list[Any], earlier: Term | None = None) -> list[Term]:
    """From its cells in the training rows. There are none if those are all the same.

    They keep the baseline of an `earlier` fit's term, so that the two can be compared.
    """
    if feature.use != "category":
        known = [cell for cell in cells if cell is not None] if feature.column.missing else cells
        varies = known and min(known) < max(known)
        return [Term(feature, math.fsum(known) / len(known))] if varies else []
    counts = Counter(cells)
    favoured = counts + Counter({earlier.baseline: len(cells)} if earlier else {})
    (baseline, *others), known_ones = baseline_first(favoured), frozenset(counts)
    return [Term(feature, counts[c] / len(cells), c, baseline, known_ones) for c in others]


def copies_among(columns: Columns) -> dict[int, int]:
    """Each column that is an earlier one over again, in other units or reversed, and that one.

    The lasso could share a coefficient between the two in any way at all.
    """

    def centred(chosen: Sequence[int]) -> Columns:
        part = take(columns, chosen)
        return centered(part, *means_of(part, None))

    def are_copies(first: int, second: int) -> bool:
        pair = centred([first, second])
        return abs(products(pair, pair[0])[1]) > SAME * math.prod(norms(pair))

    # Copies lean equally far towards any one direction, so few pairs need comparing.
    probe, step = Random(0, "copies").normals(len(columns[0])), AT_ONCE // len(columns[0]) + 1
    leans: Vector = []
    for start in range(0, len(columns), step):
        part = centred(range(start, min(start + step, len(columns))))
        leans += [abs(a) / b for a, b in zip(products(part, probe), norms(part), strict=True)]
    originals: defaultdict[int, list[int]] = defaultdict(list)
    copies = {}
    for j, lean in enumerate(leans):
        near = (i for side in (-1, 0, 1) for i in originals.get(round(lean * 1e6) + side, ()))
        if (original := next((i for i in near if are_copies(i, j)), None)) is None:
            originals[round(lean * 1e6)].append(j)
        else:
            copies[j] = original
    return copies
