"""The pictures in the chapter on subsets."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import pycore
from lib.estimators import LASSO
from lib.subsets.race_entrants import BEST, COLORS, FORWARD, RELAXED
from pycore.sim import Axis, Chart, Histogram, Line, Mark, Points, Rule, Segments, Text, curve

RED, ESTIMATE = COLORS[BEST], Axis("Least-squares coefficient", 0, 3, ticks={0: "0", 1: "cut"})


def lattice(rss: Mapping[str, float], route: Sequence[str]) -> Chart:
    """Subsets are keyed by their features' initials. Each is joined to those with one more."""
    levels = [[name for name in rss if len(name) == size] for size in range(4)]
    at = {
        name: (len(name), (len(level) - 1) / 2 - k)
        for level in levels
        for k, name in enumerate(level)
    }

    def strokes(pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        ends = [(at[a][0] + 0.22, at[a][1], at[b][0] - 0.22, at[b][1]) for a, b in pairs]
        return [list(column) for column in zip(*ends, strict=True)]

    steps = [(a, b) for a in rss for b in rss if set(a) < set(b) and len(b) == len(a) + 1]
    marks: list[Mark] = [
        Segments(*strokes(steps), color="grey", weight=1, opacity=0.5, guide=True),
        Segments(*strokes([*pairwise(route)]), weight=2, arrows=True, guide=True),
    ]
    for name, (x, y) in at.items():
        color = RED if name == min(levels[len(name)], key=rss.__getitem__) else "ink"
        marks += [
            Text(x, y + 0.17, " ".join(name) or "none", color=color),
            Text(x, y - 0.17, f"{rss[name]:,.0f}", color=color),
        ]
    return Chart(Axis.hidden(-0.3, 3.3), Axis.hidden(-1.45, 1.45), marks, height=200)


def workload() -> Chart:
    widths = range(1, 41)
    marks = [
        curve(lambda p: 2**p, widths, BEST, color=RED),
        curve(lambda p: 1 + p * (p + 1) / 2, widths, FORWARD, color=COLORS[FORWARD], dashed=True),
    ]
    fits = Axis(
        "Models",
        1,
        2e12,
        log=True,
        ticks={1: "1", 1e3: "10³", 1e6: "10⁶", 1e9: "10⁹", 1e12: "10¹²"},
    )
    return Chart(Axis("Features p", 0, 40), fits, marks, height=190, labels="key")


def _kept(z: float, gamma: float) -> float:
    """What is left of one least-squares coefficient past the cut, with uncorrelated features."""
    return z - gamma * (z - pycore.soft_threshold(z, 1))


def _against_the_lasso(gamma: float, label: str, *more: Mark) -> Chart:
    def rule(share: float, name: str) -> Line:
        heights = [0, 0, _kept(1, share), _kept(3, share)]
        return Line([0, 1, 1, 3], heights, color=COLORS[name], label=name, dashed=name != label)

    unshrunk = Line([0, 3], [0, 3], color="grey", weight=1, guide=True)
    marks = [unshrunk, rule(1, LASSO.label), rule(gamma, label), *more]
    return Chart(ESTIMATE, Axis("Estimate", 0, 3, ticks={0: "0"}), marks, height=190, labels="key")


def hard_and_soft(z: float) -> Chart:
    soft = Points([z], [pycore.soft_threshold(z, 1)], color=LASSO.color, size=4.5)
    return _against_the_lasso(0, BEST, soft, Points([z], [z if z > 1 else 0], color=RED, size=4.5))


def relaxed(gamma: float) -> Chart:
    return _against_the_lasso(gamma, RELAXED)


def agreement(found: Mapping[str, Sequence[int]], cohorts: int) -> Chart:
    marks: list[Mark] = []
    for (name, tally), color in zip(found.items(), (COLORS[FORWARD], "grey"), strict=True):
        shares = [100 * hits / cohorts for hits in tally[1:]]
        marks += [
            Line(range(1, 9), shares, color=color, dashed=name == FORWARD, label=name),
            Points(range(1, 9), shares, color=color, size=2.5),
        ]
    return Chart(
        Axis("Size", 0.5, 8.5, discrete=True),
        Axis("Best one found (%)", 0, 105),
        marks,
        height=190,
        labels="key",
    )


def chosen_sizes(sizes: Mapping[str, Sequence[int]]) -> list[Chart]:
    x = Axis("Size chosen", 0.5, 8.5, ticks={k: str(k) for k in (1, 3, 5, 7)})
    return [
        Chart(
            x,
            Axis("Cohorts", 0, len(own)),
            [Histogram(own, 1, start=0.5, color=RED), Rule(x=3, color="purple", dashed=True)],
            title=name,
            height=140,
            width="half",
        )
        for name, own in sizes.items()
    ]


def hidden_df(dfs: Sequence[float]) -> Chart:
    sizes, top = range(len(dfs)), len(dfs) - 1
    marks = [
        Line(sizes, sizes, color="grey", dashed=True, label="Fixed in advance"),
        Line(sizes, dfs, color=RED, label=BEST),
    ]
    return Chart(
        Axis("Features kept", 0, top),
        Axis("Degrees of freedom", 0, top + 1),
        marks,
        height=200,
        labels="key",
    )
