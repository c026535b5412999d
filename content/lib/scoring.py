"""Charts of a fit's errors on the surge trips."""

import pycore
from data import Dataset
from lib.panels import cursor
from lib.trips import PENALTY, rmse, rmse_curves
from pycore.sim import Axis, Chart, Color, Line, Points

ERROR = Axis("RMSE (₹)", 10, 40)


def error_chart(
    path: pycore.Path, fit: pycore.Fit, train: Dataset, test: Dataset, alpha: float, color: Color
) -> Chart:
    """Training and held-out error along a path, with `fit` marked at the cursor."""
    curves = rmse_curves(path, test)
    marks = [
        Line(path.alphas, curves["training"], color=color, dashed=True, label="training"),
        Line(path.alphas, curves["held out"], color=color, label="held out"),
        cursor("alpha", alpha),
        Points([alpha] * 2, [rmse(fit, train), rmse(fit, test)], color=color),
    ]
    return Chart(PENALTY, ERROR, marks, labels="key", width="half", height=230)
