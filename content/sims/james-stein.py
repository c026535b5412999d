"""Unrelated measurements, all pulled towards zero by one factor. The data are synthetic."""

from math import dist

import pycore
from lib.estimators import OLS, RIDGE, TRUTH
from lib.panels import level
from lib.stein.many_means import expected_errors, share_kept, true_means
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Export,
    Line,
    NewSample,
    Points,
    Segments,
    Sentence,
    Slider,
    Toggle,
    View,
    csv_text,
    sim,
    stage,
)

MEANS, FAR_OUT = Slider("means", "Number of means p", 1, 40, 12, whole=True, play=True), 4.0
TOTAL = Axis("Expected error, per mean", 0, 1.2)


def truths(count: int, spread: float, outlier: bool) -> list[float]:
    return true_means(count - outlier, spread)[: count - outlier] + [FAR_OUT] * outlier


@stage
def averages(spread: float, outlier: bool) -> list[float]:
    return [pycore.mean(expected_errors(truths(int(p), spread, outlier))) for p in MEANS.grid()]


@sim(
    "The James–Stein rule",
    caption="Synthetic measurements, each its true mean plus independent Gaussian noise with a "
    "standard deviation of 1. Errors are squared. The expected ones are exact averages over "
    "endless samples. No penalty is set: the rule finds its own.",
    controls=[
        MEANS,
        Slider("spread", "Spread of the true means", 0, 5, 1, step=0.25),
        Toggle("outlier", "Put one mean far out", False),
        NewSample(),
    ],
    presets={
        "Only two": {"means": 2},
        "Far apart": {"spread": 5},
        "One is harmed": {"means": 30, "spread": 0.75, "outlier": True},
    },
    precompute=["outlier"],
)
def view(means: int, spread: float, outlier: bool, seed: int) -> View:
    truth, random = truths(means, spread, outlier), pycore.Random(seed, "means")
    measured = [random.normal(mean) for mean in truth]
    kept, expected = share_kept(measured), expected_errors(truth)
    shrunk, harmed = [kept * y for y in measured], [error > 1 for error in expected]
    errors = [dist(guesses, truth) ** 2 for guesses in (measured, shrunk)]
    reach = max(2.5, 2.5 * spread, (FAR_OUT + 0.5) * outlier)
    across, along = Axis("True mean", -reach, reach), Along(MEANS, means, color=RIDGE.color)
    pulled = [
        Line(across.ends, across.ends, color=TRUTH, dashed=True, weight=1.25, label="truth"),
        Segments(truth, measured, truth, shrunk, color="grey", weight=1, guide=True),
        Points(truth, measured, color=OLS.color, shape="square", size=2.75, label="measured"),
        Points(truth, shrunk, color=RIDGE.color, size=4, label="James–Stein"),
    ]
    plain = level("measured", 1, OLS.color)
    total = along.line(averages(spread, outlier), "James–Stein")
    each = Points(truth, expected, color=RIDGE.color, key="James–Stein")
    rows = zip(truth, measured, shrunk, expected, strict=True)
    table = csv_text(["true mean", "measured", "James-Stein", "expected error"], rows)
    estimate = Axis("Estimate", -reach - 2, reach + 2 + outlier)
    worst = max(expected_errors(truths(int(MEANS.high), spread, outlier)))
    return View(
        [
            Chart(across, estimate, pulled, labels="key", width="half", height=300),
            along.chart(
                TOTAL,
                plain,
                total,
                now=[pycore.mean(expected)],
                title="On average",
                labels="key",
                width="half",
                height=300,
            ),
            Chart(
                across,
                Axis("Expected error", 0, max(2, 1.15 * worst)),
                [level("", 1, OLS.color), each],
                title="Each mean",
                width="half",
                height=170,
            ),
            Sentence(
                f"James–Stein multiplies each measurement by {kept:.2f}. In this sample that takes "
                f"the total error from {errors[0]:.1f} to {errors[1]:.1f}, and on average from "
                f"{means} to {sum(expected):.1f}. It raises the expected error of {sum(harmed)} "
                f"of the {means}.",
                {"James–Stein": RIDGE.color},
                width="half",
            ),
        ],
        exports=[Export("Data", "data.csv", lambda: table)],
        facts={"truth": truth, "measured": measured, "shrunk": shrunk, "kept": kept}
        | {"errors": errors, "expected": expected},
    )
