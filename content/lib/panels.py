"""Marks and panels that recur through the book."""

from collections.abc import Collection, Sequence
from typing import Unpack

import pycore
from pycore.sim import (
    Along,
    Axis,
    Band,
    Chart,
    Color,
    Layout,
    Line,
    Mark,
    Points,
    Rects,
    Rule,
    Segments,
    just_above,
)

Numbers = Sequence[float]


def landmark(label: str, value: float) -> Rule:
    """An upright dashed line, with a name."""
    return Rule(x=value, color="grey", dashed=True, label=label)


def level(label: str, value: float, color: Color = "grey") -> Rule:
    """A level dashed line, with a name."""
    return Rule(y=value, color=color, dashed=True, label=label)


def all_zero(path: pycore.Path) -> dict[str, float]:
    """The landmark at which the last feature has left, if that is within the path."""
    return {"all zero": just_above(path.alpha_max)} if path.alpha_max < path.alphas[0] else {}


def path_chart(
    along: Along,
    y: Axis,
    names: Sequence[str],
    coefs: Sequence[Numbers],
    now: Numbers,
    *marks: Mark,
    dashed: Collection[str] = (),
    **layout: Unpack[Layout],
) -> Chart:
    """Each coefficient against the penalty, with its value `now` at the cursor.

    `coefs` has a list for each penalty. A feature that is zero at the cursor turns grey.
    """
    lines = [
        along.line(
            values,
            name,
            color=along.color if value else "grey",
            dashed=name in dashed,
            weight=1.75 if value else 1.1,
        )
        for name, values, value in zip(names, zip(*coefs, strict=True), now, strict=True)
    ]
    zeros = [value == 0 for value in now]
    dots = Points([along.value] * len(now), now, color=along.color, hollow=zeros, names=names)
    layout.setdefault("labels", "left")
    return along.chart(y, *marks, *lines, dots, **layout)


def cv_marks(cv: pycore.CrossValidation, color: Color, label: str = "") -> list[Mark]:
    """A cross-validation curve, with one standard error on each side."""
    low = [mean - se for mean, se in zip(cv.mean, cv.se, strict=True)]
    high = [mean + se for mean, se in zip(cv.mean, cv.se, strict=True)]
    return [
        Band(cv.alphas, low, high, color=color),
        Line(cv.alphas, cv.mean, color=color, label=label),
    ]


def one_se_marks(cv: pycore.CrossValidation, color: Color) -> list[Mark]:
    """The curve's lowest point, and a stroke one standard error higher to the rule's choice."""
    lowest, limit = cv.mean[cv.index_min], [cv.mean[cv.index_min] + cv.se[cv.index_min]]
    return [
        Segments([cv.alpha_min], limit, [cv.alpha_1se], limit, color=color, weight=1, guide=True),
        Points([cv.alpha_min], [lowest], color=color, size=4.5),
        Points([cv.alpha_1se], [cv.mean[cv.index_1se]], color=color, size=5, shape="diamond"),
    ]


def fold_chart(along: Along, fold_of: Sequence[int], folds: int) -> Chart:
    """A box for each row, at the height of its fold."""
    # Rows and folds count from 0 in the code, and from 1 on the chart.
    left = [row + 0.55 for row in range(len(fold_of))]
    right = [row + 1.45 for row in range(len(fold_of))]
    tops = [fold + 0.6 for fold in fold_of]
    bottoms = [fold + 1.4 for fold in fold_of]
    axis = Axis("Fold", folds + 0.5, 0.5, ticks={1: "1", folds: str(folds)}, discrete=True)
    return along.chart(
        axis, Rects(left, tops, right, bottoms, color="grey", solid=True), height=140
    )


def intervals(
    centres: Numbers, reaches: Numbers, rows: Numbers
) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """The ends of level `Segments`, each reaching both ways from a centre in its row."""
    pairs = list(zip(centres, reaches, strict=True))
    return [at - reach for at, reach in pairs], rows, [at + reach for at, reach in pairs], rows
