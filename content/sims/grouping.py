"""Three near copies: the lasso chooses among them, and the elastic net keeps them together."""

import pycore
from data import Dataset, grouped
from lib.estimators import LASSO, NET, Estimator, say, truth
from lib.exports import OWN_UNITS, data_export, model_exports
from pycore.sim import (
    Axis,
    Bars,
    Chart,
    Export,
    Mark,
    NewSample,
    Points,
    Rects,
    Slider,
    View,
    sim,
    stage,
)

SAMPLES, COPIES = 6, 3
SAMPLE = Axis(
    "Sample", 0.5, SAMPLES + 0.5, ticks={k: str(k) for k in range(1, SAMPLES + 1)}, discrete=True
)
MIXES = (*(k / 20 for k in range(19)), 0.92, 0.94, 0.95, 0.96, 0.97, 0.98, 0.99, 0.995, 0.998)
CORRELATIONS = (0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995)


def six_samples(correlation: float, seed: int) -> list[Dataset]:
    return [grouped(correlation, seed + redraw) for redraw in range(SAMPLES)]


@stage
def refits(share: float, lambda_: float, correlation: float, seed: int) -> list[pycore.Fit]:
    """The same penalty on every sample, so that any change in the fit is due to the sample."""
    l1_ratio, fits = pycore.from_lambda_mix(share), []
    for sample in six_samples(correlation, seed):
        alpha = pycore.from_lambda(lambda_, sample.n, l1_ratio)
        fits.append(pycore.fit(sample.X, sample.y, alpha, l1_ratio))
    return fits


def kept_whole(fits: list[pycore.Fit]) -> int:
    """In how many of the fits no copy is dropped."""
    return sum(0 not in fit.coef[:COPIES] for fit in fits)


def copies_panel(method: Estimator, fits: list[pycore.Fit]) -> Chart:
    """For each sample, a bar for each copy's coefficient, or a hollow dot if it is zero."""
    width = 0.25
    marks: list[Mark] = []
    dropped_at = []
    for copy, opacity in enumerate((1, 0.7, 0.45)):
        lefts = [sample + 0.62 + copy * width for sample in range(SAMPLES)]
        rights = [left + width for left in lefts]
        heights = [fit.coef[copy] for fit in fits]
        name = f"copy {copy + 1}"
        marks.append(
            Rects(
                lefts,
                [0] * SAMPLES,
                rights,
                heights,
                color=method.color,
                solid=True,
                opacity=opacity,
                label=name,
                key=name,
            )
        )
        for left, height in zip(lefts, heights, strict=True):
            if height == 0:
                dropped_at.append(left + width / 2)
    floor = [0] * len(dropped_at)
    marks.append(
        Points(sorted(dropped_at), floor, color=method.color, size=3, hollow=True, guide=True)
    )
    up = Axis("Coefficient", 0, 3.5)
    return Chart(SAMPLE, up, marks, title=method.label, width="half", height=210)


def all_samples_export(samples: list[Dataset]) -> Export:
    rows = [row for sample in samples for row in sample.X]
    targets = [y for sample in samples for y in sample.y]
    numbers = [number for number, sample in enumerate(samples, 1) for _ in sample.y]
    return data_export(
        Dataset.of(samples[0].names, rows, targets), "All six samples", sample=numbers
    )


@sim(
    "Keeping a group together",
    caption=r"Six synthetic samples of 50 rows, standardized; the lower bars show the first. Each "
    r"copy's true coefficient is 1. The penalty has strength $\lambda m$ on $\sum |b_j|$, and "
    r"$\lambda (1 - m)$ on $\sum b_j^2$.",
    controls=[
        Slider("mix", "Lasso’s share m", 0, 1, 0.9, stops=MIXES),
        Slider("lambda", "Penalty λ", 1, 1000, 42.2, log=True),
        Slider("correlation", "Correlation", 0, 0.999, 0.998, stops=CORRELATIONS),
        NewSample(),
    ],
    presets={"No group": {"correlation": 0}},
)
def view(mix: float, lambda_: float, correlation: float, seed: int) -> View:
    samples = six_samples(correlation, seed)
    lassos = refits(1, lambda_, correlation, seed)
    nets = refits(mix, lambda_, correlation, seed)

    first, lasso, net = samples[0], lassos[0], nets[0]
    bars = [LASSO.series(lasso.coef), NET.series(net.coef)]
    axis = Axis("Coefficient", -2.6, 3.6)
    return View(
        [
            copies_panel(LASSO, lassos),
            copies_panel(NET, nets),
            Bars(first.names, bars, axis, reference=truth(first.true_coef), width="two-thirds"),
            say(
                f"The lasso keeps all three copies in {kept_whole(lassos)} of the {SAMPLES} "
                f"samples. At m = {mix:g} the elastic net does so in {kept_whole(nets)}.\n"
                f"In the first sample the copies add up to {sum(lasso.coef[:COPIES]):.2f} for "
                f"the lasso, and {sum(net.coef[:COPIES]):.2f} for the elastic net.",
                "third",
            ),
        ],
        shortcuts={"Pure lasso": {"mix": 1}, "Pure ridge": {"mix": 0}},
        exports=[*model_exports(net, first, OWN_UNITS), all_samples_export(samples)],
        facts={
            "net": [fit.coef for fit in nets],
            "lasso": [fit.coef for fit in lassos],
            "whole": [kept_whole(lassos), kept_whole(nets)],
            "alpha": net.alpha,
            "l1_ratio": net.l1_ratio,
        },
    )
