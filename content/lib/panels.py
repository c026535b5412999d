"""Panels that recur through the book."""

from collections.abc import Collection, Sequence

from pycore.sim import Axis, Band, Chart, Color, Line, Mark, Points, Rule, Width

Numbers = Sequence[float]


def cursor(slider: str, value: float) -> Rule:
    """Where a slider stands. Dragging anywhere in the chart moves it."""
    return Rule(x=value, color="accent", drags=slider)


def landmark(label: str, value: float) -> Rule:
    return Rule(x=value, color="grey", dashed=True, label=label)


def path_chart(
    x: Axis,
    y: Axis,
    *,
    names: Sequence[str],
    penalties: Numbers,
    coefs: Sequence[Numbers],
    color: Color,
    at: Rule,
    now: Numbers,
    dashed: Collection[str] = (),
    marks: Sequence[Mark] = (),
    title: str = "",
    width: Width = "full",
    height: int = 300,
) -> Chart:
    """Each coefficient against the penalty, with its value `now` at the cursor `at`.

    `coefs` has a list for each penalty. A feature that is zero at the cursor turns grey.
    """
    lines = [
        Line(
            penalties,
            values,
            label=name,
            color=color if value else "grey",
            dashed=name in dashed,
            weight=1.75 if value else 1.1,
        )
        for name, values, value in zip(names, zip(*coefs, strict=True), now, strict=True)
    ]
    zeros = [value == 0 for value in now]
    dots = Points([at.x or 0] * len(now), now, color=color, hollow=zeros, names=names)
    everything = [*marks, *lines, at, dots]
    return Chart(x, y, everything, labels="left", title=title, width=width, height=height)


def cv_marks(
    penalties: Numbers, mean: Numbers, se: Numbers, color: Color, label: str
) -> list[Mark]:
    """A cross-validation curve, with one standard error on each side."""
    low, high = ([m + sign * s for m, s in zip(mean, se, strict=True)] for sign in (-1, 1))
    return [
        Band(penalties, low, high, color=color),
        Line(penalties, mean, color=color, label=label),
    ]
