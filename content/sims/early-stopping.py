"""Gradient descent on least squares, stopped early, beside ridge. The data are synthetic."""

from collections.abc import Callable

import pycore
from data import Dataset
from data.theory import valley
from lib.estimators import OLS, RIDGE, TRUTH
from lib.exports import model_exports
from lib.plane import ellipse
from pycore.linalg import transpose
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Line,
    NewSample,
    Points,
    Sentence,
    Slider,
    View,
    count,
    curve,
    number,
    sim,
    stage,
)

STEPS = Slider("steps", "Steps t", 1, 1000, 20, log=True, whole=True, play=True)
COUNTS, ALPHAS = [int(t) for t in STEPS.grid()], pycore.log_grid(300, 0.001, 45)
ROUTE = sorted({*range(30), *COUNTS})  # every early step, since long ones zigzag
EVIDENCE, KEPT = Axis("Eigenvalue", 0.01, 2, log=True), Axis("Share kept", 0, 1.2)
ERROR, DESCENT = Axis("Expected error", 0, 6), "Gradient descent"


@stage
def ridge_path(seed: int) -> tuple[Dataset, pycore.Path]:
    data = valley(seed)
    return data, pycore.fit_path(data.X, data.y, l1_ratio=0, alphas=ALPHAS)


@sim(
    "Stopping early",
    caption=r"Twenty synthetic rows and two correlated, standardized features. Ridge is at "
    r"$\alpha = 1/(\eta t)$, on the mean-loss scale. The error is the squared distance from the "
    r"true coefficients, averaged exactly over the noise.",
    controls=[
        STEPS,
        Slider("rate", "Step size η", 0.01, 1.2, 0.1, step=0.01),
        NewSample(default=9),
    ],
    presets={"Run to the end": {"steps": 1000}, "Too long a step": {"rate": 1.2, "steps": 5}},
)
def view(steps: int, rate: float, seed: int) -> View:
    data, path = ridge_path(seed)
    r = pycore.correlation(data.column(0), data.column(1))
    (a, b), truth, fit = path.at(0).coef_std, data.true_coef_std, path.at(1 / (rate * steps))
    eigenvalues = 1 + r, 1 - r  # for the sum of the coefficients, and for their difference

    def descent(eigenvalue: float, t: int) -> float:
        return 1 - (1 - rate * eigenvalue) ** t

    def ridge(eigenvalue: float, t: int) -> float:
        return eigenvalue / (eigenvalue + 1 / (rate * t))

    def after(t: int) -> list[float]:
        total, gap = descent(1 + r, t) * (a + b), descent(1 - r, t) * (a - b)
        return [(total + gap) / 2, (total - gap) / 2]

    def error(kept: Callable[[float, int], float], t: int) -> float:
        signals = (truth[0] + truth[1]) ** 2 / 2, (truth[0] - truth[1]) ** 2 / 2
        return sum(
            (1 - kept(e, t)) ** 2 * signal + kept(e, t) ** 2 * data.noise_sd**2 / (data.n * e)
            for e, signal in zip(eigenvalues, signals, strict=True)
        )

    diverges = rate * (1 + r) > 2
    here, route = after(steps), [after(t) for t in (range(6) if diverges else ROUTE)]
    spans = [
        (min(0, end, true), max(0, end, true)) for end, true in zip((a, b), truth, strict=True)
    ]
    reach = max(high - low for low, high in spans) / 2 + 0.4
    x, y = (
        Axis(f"b{'₁₂'[j]}", sum(spans[j]) / 2 - reach, sum(spans[j]) / 2 + reach) for j in (0, 1)
    )
    plane = [
        *(
            Line(*ellipse((a, b), r, k), color="grey", weight=0.6, guide=True)
            for k in (0.1, 0.8, 3)
        ),
        Line(*transpose(path.coefs_std), color=RIDGE.color, dashed=True, label=RIDGE.label),
        Line(*transpose(route), color="red", label=DESCENT),
        Points([a], [b], shape="square", size=4.5, names=[OLS.label], named=True),
        Points(
            truth[:1],
            truth[1:],
            color=TRUTH,
            shape="diamond",
            size=4.5,
            names=["Truth"],
            named=True,
        ),
        Points(fit.coef_std[:1], fit.coef_std[1:], color=RIDGE.color, size=5, key=RIDGE.label),
        Points(here[:1], here[1:], color="red", size=5, key=DESCENT),
    ]
    shares, along = [descent(e, steps) for e in eigenvalues], Along(STEPS, steps, color="red")
    errors = [[error(kept, t) for t in COUNTS] for kept in (descent, ridge)]
    spread = EVIDENCE.spread(40)
    filters = [
        curve(lambda e: ridge(e, steps), spread, color=RIDGE.color, dashed=True, key=RIDGE.label),
        curve(lambda e: descent(e, steps), spread, color="red", key=DESCENT),
        Points(eigenvalues, shares, color="red", names=["sum", "difference"], named=True),
    ]
    curves = (
        along.line(errors[1], color=RIDGE.color, dashed=True, key=RIDGE.label),
        along.line(errors[0], key=DESCENT),
    )
    words = (
        f"After {count(steps, 'step')} gradient descent has {shares[0]:.0%} of the least-squares "
        f"sum, and {shares[1]:.0%} of the difference. Ridge at α = {number(fit.alpha)} keeps "
        f"{ridge(1 + r, steps):.0%} and {ridge(1 - r, steps):.0%}."
    )
    if diverges:
        words = f"Any step size above {2 / (1 + r):.2f} overshoots by more each time, and diverges."
    return View(
        [
            Chart(x, y, plane, square=True, labels="key", width="half", height=320),
            Chart(EVIDENCE, KEPT, filters, title="By direction", width="half", height=320),
            along.chart(ERROR, *curves, now=[error(descent, steps)], width="half", height=170),
            Sentence(words, {DESCENT: "red", RIDGE.label: RIDGE.color}, width="half"),
        ],
        exports=model_exports(fit, data),
        facts={"descent": here, "ridge": fit.coef_std, "ols": [a, b], "shares": shares, "r": r}
        | {"error": error(descent, steps), "errors": errors, "diverges": diverges, "data": data},
    )
