"""How much of each principal direction ridge, PCR and PLS keep."""

from collections.abc import Sequence
from typing import Literal

import pycore
from lib.directions.component_fits import COLORS, ROWS, Pair, cloud, fresh_rmse, principal_axes
from lib.estimators import OLS, RIDGE, TRUTH
from lib.exports import OWN_UNITS, model_exports
from pycore.linalg import dot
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
    (x, y), (a, b) = tip[0], truth[0]
    data = cloud((x / 2, y / 2), (a, b), seed)
    path = pycore.fit_path(data.X, data.y, l1_ratio=0, alphas=ALPHAS, standardize=False)
    pcr, pls = (f(data.X, data.y, int(kept), standardize=False) for f in (pycore.pcr, pycore.pls))
    plain, ridge = pycore.pcr(data.X, data.y, 2, standardize=False), path.at(lambda_ / ROWS)
    fits: dict[str, pycore.Fit | pycore.Components] = {RIDGE.label: ridge, "PCR": pcr, "PLS": pls}
    shares = {
        name: [round(dot(fit.coef, v) / dot(plain.coef, v), 12) for v in plain.directions]
        for name, fit in fits.items()
    }
    fits[OLS.label] = plain
    errors = {k: fresh_rmse(f.coef, f.intercept, (x / 2, y / 2), (a, b)) for k, f in fits.items()}
    rows = [Points(data.column(0), data.column(1), color="grey", size=2.5)]
    grip = Handle(x=x, y=y, label=TIP.label, point=("tip", 0))
    v1, v2 = (3 * weight for weight in plain.directions[0])
    plane: list[Mark] = [
        Line([-v1, v1], [-v2, v2], color="grey", weight=1, opacity=0.6, guide=True),
        Line(*zip(*path.coefs, strict=True), color=RIDGE.color, weight=1, guide=True),
        Segments([0], [0], [a], [b], color=TRUTH, dashed=True, weight=1, label="Truth"),
        Handle(x=a, y=b, color=TRUTH, label=TRUE.label, point=("truth", 0)),
    ]
    for (name, fit), shape in zip(fits.items(), SHAPES, strict=True):
        b1, b2 = fit.coef
        plane.append(Points([b1], [b2], color=COLORS[name], size=5, shape=shape, label=name))
    series = [Series(name, values, COLORS[name]) for name, values in shares.items()]
    scores = ", ".join(f"{name} {error:.2f}" for name, error in errors.items())
    return View(
        [
            Chart(
                X1,
                X2,
                [*rows, *principal_axes(data).values(), grip],
                square=True,
                height=310,
                width="half",
            ),
            Chart(B1, B2, plane, square=True, height=310, width="half", labels="key"),
            Bars(["First axis", "Second axis"], series, Axis("Share kept", 0, 2), width="half"),
            Sentence(
                f"RMSE on fresh rows, where 1 is the least possible: {scores}.",
                COLORS,
                width="half",
            ),
        ],
        exports=model_exports(ridge, data, OWN_UNITS, standardize=False),
        facts={"shares": shares, "errors": errors, "data": data, "axes": plain.directions}
        | {"coefs": {name: fit.coef for name, fit in fits.items()}},
    )
