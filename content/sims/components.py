"""How much of each principal direction ridge, PCR and PLS keep."""

from collections.abc import Sequence
from typing import Literal

import pycore
from data import Dataset
from lib.directions.component_fits import COLORS, ROWS, Pair, cloud, fresh_rmse, principal_axes
from lib.directions.scripts import three_scripts
from lib.estimators import OLS, RIDGE, TRUTH
from lib.exports import data_export
from pycore.linalg import Matrix, dot
from pycore.sim import (
    Axis,
    Bars,
    Chart,
    Draggable,
    Handle,
    Line,
    Mark,
    Menu,
    NewSample,
    Points,
    Segments,
    Sentence,
    Series,
    Slider,
    View,
    sim,
)

LAMBDA = Slider("lambda", "Ridge's penalty λ", 0.1, 10_000, 3, log=True, play=True)
ALPHAS = [lam / ROWS for lam in LAMBDA.axis.spread(21)]
X1, X2 = Axis("Feature x₁", -4, 4), Axis("Feature x₂", -4, 4)
B1, B2 = Axis("Coefficient b₁", -3, 3), Axis("Coefficient b₂", -3, 3)
Shape = Literal["circle", "triangle", "diamond", "square"]
SHAPES: tuple[Shape, ...] = ("circle", "triangle", "diamond", "square")
TIP = Draggable("tip", "The cloud's tip", [(2.8, 2.0)], (-4, 4), (-4, 4))
TRUE = Draggable("truth", "The true coefficients", [(0.6, 2.4)], (-3, 3), (-3, 3))


def four_fits(data: Dataset, lambda_: float, kept: int) -> dict[str, pycore.Fit]:
    # Standardizing would turn the axes of any two features onto the diagonals.
    return {
        RIDGE.label: pycore.fit(data.X, data.y, lambda_ / ROWS, l1_ratio=0, standardize=False),
        "PCR": pycore.pcr(data.X, data.y, kept, standardize=False),
        "PLS": pycore.pls(data.X, data.y, kept, standardize=False),
        OLS.label: pycore.pcr(data.X, data.y, 2, standardize=False),
    }


def shares_kept(fits: dict[str, pycore.Fit], axes: Matrix) -> dict[str, list[float]]:
    # The axes are at right angles, so a dot product is the slope along one of them.
    plain = fits[OLS.label].coef
    return {
        name: [round(dot(fit.coef, axis) / dot(plain, axis), 12) for axis in axes]
        for name, fit in fits.items()
        if name != OLS.label
    }


def cloud_chart(data: Dataset, tip: Pair) -> Chart:
    rows = Points(data.column(0), data.column(1), color="grey", size=2.5)
    grip = Handle(x=tip[0], y=tip[1], label=TIP.label, point=("tip", 0))
    marks = [rows, *principal_axes(data).values(), grip]
    return Chart(X1, X2, marks, square=True, height=310, width="half")


def coefficient_chart(
    data: Dataset, fits: dict[str, pycore.Fit], axes: Matrix, truth: Pair
) -> Chart:
    path = pycore.fit_path(data.X, data.y, l1_ratio=0, alphas=ALPHAS, standardize=False)
    across, up = (3 * weight for weight in axes[0])
    true1, true2 = truth
    marks: list[Mark] = [
        Line([-across, across], [-up, up], color="grey", weight=1, opacity=0.6, guide=True),
        Line(*zip(*path.coefs, strict=True), color=RIDGE.color, weight=1, guide=True),
        Segments([0], [0], [true1], [true2], color=TRUTH, dashed=True, weight=1, label="Truth"),
        Handle(x=true1, y=true2, color=TRUTH, label=TRUE.label, point=("truth", 0)),
    ]
    for (name, fit), shape in zip(fits.items(), SHAPES, strict=True):
        b1, b2 = fit.coef
        marks.append(Points([b1], [b2], color=COLORS[name], size=5, shape=shape, label=name))
    return Chart(B1, B2, marks, square=True, height=310, width="half", labels="key")


@sim(
    "Three ways to treat a direction",
    caption=rf"Synthetic data: {ROWS} rows, with noise of standard deviation 1. Drag the cloud by "
    r"its tip, and the purple truth. The grey line repeats the cloud's long axis. A share is a "
    r"method's coefficient along a principal axis, over that of least squares. The features are "
    r"not standardized, and the penalty is $\lambda$ in $\RSS + \lambda \sum b_j^2$.",
    controls=[
        LAMBDA,
        Menu("kept", "Components for PCR and PLS", {"1": "One", "2": "Two"}),
        TIP,
        TRUE,
        NewSample(),
    ],
    presets={
        "Signal along the cloud": {"truth": [(2.1, 1.5)]},
        "Signal across the cloud": {"truth": [(-1.5, 2.1)]},
        "A round cloud": {"tip": [(0.8, 0.0)]},
    },
    precompute=["kept"],
)
def view(lambda_: float, kept: str, tip: Sequence[Pair], truth: Sequence[Pair], seed: int) -> View:
    spread = (tip[0][0] / 2, tip[0][1] / 2)  # the tip is two standard deviations out
    true_coef = (truth[0][0], truth[0][1])
    data = cloud(spread, true_coef, seed)
    axes = pycore.pcr(data.X, data.y, 2, standardize=False).directions
    fits = four_fits(data, lambda_, int(kept))
    shares = shares_kept(fits, axes)
    errors = {
        name: fresh_rmse(fit.coef, fit.intercept, spread, true_coef) for name, fit in fits.items()
    }

    series = [Series(name, values, COLORS[name]) for name, values in shares.items()]
    bars = Bars(["First axis", "Second axis"], series, Axis("Share kept", 0, 2), width="half")
    scores = ", ".join(f"{name} {error:.2f}" for name, error in errors.items())
    sentence = Sentence(
        f"RMSE on fresh rows, where 1 is the least possible: {scores}.", COLORS, width="half"
    )
    coefs = {name: fit.coef for name, fit in fits.items()}
    return View(
        [cloud_chart(data, tip[0]), coefficient_chart(data, fits, axes, true_coef), bars, sentence],
        exports=[data_export(data), *three_scripts(fits, data)],
        facts={"shares": shares, "errors": errors, "data": data, "axes": axes, "coefs": coefs},
    )
