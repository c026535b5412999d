"""Ridge in terms of rows: one bump for each, and the Gaussian process with the same mean."""

from math import exp

import pycore
from data.waves import true_wave, wave
from lib.curves.kernels import KernelRidge
from lib.estimators import RIDGE, TRUTH
from lib.exports import data_export
from pycore.sim import (
    Axis,
    Band,
    Chart,
    Export,
    Line,
    Mark,
    NewSample,
    Points,
    Sentence,
    Slider,
    View,
    number,
    sim,
)

X = Axis("x", 0, 12)
GRID = [round(x, 2) for x in X.spread(121)]
WIDTHS = (0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 4, 6, 10)
CONTROLS = (
    Slider("width", "Width w", 0.15, 10, 1, log=True, stops=WIDTHS, play=True),
    Slider("lambda", "Penalty λ", 0.001, 100, 0.12, log=True),
    NewSample(),
)
SCRIPT = """\
import numpy as np
from sklearn.kernel_ridge import KernelRidge

x, y = np.array({x})[:, None], np.array({y})
model = KernelRidge(alpha={lambda_}, kernel="rbf", gamma=1 / (2 * {width}**2)).fit(x, y)
print("Fitted values:", *model.predict(x))
"""


def distance_from_truth(model: KernelRidge) -> float:
    """From 0 to 10 only: past the data, the error says nothing about the width."""
    inside = [x for x in GRID if x <= 10]
    return pycore.rmse([true_wave(x) for x in inside], [model.predict(x) for x in inside])


def band(model: KernelRidge) -> tuple[list[float], list[float]]:
    """Two posterior standard deviations below and above the fit, along the grid."""
    low, high = [], []
    for x in GRID:
        mean, sd = model.predict(x), model.sd(x)
        low.append(mean - 2 * sd)
        high.append(mean + 2 * sd)
    return low, high


def share_covered(low: list[float], high: list[float]) -> float:
    edges = zip(GRID, low, high, strict=True)
    return pycore.mean([bottom <= true_wave(x) <= top for x, bottom, top in edges])


def fit_panel(model: KernelRidge, ys: list[float], low: list[float], high: list[float]) -> Chart:
    # Rounded to a fraction of a pixel, since the page downloads every stop of the slider.
    fitted = [round(model.predict(x), 3) for x in GRID]
    truth = [round(true_wave(x), 3) for x in GRID]
    bottom, top = [round(y, 2) for y in low], [round(y, 2) for y in high]
    marks = [
        Band(GRID, bottom, top, color=RIDGE.color, key="band"),
        Line(GRID, truth, label="truth", color=TRUTH, dashed=True, weight=1.25),
        Line(GRID, fitted, color=RIDGE.color, weight=2.5, label="fit"),
        Points(model.xs, ys),
    ]
    return Chart(X, Axis("y", -2.5, 2.5), marks, height=280, labels="key")


def bumps_panel(model: KernelRidge) -> Chart:
    offsets = [-3.3, -2.4, -1.8, -1.3, -0.7, -0.35, 0, 0.35, 0.7, 1.3, 1.8, 2.4, 3.3]  # in widths
    marks: list[Mark] = []
    for x, height in zip(model.xs, model.heights, strict=True):
        across = [round(x + offset * model.width, 2) for offset in offsets]
        up = [round(height * exp(-(offset**2) / 2), 2) for offset in offsets]
        marks.append(Line(across, up, color="grey", weight=1, guide=True))
    marks.append(Points(model.xs, model.heights, color=RIDGE.color, size=2.5, key="heights"))
    return Chart(X, Axis("The bumps, and their heights", -5, 5), marks, height=160)


@sim(
    "Kernel ridge",
    caption=r"Fourteen synthetic points about the dashed wave. The fit is the sum of the bumps "
    r"below it, one for each row. The band reaches two standard deviations each way, if "
    r"the curve's prior variance is 1 and the noise variance is the penalty $\lambda$.",
    controls=CONTROLS,
    presets={
        "Too narrow": {"width": 0.15},
        "Too wide": {"width": 10},
        "Almost no penalty": {"lambda": 0.001},
    },
)
def view(width: float, lambda_: float, seed: int) -> View:
    data = wave(seed, 14, gap=2.5)
    xs, ys = data.column(0), list(data.y)
    model = KernelRidge(xs, ys, width, lambda_)
    error = distance_from_truth(model)
    low, high = band(model)
    covered = share_covered(low, high)

    script = SCRIPT.format(x=xs, y=ys, lambda_=lambda_, width=width)
    return View(
        [
            fit_panel(model, ys, low, high),
            bumps_panel(model),
            Sentence(
                f"The fit has {model.df:.1f} degrees of freedom. From 0 to 10 it is typically "
                f"{number(error, 2)} from the truth. The band holds the truth over {covered:.0%} "
                "of the chart."
            ),
        ],
        exports=[data_export(data), Export("scikit-learn", "fit.py", lambda: script)],
        facts={
            "df": model.df,
            "error": error,
            "covered": covered,
            "model": model,
            "x": xs,
            "y": ys,
            "fitted": [model.predict(x) for x in xs],
        },
    )
