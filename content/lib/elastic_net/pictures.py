"""How two penalties combine."""

from collections.abc import Mapping

import pycore
from data import Dataset
from lib.elastic_net.studies import credit_to_first_copy, net
from lib.estimators import NET, say, truth
from lib.small_pictures import box, diagram
from pycore.sim import (
    Axis,
    Bars,
    Chart,
    Color,
    Line,
    Mark,
    Panel,
    Points,
    Rects,
    Series,
    Text,
    curve,
)


def contests(ridge_wins: Mapping[str, int], samples: int) -> Bars:
    ridge = list(ridge_wins.values())
    series = [Series("Ridge", ridge, "blue")]
    series.append(Series("Lasso", [samples - wins for wins in ridge], "orange"))
    names = [name.capitalize() for name in ridge_wins]
    return Bars(names, series, Axis("Samples won", 0, samples), decimals=0)


def splits(edge: float) -> list[Panel]:
    """Each penalty's choice of split, when a unit moved to copy 1 saves `edge` of misfit."""
    first = Axis("b₁, with b₂ = 2 − b₁", -0.5, 2.5)

    def lasso(b: float) -> float:
        return abs(b) + abs(2 - b) - edge * (b - 1)

    def ridge(b: float) -> float:
        return b * b + (2 - b) ** 2 - edge * (b - 1)

    shared, bs = 1 + edge / 4, first.spread(61)
    marks: list[Mark] = [
        curve(lasso, bs, "lasso", color="orange"),
        curve(ridge, bs, "ridge", color="blue", dashed=True),
        Points([shared], [ridge(shared)], color="blue", size=5),
    ]
    verdict = "The lasso has no favourite."
    if edge:
        taken = 2 if edge > 0 else 0
        marks.append(Points([taken], [lasso(taken)], color="orange", size=5))
        verdict = f"The lasso gives it {taken}."
    chart = Chart(first, Axis("Cost", 1, 4), marks, height=230, labels="key")
    return [chart, say(f"Ridge gives the first copy {shared:.2f}. {verdict}")]


def rules(lam: float, share: float) -> Chart:
    """The three rules for one feature with Σx² = 1, when the lasso has this share of the blend."""
    plain = Axis("Least squares", -3, 3)

    def rule(m: float, label: str, color: Color, weight: float) -> Line:
        cut, divisor = lam * m / 2, 1 + lam * (1 - m)
        zs = [plain.low, -cut, cut, plain.high]
        estimates = [pycore.soft_threshold(z, cut) / divisor for z in zs]
        return Line(zs, estimates, label=label, color=color, weight=weight, dashed=color == "blue")

    marks = [
        rule(0, "ridge", "blue", 1.25),
        rule(1, "lasso", "orange", 1.25),
        rule(share, "both", "green", 2.5),
    ]
    return Chart(plain, Axis("Estimate", -2, 2), marks, height=210, labels="key")


def tall_table() -> Chart:
    marks = [
        *box((2.6, 3.7, 7, 7.8), "X"),
        *box((7.8, 3.7, 9.4, 7.8), "y"),
        Rects([2.6], [0.2], [7], [3.5], color="blue", outline=True),
        *(Text(3.4 + 1.4 * j, 2.85 - j, "√λ₂", color="blue") for j in range(3)),
        *box((7.8, 0.2, 9.4, 3.5), "0", "blue"),
        Text(1.2, 5.75, "n rows", color="grey"),
        Text(1.2, 1.85, "p rows", color="blue"),
    ]
    return diagram(9.6, 8, marks, 190)


def bound(rows: int, spread: float, ridge_part: float) -> Chart:
    """The most by which two coefficients of one sign can differ."""
    x = Axis("Correlation r", 0.9, 1, ticks={0.9: "0.9", 0.95: "0.95", 1: "1"})
    rs = [1 - 0.1 * (k / 40) ** 2 for k in range(41)]
    line = curve(lambda r: rows * spread * (2 - 2 * r) ** 0.5 / ridge_part, rs, color="green")
    widest = Axis.around("Widest gap allowed", [0, line.y[-1] or 0])
    return Chart(x, widest, [line], height=170)


def even_split(data: Dataset, lam: float, share: float, first: float) -> Bars:
    """The elastic net on three copies, when the first one's true coefficient is `first`."""
    lopsided = credit_to_first_copy(data, first)
    fitted = NET.series(net(lopsided, lam, share).coef[:3])
    axis = Axis("Coefficient", 0, 3)
    return Bars(data.names[:3], [fitted], axis, reference=truth(lopsided.true_coef[:3]))
