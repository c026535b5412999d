"""A curve built from bumps, and a penalty on its roughness."""

from collections.abc import Sequence

import pycore
from data import Dataset
from data.waves import true_wave, wave
from lib.curves.splines import Spline, bump, centres, fit_spline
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
    number,
    sim,
)

X = Axis("x", 0, 10)
Y = Axis("y", -2.5, 2.5)
GRID = tuple(round(x, 2) for x in X.spread(101))
POINTS = list(zip(wave(7).column(0), wave(7).y, strict=True))
LAMBDAS = [float(f"{lam:.2g}") for lam in pycore.log_grid(1e5, 1e-4, 28)]
CONTROLS = (
    Slider("lambda", "Penalty λ", 1e-4, 1e5, 0.001, log=True, stops=LAMBDAS, play=True),
    Slider("knots", "Knots", 2, 30, 20, whole=True),
    Slider("row", "Point to explain", 1, len(POINTS), 9, whole=True),
    Draggable("points", "Points", POINTS, (X.low, X.high), (Y.low, Y.high)),
)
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


def hat_row(xs: Sequence[float], chosen: int, knots: int, lambda_: float) -> list[float]:
    """The weight of each point in the chosen point's prediction."""
    # The hat matrix is symmetric, so a row of it is the fit to a target with a single 1.
    spike = [0.0] * len(xs)
    spike[chosen] = 1.0
    return fit_spline(xs, spike, knots, lambda_).predict(xs)


def distance_from_truth(spline: Spline) -> float:
    return pycore.rmse([true_wave(x) for x in GRID], spline.predict(GRID))


def fit_panel(spline: Spline, points: Sequence[tuple[float, float]], chosen: int) -> Chart:
    fitted = [round(value, 3) for value in spline.predict(GRID)]
    truth = [round(true_wave(x), 3) for x in GRID]
    marks: list[Mark] = [
        Line(GRID, truth, label="truth", color=TRUTH, dashed=True, weight=1.25),
        Line(GRID, fitted, color=RIDGE.color, weight=2.5, label="fit"),
    ]
    for i, (x, y) in enumerate(points):
        color: Color = "accent" if i == chosen else "ink"
        marks.append(Handle(x=x, y=y, color=color, label=f"Point {i + 1}", point=("points", i)))
    return Chart(X, Y, marks, height=270)


def bumps_panel(spline: Spline) -> Chart:
    places = centres(spline.knots)
    spacing = X.high / (spline.knots - 1)
    offsets = [third / 3 for third in range(-6, 7)]  # a bump reaches two spacings each way
    across, up = [], []
    for centre, height in zip(places, spline.heights, strict=True):
        across += [round(centre + offset * spacing, 2) for offset in offsets]
        up += [round(height * bump(offset), 2) for offset in offsets]
    marks = [
        Line(across, up, color="grey", weight=1, guide=True),
        Points(places, spline.heights, color=RIDGE.color, size=2.5, key="heights"),
    ]
    return Chart(X, Axis("Height", -2.5, 3.5), marks, title="The bumps", width="half", height=180)


def weights_panel(xs: Sequence[float], weights: Sequence[float], chosen: int) -> Chart:
    marks = [
        Segments(xs, [0] * len(xs), xs, weights, color="grey", guide=True),
        Points(xs, weights, size=3, key="weights"),
        Points([xs[chosen]], [weights[chosen]], color="accent", size=4.5, guide=True),
    ]
    axis = Axis("Weight of each point", -0.3, 1.05)
    return Chart(X, axis, marks, title="The coloured point's prediction", width="half", height=180)


@sim(
    "A penalized spline",
    caption=r"Synthetic points about the dashed wave: drag any of them. The fit is the sum of the "
    r"bumps. The penalty is $\lambda$ times the sum of squared second differences of their "
    "heights, added to the RSS.",
    controls=CONTROLS,
    presets={
        "A straight line": {"lambda": 1e5},
        "Too few knots": {"knots": 2},
        "One stray point": {"lambda": 1, "points": [*POINTS[:-1], (POINTS[-1][0], -2.4)]},
    },
)
def view(lambda_: float, knots: int, row: int, points: Sequence[tuple[float, float]]) -> View:
    xs = [x for x, _ in points]
    ys = [y for _, y in points]
    chosen = row - 1
    spline = fit_spline(xs, ys, knots, lambda_)
    weights = hat_row(xs, chosen, knots, lambda_)
    error = distance_from_truth(spline)

    script = SCRIPT.format(x=xs, y=ys, lambda_=lambda_, knots=knots)
    return View(
        [
            fit_panel(spline, points, chosen),
            bumps_panel(spline),
            weights_panel(xs, weights, chosen),
            Sentence(
                f"The {knots + 2} bumps use {spline.df:.1f} degrees of freedom besides the "
                f"intercept. The curve is typically {number(error, 2)} from the truth. Point {row} "
                f"has a weight of {weights[chosen]:.2f} in its own prediction."
            ),
        ],
        exports=[
            data_export(Dataset.of(["x"], [[x] for x in xs], ys)),
            Export("scikit-learn", "fit.py", lambda: script),
        ],
        facts={
            "df": spline.df,
            "error": error,
            "weights": weights,
            "heights": spline.heights,
            "x": xs,
            "y": ys,
            "fitted": spline.predict(xs),
        },
    )
