"""All that changes along a path, on one axis of penalties."""

from math import hypot

import pycore
from lib.estimators import ESTIMATORS, Estimator, estimator_menu, say
from lib.exports import model_exports
from lib.panels import all_zero
from lib.trip_errors import error_chart
from lib.trips import ALPHAS, alpha_slider, even_mix, split
from pycore.sim import Along, Axis, Band, Chart, Color, View, number, sim, stage

TRAIN, TEST = split()
ALPHA = alpha_slider(2)
SIZE, OBJECTIVE = Axis("Size of the coefficients (₹)", 0, 90), Axis("Objective (₹²)", 0, 560)
ALIVE = Axis("Features alive", -0.4, 9.4, ticks={k: str(k) for k in (0, 3, 6, 9)})


def measure(fit: pycore.Fit) -> dict[str, float]:
    # The penalty acts on the standardized coefficients, so those are the ones to measure.
    return {
        "l1": sum(map(abs, fit.coef_std)),
        "l2": hypot(*fit.coef_std),
        "alive": len(fit.active),
        "loss": fit.loss,
        "objective": fit.objective,
    }


@stage
def trace(method: Estimator) -> tuple[pycore.Path, dict[str, list[float]]]:
    """The path, and each measure all along it."""
    path = pycore.fit_path(TRAIN.X, TRAIN.y, l1_ratio=even_mix(method, TRAIN), alphas=ALPHAS)
    measured = [measure(fit) for fit in path.fits]
    return path, {name: [one[name] for one in measured] for name in measured[0]}


def size_chart(along: Along, curves: dict[str, list[float]], now: dict[str, float]) -> Chart:
    absolute = along.line(curves["l1"], "ℓ₁ norm")
    squared = along.line(curves["l2"], "ℓ₂ norm", dashed=True)
    return along.chart(
        SIZE, absolute, squared, now=[now["l1"], now["l2"]], labels="key", height=230
    )


def count_chart(along: Along, counts: list[float], now: float) -> Chart:
    steps = along.line(counts, "non-zero coefficients", steps=True)
    return along.chart(ALIVE, steps, now=[now], labels="key", height=230)


def objective_chart(
    along: Along, curves: dict[str, list[float]], fit: pycore.Fit, color: Color
) -> Chart:
    """The penalty stacked on the loss, so that the top edge is the objective."""
    marks = [
        Band(ALPHAS, [0] * len(ALPHAS), curves["loss"], color="grey", label="loss"),
        Band(ALPHAS, curves["loss"], curves["objective"], color=color, label="penalty"),
        along.line(curves["loss"], color="grey", weight=1.25, key="loss"),
        along.line(curves["objective"], key="objective"),
    ]
    return along.chart(OBJECTIVE, *marks, now=[fit.loss, fit.objective], labels="key", height=230)


@sim(
    "Everything moves",
    caption=r"The synthetic surge trips. All four charts share one axis, and dragging in any of "
    r"them moves $\alpha$. The loss is $\RSS / 2n$, and the elastic net is an even mix.",
    controls=[ALPHA, estimator_menu()],
    presets={"Nothing left to charge": {"alpha": 100}},
    precompute=["estimator"],
)
def view(alpha: float, estimator: str) -> View:
    method = ESTIMATORS[estimator]
    path, curves = trace(method)
    fit = path.at(alpha)
    now = measure(fit)
    charge = fit.objective - fit.loss

    along = Along(ALPHA, alpha, ALPHAS, method.color, width="half")
    sentence = say(
        f"At α = {number(alpha)} {method.phrase} keeps {len(fit.active)} of the "
        f"{TRAIN.p} features, with norms of {now['l1']:.1f} and {now['l2']:.1f}. It pays "
        f"{fit.loss:.1f} in loss and {charge:.1f} in penalty, {fit.objective:.1f} in all."
    )
    return View(
        [
            error_chart(along, path, fit, TRAIN, TEST),
            size_chart(along, curves, now),
            count_chart(along, curves["alive"], now["alive"]),
            objective_chart(along, curves, fit, method.color),
            sentence,
        ],
        landmarks={"alpha": all_zero(path)},
        shortcuts={"Almost no penalty": {"alpha": 0.001}},
        exports=model_exports(fit, TRAIN, held_out=TEST),
        facts=now | {"charge": charge, "along": curves},
    )
