"""What to look for in a table of one's own."""

from collections.abc import Mapping

import pycore
from lib.estimators import LASSO, NET, OLS, RIDGE
from lib.small_pictures import PERCENT, ZERO, Numbers, box, diagram
from pycore.sim import Axis, Chart, Line, Mark, Points, Rects, Segments, Text, curve


def indicators() -> Chart:
    rows = ("Old Town", "Harbour", "Parkside", "Old Town")
    marks: list[Mark] = [
        Text(5.4, 4.6, "Harbour", color="grey"),
        Text(8.6, 4.6, "Parkside", color="grey"),
    ]
    for k, district in enumerate(rows):
        marks.append(Text(1.7, 3.5 - k, district))
        for left, name in ((4, "Harbour"), (7.2, "Parkside")):
            corners = (left, 3.08 - k, left + 2.8, 3.92 - k)
            marks += box(corners, "1", "accent") if district == name else box(corners, "0")
    return diagram(10.2, 5.1, marks, 150)


def three_curves() -> list[Chart]:
    """Cross-validation on three synthetic tables, one of each kind."""

    def chart(title: str, rows: int, features: int, signal: float) -> Chart:
        random = pycore.Random(2, "three curves")
        X = [random.normals(features) for _ in range(rows)]
        y = [signal * (row[0] + row[1]) + e for row, e in zip(X, random.normals(rows), strict=True)]
        cv = pycore.cross_validate(X, y, l1_ratio=1, alphas=pycore.log_grid(1.5, 0.005, 30))
        x = Axis("α", cv.alphas[-1], cv.alphas[0], log=True, ticks={0.01: "0.01", 1: "1"})
        height = Axis("Error", 0, 1.15 * max(cv.mean), ticks={0: "0"})
        lowest = Points([cv.alpha_min], [min(cv.mean)], color="orange")
        marks = [Line(cv.alphas, cv.mean, color="orange"), lowest]
        return Chart(x, height, marks, title=title, height=180)

    return [
        chart("A valley", 40, 25, 1),
        chart("Nothing to use", 40, 25, 0),
        chart("A flat floor", 300, 5, 1),
    ]


def luck(by_split: Numbers, by_estimator: Mapping[str, float]) -> Chart:
    """A row for each estimator, since two of them may score the same."""
    methods = (OLS, RIDGE, LASSO, NET)
    rows = Axis.rows(["Eight splits", *(method.label for method in methods)])
    marks = [Points(by_split, [1] * len(by_split), color=LASSO.color, opacity=0.7)]
    marks += [
        Points([by_estimator[method.key]], [row], color=method.color)
        for row, method in enumerate(methods, 2)
    ]
    x = Axis.around("Held-out RMSE (€)", by_split, [*by_estimator.values()])
    return Chart(x, rows, marks, height=180)


def drift(by_split: Mapping[str, Numbers], split: str) -> Chart:
    """Each held-out flat's miss, under one of the splits."""
    misses, y = by_split[split], Axis.around("Actual − predicted (€)", *by_split.values())
    x = Axis("Held-out flats, in date order", 0, len(misses) + 1)
    marks = [ZERO, Points(range(1, len(misses) + 1), misses, color="orange", size=2.5)]
    return Chart(x, y, marks, height=220)


def weighted(weight: float) -> Chart:
    x, xs, ys = Axis.hidden(0, 6), [1, 2, 3, 4, 5], [1.2, 1.7, 3.1, 3.8, 2]
    fit = pycore.fit([[at] for at in xs], ys, 0, weights=[1, 1, 1, 1, weight])
    marks: list[Mark] = [
        Line(x.ends, fit.predict([[end] for end in x.ends])),
        Points(xs[:-1], ys[:-1], color="grey"),
        Points(
            xs[-1:], ys[-1:], color="accent", size=3.5 * max(weight, 1) ** 0.5, hollow=not weight
        ),
    ]
    return Chart(x, Axis.hidden(0, 6), marks, height=150)


def whole_patients() -> Chart:
    """Four patients of four rows each, split by row and by patient."""
    splits = {"By row": (2, 4, 11, 13), "By patient": (12, 13, 14, 15)}
    lefts = [4.6 + k + 0.5 * (k // 4) for k in range(16)]
    marks: list[Mark] = [
        Text(6.5 + 4.5 * k, 2.6, f"patient {k + 1}", color="grey") for k in range(4)
    ]
    for low, (name, held) in zip((1.2, 0.1), splits.items(), strict=True):
        marks.append(Text(2.1, low + 0.4, name))
        for out in (False, True):
            x = [left for k, left in enumerate(lefts) if (k in held) == out]
            corners = (x, [low] * len(x), [left + 0.85 for left in x], [low + 0.8] * len(x))
            marks.append(
                Rects(*corners, color="accent" if out else "grey", solid=out, outline=True)
            )
    return diagram(22.2, 3.1, marks, 100)


def complete_rows(missing: float) -> Chart:
    x, left = Axis("Columns", 0, 60), (1 - missing) ** 30
    marks: list[Mark] = [
        curve(lambda count: (1 - missing) ** count, x.spread(61), color="accent"),
        Segments([30], [0], [30], [left], color="grey", dashed=True),
        Points([30], [left], names=[f"{left:.0%}"], named=True),
    ]
    return Chart(x, Axis("Complete rows", 0, 1, ticks=PERCENT), marks, height=160)
