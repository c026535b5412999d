"""A curve built from bumps, and a penalty on its roughness."""

from collections.abc import Sequence

import pycore
from data import Dataset
from data.waves import true_wave, wave
from lib.curves.splines import bump, centres, fit_spline
from lib.estimators import RIDGE, TRUTH
from lib.exports import data_export
from pycore.sim import (
    Axis,
    Chart,
    Color,
    Draggable,
    Export,
    Handle,
    Line,
    Mark,
    Points,
    Segments,
    Sentence,
    Slider,
    View,
    curve,
    number,
    sim,
)

X, Y = Axis("x", 0, 10), Axis("y", -2.5, 2.5)
HEIGHT, WEIGHT = Axis("Height", -2.5, 3.5), Axis("Weight of each point", -0.3, 1.05)
GRID, POINTS = tuple(X.spread(121)), list(zip(wave(7).column(0), wave(7).y, strict=True))
LAMBDAS = [float(f"{lam:.2g}") for lam in pycore.log_grid(1e5, 1e-4, 28)]
SCRIPT = """\
import numpy as np
from sklearn.preprocessing import SplineTransformer

x, y, lam = np.array({x}), np.array({y}), {lambda_}
knots = np.linspace(0, 10, {knots})[:, None]
B = SplineTransformer(knots=knots).fit_transform(x[:, None])
D = np.diff(np.eye(B.shape[1]), 2, axis=0)  # second differences
heights = np.linalg.lstsq(np.vstack([B, lam**0.5 * D]), np.r_[y, np.zeros(len(D))], rcond=None)[0]
print("Fitted values:", *B @ heights)
"""


@sim(
    "A penalized spline",
    caption=r"Synthetic points about the dashed wave: drag any of them. The fit is the sum of the "
    r"bumps. The penalty is $\lambda$ times the sum of squared second differences of their "
    "heights, added to the RSS.",
    controls=[
        Slider("lambda", "Penalty λ", 1e-4, 1e5, 0.001, log=True, stops=LAMBDAS, play=True),
        Slider("knots", "Knots", 2, 30, 20, whole=True),
        Slider("row", "Point to explain", 1, len(POINTS), 9, whole=True),
        Draggable("points", "Points", POINTS, (X.low, X.high), (Y.low, Y.high)),
    ],
    presets={
        "A straight line": {"lambda": 1e5},
        "Too few knots": {"knots": 2},
        "One stray point": {"lambda": 1, "points": [*POINTS[:-1], (POINTS[-1][0], -2.4)]},
    },
)
def view(lambda_: float, knots: int, row: int, points: Sequence[tuple[float, float]]) -> View:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    spline, truth = fit_spline(xs, ys, knots, lambda_), [true_wave(x) for x in GRID]
    # The table of weights is symmetric, so a row of it is the fit to a target with a single 1.
    weights = fit_spline(xs, [float(i == row - 1) for i in range(len(xs))], knots, lambda_).predict(
        xs
    )
    fitted, heights = spline.predict(GRID), spline.heights
    picture: list[Mark] = [
        curve(true_wave, GRID, "truth", color=TRUTH, dashed=True, weight=1.25),
        Line(GRID, [round(v, 3) for v in fitted], color=RIDGE.color, weight=2.5, label="fit"),
    ]
    for i, (x, y) in enumerate(points):
        color: Color = "accent" if i == row - 1 else "ink"
        picture.append(Handle(x=x, y=y, color=color, label=f"Point {i + 1}", point=("points", i)))
    shape = [(k / 3, bump(k / 3)) for k in range(-6, 7)]
    across = [round(c + t * 10 / (knots - 1), 2) for c in centres(knots) for t, _ in shape]
    up = [round(height * value, 2) for height in heights for _, value in shape]
    bumps = [
        Line(across, up, color="grey", weight=1, guide=True),
        Points(centres(knots), heights, color=RIDGE.color, size=2.5, key="heights"),
    ]
    stems = [
        Segments(xs, [0] * len(xs), xs, weights, color="grey", guide=True),
        Points(xs, weights, size=3, key="weights"),
        Points([xs[row - 1]], [weights[row - 1]], color="accent", size=4.5, guide=True),
    ]
    error, script = (
        pycore.rmse(truth, fitted),
        SCRIPT.format(x=xs, y=ys, lambda_=lambda_, knots=knots),
    )
    return View(
        [
            Chart(X, Y, picture, height=270),
            Chart(X, HEIGHT, bumps, title="The bumps", width="half", height=180),
            Chart(
                X, WEIGHT, stems, title="The coloured point's prediction", width="half", height=180
            ),
            Sentence(
                f"The {knots + 2} bumps use {spline.df:.1f} degrees of freedom besides the "
                f"intercept. The curve is typically {number(error, 2)} from the truth. Point {row} "
                f"has a weight of {weights[row - 1]:.2f} in its own prediction."
            ),
        ],
        exports=[
            data_export(Dataset.of(["x"], zip(xs), ys)),
            Export("scikit-learn", "fit.py", lambda: script),
        ],
        facts={"df": spline.df, "error": error, "weights": weights, "heights": heights}
        | {"x": xs, "y": ys, "fitted": spline.predict(xs)},
    )
