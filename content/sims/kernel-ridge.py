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
    curve,
    number,
    sim,
)

X, Y = Axis("x", 0, 12), Axis("y", -2.5, 2.5)
GRID = [round(x, 2) for x in X.spread(121)]
WIDTHS = (0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 4, 6, 10)
SCRIPT = """\
import numpy as np
from sklearn.kernel_ridge import KernelRidge

x, y = np.array({x})[:, None], np.array({y})
model = KernelRidge(alpha={lambda_}, kernel="rbf", gamma=1 / (2 * {width}**2)).fit(x, y)
print("Fitted values:", *model.predict(x))
"""


@sim(
    "Kernel ridge",
    caption=r"Fourteen synthetic points about the dashed wave. The fit is the sum of the bumps "
    r"below it, one for each row. The band reaches two standard deviations each way, if "
    r"the curve's prior variance is 1 and the noise variance is the penalty $\lambda$.",
    controls=[
        Slider("width", "Width w", 0.15, 10, 1, log=True, stops=WIDTHS, play=True),
        Slider("lambda", "Penalty λ", 0.001, 100, 0.12, log=True),
        NewSample(),
    ],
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
    mean, sd, truth = ([f(x) for x in GRID] for f in (model.predict, model.sd, true_wave))
    low, high = ([round(m + k * s, 3) for m, s in zip(mean, sd, strict=True)] for k in (-2, 2))
    picture = [
        Band(GRID, low, high, color=RIDGE.color, key="band"),
        curve(true_wave, GRID, "truth", color=TRUTH, dashed=True, weight=1.25),
        Line(GRID, [round(m, 3) for m in mean], color=RIDGE.color, weight=2.5, label="fit"),
        Points(xs, ys),
    ]
    shape = [(k / 3, exp(-((k / 3) ** 2) / 2)) for k in range(-10, 11)]
    bumps: list[Mark] = [Points(xs, model.heights, color=RIDGE.color, size=2.5, key="heights")]
    for x, height in zip(xs, model.heights, strict=True):
        across, up = (
            [round(x + t * width, 2) for t, _ in shape],
            [round(height * v, 2) for _, v in shape],
        )
        bumps.insert(0, Line(across, up, color="grey", weight=1, guide=True))
    inside = GRID.index(10) + 1
    error = pycore.rmse(truth[:inside], mean[:inside])
    covered = pycore.mean([a <= t <= b for a, t, b in zip(low, truth, high, strict=True)])
    script = SCRIPT.format(x=xs, y=ys, lambda_=lambda_, width=width)
    return View(
        [
            Chart(X, Y, picture, height=280, labels="key"),
            Chart(X, Axis("The bumps, and their heights", -5, 5), bumps, height=160),
            Sentence(
                f"The fit has {model.df:.1f} degrees of freedom. From 0 to 10 it is typically "
                f"{number(error, 2)} from the truth. The band holds the truth over {covered:.0%} "
                "of the chart."
            ),
        ],
        exports=[data_export(data), Export("scikit-learn", "fit.py", lambda: script)],
        facts={"df": model.df, "error": error, "covered": covered, "model": model}
        | {"x": xs, "y": ys, "fitted": [model.predict(x) for x in xs]},
    )
