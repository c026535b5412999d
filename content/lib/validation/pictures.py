"""Folds, leverage, and scores that mislead."""

from collections.abc import Sequence
from statistics import median

import pycore
from data import Dataset
from lib.panels import cv_marks, landmark, level, one_se_marks
from lib.small_pictures import Numbers
from pycore.sim import (
    Axis,
    Brace,
    Chart,
    Color,
    Histogram,
    Line,
    Mark,
    Points,
    Rects,
    Segments,
    Text,
)


def _boxes(cells: Sequence[tuple[float, float]], color: Color, width: float = 0.94) -> Rects:
    """Grey boxes are for fitting, and coloured ones for scoring."""
    x, y = zip(*cells, strict=True)
    far = [u + width for u in x], [v + 0.76 for v in y]
    return Rects(
        x, y, *far, color=color, solid=True, opacity=0.3 if color == "grey" else 0.9, guide=True
    )


def folds(k: int) -> Chart:
    """Each of k turns, as a row of k boxes."""
    side, marks = 5 / k, list[Mark]()
    for scored in (False, True):
        cells = [(fold, turn) for turn in range(k) for fold in range(k) if (fold == turn) == scored]
        x, y = [side * fold for fold, _ in cells], [5 - side * turn for _, turn in cells]
        far = [u + side - 0.06 for u in x], [v - side + 0.14 for v in y]
        color: Color = "blue" if scored else "grey"
        marks.append(
            Rects(x, y, *far, color=color, solid=True, opacity=0.9 if scored else 0.3, guide=True)
        )
    marks += [
        Rects([5.4], [0.14], [6.9], [5], color="grey", outline=True, opacity=0.4, guide=True),
        Brace(0, 5.2, 4.94, 5.2, "training rows"),
        Text(6.15, 2.5, "held out"),
        Text((5 - side) / 2, -0.45, "fit"),
        Text(5 - side / 2, -0.45, "score", color="blue"),
        *(Text(-0.7, 5.07 - side * (turn - 0.5), f"turn {turn}") for turn in (1, k)),
    ]
    return Chart(Axis.hidden(-1.4, 7), Axis.hidden(-1, 6.8), marks, height=220)


def nested() -> Chart:
    inner = [(fold, 3 - turn) for turn in range(4) for fold in range(4)]
    marks: list[Mark] = [
        _boxes([(0, 5.2)], "grey", 3.94),
        _boxes([(4, 5.2)], "accent"),
        _boxes([(x, y) for x, y in inner if x + y != 3], "grey"),
        _boxes([(x, y) for x, y in inner if x + y == 3], "blue"),
        Segments([1.97], [3.95], [1.97], [5.05], arrows=True, guide=True),
        Text(2.75, 4.5, "the best α"),
        Text(1.97, 5.58, "refit"),
        Text(4.47, 6.45, "score", color="accent"),
        Text(-0.55, 5.58, "outer"),
        Text(-0.55, 1.9, "inner"),
    ]
    return Chart(Axis.hidden(-1.1, 5.2), Axis.hidden(-0.2, 7), marks, height=190)


def designs() -> list[Chart]:
    def design(title: str, folds: Sequence[int], families: bool) -> Chart:
        fitted, scored = [], []
        for row, fold in enumerate(folds):
            gap = 0.6 * (row // 3) if families else 0  # between patients, who have three rows each
            for turn in range(4):
                cell = (row + gap, 3 - turn)
                if fold == turn:
                    scored.append(cell)
                elif families or fold < turn:  # in time, only earlier rows are fitted
                    fitted.append(cell)
        marks = [_boxes(fitted, "grey", 0.85), _boxes(scored, "blue", 0.85)]
        across = Axis.hidden(0, 13.8 if families else 12)
        return Chart(across, Axis.hidden(0, 4), marks, title=title, height=90)

    return [
        design("Shuffled", pycore.assign_folds(12, 4, 1), True),
        design("By patient", [i // 3 for i in range(12)], True),
        design("By time", [i // 2 - 2 for i in range(12)], False),
    ]


def rule(cv: pycore.CrossValidation) -> Chart:
    lowest, se = cv.mean[cv.index_min], cv.se[cv.index_min]
    rise = Segments(
        [cv.alpha_min], [lowest], [cv.alpha_min], [lowest + se], color="accent", weight=1
    )
    marks = [*cv_marks(cv, "blue"), rise, *one_se_marks(cv, "accent")]
    y = Axis("Cross-validated MSE", lowest - 1.5 * se, lowest + 3 * se)
    return Chart(Axis("Penalty α", 0.001, 3, log=True), y, marks, height=190)


def dips(dips: dict[int, list[float]]) -> Chart:
    marks: list[Mark] = []
    for place, values in enumerate(dips.values(), 1):
        x = [place + (k / len(values) - 0.5) / 2 for k in range(len(values))]
        middle = [100 * median(values)]
        marks.append(
            Points(x, [100 * value for value in values], color="blue", size=2, opacity=0.6)
        )
        marks.append(Segments([place - 0.35], middle, [place + 0.35], middle, guide=True))
    sizes = Axis("Trips", 0.5, 3.5, ticks=dict(enumerate(map(str, dips), 1)), discrete=True)
    return Chart(sizes, Axis("Dip (%)", 0, 100), marks, height=190)


def tracking(estimates: Numbers, errors: Numbers) -> Chart:
    x, y = (
        Axis.around("Ten-fold score", estimates),
        Axis.around("The fit’s MSE on new trips", estimates),
    )
    marks = [
        Line(
            x.ends,
            x.ends,
            color="grey",
            dashed=True,
            weight=1,
            label="score = error",
            label_at=440,
            guide=True,
        ),
        Points(estimates, errors, color="blue", size=2.5, opacity=0.6),
        Points(
            [pycore.mean(estimates)], [pycore.mean(errors)], size=6, shape="diamond", label="mean"
        ),
    ]
    return Chart(x, y, marks, height=290)


def nudged(data: Dataset, lam: float, rows: Sequence[int], nudge: float) -> list[Chart]:
    """For each of these rows, ridge's line before and after its target is nudged."""
    across, xs = Axis("x", -3, 5.5), data.column(0)

    def line(ys: Numbers) -> list[float]:
        fit = pycore.fit(data.X, ys, lam / data.n, 0, standardize=False)
        return fit.predict([[x] for x in across.ends])

    def chart(row: int, leverage: float) -> Chart:
        ys = list(data.y)
        ys[row] += nudge
        marks: list[Mark] = [
            Line(across.ends, line(data.y), color="grey", dashed=True, weight=1.25),
            Line(across.ends, line(ys), color="blue"),
            Points(xs, ys, color="grey"),
            Segments([xs[row]], [data.y[row]], [xs[row]], [ys[row]], color="accent"),
            Points([xs[row]], [ys[row]], color="accent", size=5),
        ]
        title = f"A row with leverage {leverage:.2f}"
        return Chart(across, Axis("y", -6, 8), marks, title=title, width="half", height=185)

    return [chart(row, _leverages(data, lam)[row]) for row in rows]


def _leverages(data: Dataset, lam: float) -> Numbers:
    return pycore.leave_one_out(data.X, data.y, [lam / data.n], standardize=False).leverages[0]


def leverages(data: Dataset, lam: float) -> Chart:
    each = _leverages(data, lam)
    marks = [level("mean", pycore.mean(each)), Points(data.column(0), each, color="blue")]
    return Chart(Axis("x", -3, 7.5), Axis("Leverage", 0, 1), marks, height=170)


def screening(outside: Numbers, inside: Numbers) -> Chart:
    marks = [
        Histogram(inside, 0.1, color="blue", label="inside each fold"),
        Histogram(outside, 0.1, color="red", label="on all the rows"),
    ]
    count = Axis.around("Tables", [0], *(mark.counts for mark in marks))
    return Chart(Axis("Cross-validated R²", -1.5, 1), count, marks, labels="key", height=190)


def families(shuffled: Numbers, by_patient: Numbers) -> Chart:
    """Each table's score, in a row for each way of dealing the folds."""
    ways: list[tuple[Numbers, Color]] = [(shuffled, "red"), (by_patient, "blue")]
    marks: list[Mark] = [landmark("no skill", 0)]
    for row, (scores, color) in enumerate(ways, 1):
        spread = [row + (k / len(scores) - 0.5) / 2 for k in range(len(scores))]
        marks.append(Points(scores, spread, color=color, size=2.5, opacity=0.5))
        marks.append(Points([pycore.mean(scores)], [row], color=color, size=5, shape="diamond"))
    rows = Axis.rows(["Shuffled", "By patient"])
    return Chart(Axis("Cross-validated R²", -2, 1), rows, marks, height=180)
