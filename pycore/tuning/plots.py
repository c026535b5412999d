"""A cross-validation curve, as a chart of the sim kit."""

from pycore.linalg.vectors import Vector, add_scaled
from pycore.models.plots import across
from pycore.sim import Axis, Band, Chart, Line, Mark, Points, Rule


def curve_chart(
    setting: str, values: Vector, error: str, mean: Vector, se: Vector, chosen: dict[str, int]
) -> Chart:
    """Where a setting has several models, the curve is that of the best of them."""
    axis, places = across(setting, values)
    ranked = sorted(range(len(mean)), key=mean.__getitem__, reverse=True)
    best = sorted({places[i]: i for i in ranked}.values())
    x, y, spread = ([each[i] for i in best] for each in (places, mean, se))
    low, high = add_scaled(y, -1.0, spread), add_scaled(y, 1.0, spread)
    marks: list[Mark] = [Band(x, low, high, color="blue"), Line(x, y, color="blue")]
    for k, (label, index) in enumerate(chosen.items()):
        marks.append(Rule(x=places[index], color="ink", dashed=bool(k), label=label))
        marks.append(Points([places[index]], [mean[index]], color="ink"))
    # An overfitted end can be vast, and would flatten all the rest.
    reach = 3 * (high[0] - min(y)) or high[0] or 1.0
    ends = [max(min(low), min(y) - reach), min(max(high), min(y) + reach)]
    return Chart(axis, Axis.around(error, ends), marks)
