"""A result as a chart of the sim kit, which a book's cell or Matplotlib can then draw."""

import sys
from collections.abc import Sequence
from typing import Any

from pycore.errors import InputError
from pycore.linalg.vectors import Vector
from pycore.models.fit import Fit
from pycore.sim import Axis, Band, Chart, Color, Line, Mark, Points, Rule, show

NAMED: list[Color] = ["blue", "orange", "green", "purple", "red", "ink"]
MOST_LINES = 150
_INKS = {
    "blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "purple": "#cc79a7",
    "red": "#d55e00",
    "ink": "#333333",
    "grey": "#aaaaaa",
}


def across(setting: str, values: Vector) -> tuple[Axis, Vector]:
    """The axis, and each value's place on it. A penalty of 0 stands just left of the rest."""
    if setting == "size":
        return Axis("Size", -0.3, max(values) + 0.3, discrete=True), values
    least = min(filter(None, values), default=1.0)
    places = [value or least / 3 for value in values]
    label = setting if all(values) else f"{setting} (the leftmost point is 0)"
    return Axis.around(label, places, log=True), places


def path_chart(setting: str, values: Vector, fits: Sequence[Fit]) -> Chart:
    """The features that matter most along the path are named, and the others are grey."""
    if setting == "lam":
        raise InputError("A fused path has no features to draw. Plot one fit, which is a list.")
    axis, x = across(setting, values)
    rows = [row for row in fits[0].table() if row.coef_std is not None]
    names = [f"{row.name} ({row.label})" if hasattr(row, "label") else row.name for row in rows]
    each: list[Any] = [fit.coef_std for fit in fits]
    flat = [
        [c for own in coef for c in own] if isinstance(coef[0], list) else coef for coef in each
    ]
    lines = [(name, y) for name, y in zip(names, zip(*flat, strict=True), strict=True) if any(y)]
    lines = sorted(lines, key=lambda line: -sum(map(abs, line[1])))[:MOST_LINES]
    marks: list[Mark] = [Rule(y=0, color="grey")]
    marks += [Line(x, y, color="grey", weight=1, key=name) for name, y in lines[len(NAMED) :]]
    marks += [Line(x, y, color=c, label=name) for (name, y), c in zip(lines, NAMED, strict=False)]
    heights = Axis.around("Coefficient for one standard deviation", [0], *(y for _, y in lines))
    return Chart(axis, heights, marks, height=320, labels="key")


def draw(chart: Chart, ax: Any) -> Any:
    """On the axes given; or else under the cell that is running; or else on new axes."""
    if ax is None and getattr(sys.modules.get("pycore.browser.outputs"), "is_in_cell", False):
        return show(chart)
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    for mark in chart.marks:
        _draw_mark(ax, mark)
    ax.set(xscale="log" if chart.x.log else "linear", xlim=chart.x.ends, ylim=chart.y.ends)
    ax.set(xlabel=chart.x.label, ylabel=chart.y.label)
    if chart.x.discrete:
        ax.xaxis.get_major_locator().set_params(integer=True)
    if any(mark.label for mark in chart.marks):
        ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def _draw_mark(ax: Any, mark: Mark) -> None:
    # A name is only text: Matplotlib would take $ for math, and hide one that starts with _.
    label = mark.label and " " + mark.label.replace("$", r"\$")
    style = {"color": _INKS[mark.color], "label": label or None}
    if isinstance(mark, Line):
        ax.plot(mark.x, mark.y, linewidth=0.75 * mark.weight, **style)
    elif isinstance(mark, Band):
        ax.fill_between(mark.x, mark.low, mark.high, alpha=0.2, linewidth=0, **style)
    elif isinstance(mark, Points):
        ax.plot(mark.x, mark.y, "o", **style)
    elif isinstance(mark, Rule):
        rule, place = (ax.axhline, mark.y) if mark.x is None else (ax.axvline, mark.x)
        rule(place, linewidth=0.8, linestyle="--" if mark.dashed else "-", **style)
