"""How ridge weighs the information in the data against its penalty."""

from collections.abc import Mapping, Sequence

import pycore
from lib.small_pictures import PERCENT, Numbers, box, diagram
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Line,
    Mark,
    Panel,
    Points,
    Sentence,
    Series,
    Slider,
    Text,
    curve,
    number,
)

SHARE = Axis("Share kept", 0, 1, ticks=PERCENT)
DECADES = [float(f"{10 ** (k / 4):.3g}") for k in range(-12, 13)]
PENALTY = Slider("lam", "Penalty λ", 0.001, 1000, 3.16, log=True, stops=DECADES)
SHIFT = Slider("shift", "Credit moved from B to A", -4, 4, 0, step=0.5)


def shifted(rows: Sequence[Numbers], y: Numbers, shift: float) -> list[Panel]:
    """The misfit and the size, as credit moves between two gauges that started with 1 each."""

    def misfit(moved: float) -> float:
        misses = [t - (1 + moved) * a - (1 - moved) * b for (a, b), t in zip(rows, y, strict=True)]
        return len(y) * pycore.sd(misses) ** 2

    def size(moved: float) -> float:
        return (1 + moved) ** 2 + (1 - moved) ** 2

    along = Along(SHIFT, shift, SHIFT.axis.spread(41), "blue")
    misfits, sizes = [misfit(moved) for moved in along.x], [size(moved) for moved in along.x]
    marks: list[Mark] = [
        along.line(misfits, "misfit", color="ink"),
        along.line(sizes, "size"),
        along.dots(misfit(shift), color="ink"),
    ]
    chart = along.chart(
        Axis.around("Cost", [0], misfits, sizes), *marks, now=[size(shift)], height=220
    )
    pair = f"Gauge A counts for {number(1 + shift)}, and gauge B for {number(1 - shift)}."
    return [chart, Sentence(pair)]


def bargain(sxx: float, sxy: float, lam: float) -> Chart:
    """The misfit above its least value, the penalty, and their sum, for one slope."""
    slope, plain, ridge = Axis("Slope b", 0, 1.3 * sxy / sxx), sxy / sxx, sxy / (sxx + lam)
    bs = slope.spread(60)

    def misfit(b: float) -> float:
        return sxx * (b - plain) ** 2

    marks: list[Mark] = [
        curve(misfit, bs, "misfit", weight=1.5),
        curve(lambda b: lam * b * b, bs, "penalty", color="accent", weight=1.5, dashed=True),
        curve(lambda b: misfit(b) + lam * b * b, bs, "their sum", color="blue"),
        Points([plain], [0]),
        Points([ridge], [misfit(ridge) + lam * ridge**2], color="blue"),
    ]
    cost = Axis("Cost", 0, 1.1 * misfit(0))
    return Chart(slope, cost, marks, height=200, labels="key")


def share_kept(lam: float) -> Chart:
    information = Axis("Information, Σx²", 0, 50)
    marks: list[Mark] = [
        curve(lambda s: s / (s + lam), information.spread(80), color="blue"),
        Points([lam], [0.5], color="blue", names=["half, at Σx² = λ"], named=True),
    ]
    return Chart(information, SHARE, marks, height=170)


def shapes() -> Chart:
    marks = [
        *box((0.6, 0.2, 3, 5.2), "X"),
        *box((4.4, 2.3, 5.6, 5.2), "b", "blue"),
        Text(6.7, 4, "="),
        *box((7.8, 0.2, 9, 5.2), "ŷ"),
        *(Text(x, 5.9, size, color="grey") for x, size in ((1.8, "n × p"), (5, "p"), (8.4, "n"))),
    ]
    return diagram(9.4, 6.5, marks, 140)


def storms(rows: Sequence[Numbers]) -> Chart:
    first, second = zip(*pycore.standardize(rows), strict=True)
    marks: list[Mark] = [
        Points(first, second, size=2.5, opacity=0.7),
        Text(-1.4, 1.1, "no storms here", color="grey"),
        Text(1.5, -1.1, "or here", color="grey"),
    ]
    return Chart(Axis("Gauge A", -3, 3), Axis("Gauge B", -3, 3), marks, height=200)


def two_shares(strong: float, weak: float, lam: float) -> list[Panel]:
    """What ridge keeps of the sum and of the difference, given the information about each."""
    along = Along(PENALTY, lam, PENALTY.axis.spread(80), "blue")

    def kept(information: float, label: str, dashed: bool) -> Line:
        shares = [information / (information + each) for each in along.x]
        return along.line(shares, label, dashed=dashed)

    lines = kept(strong, "the sum", False), kept(weak, "the difference", True)
    now = [information / (information + lam) for information in (strong, weak)]
    shares = f"Ridge keeps {now[0]:.0%} of the sum, and {now[1]:.0%} of the difference."
    return [along.chart(SHARE, *lines, now=now, height=210, labels="key"), Sentence(shares)]


def units(fits: Mapping[str, Numbers]) -> Bars:
    first, second = zip(*fits.values(), strict=True)
    series = [Series("Gauge A", first, "grey"), Series("Gauge B", second, "blue")]
    return Bars(list(fits), series, Axis("Coefficient, per cm of rain", 0, 2))
