"""Unrelated measurements, all shrunk towards zero by one factor. The data are synthetic."""

from dataclasses import dataclass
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
    Mark,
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

MEANS = Slider("means", "Number of means p", 1, 40, 12, whole=True, play=True)
FAR_OUT = 4.0


@dataclass(frozen=True)
class Sample:
    truth: list[float]
    measured: list[float]
    kept: float
    shrunk: list[float]


def truths(count: int, spread: float, outlier: bool) -> list[float]:
    if not outlier:
        return true_means(count, spread)
    crowd = true_means(count - 1, spread) if count > 1 else []
    return [*crowd, FAR_OUT]


def measure_and_shrink(truth: list[float], seed: int) -> Sample:
    random = pycore.Random(seed, "means")
    measured = [random.normal(mean) for mean in truth]
    # One share serves every mean, and is worked out from the measurements alone.
    kept = share_kept(measured)
    return Sample(truth, measured, kept, [kept * value for value in measured])


@stage
def risk_per_mean(spread: float, outlier: bool) -> list[float]:
    counts = [int(stop) for stop in MEANS.grid()]
    return [pycore.mean(expected_errors(truths(count, spread, outlier))) for count in counts]


def truth_axis(spread: float, outlier: bool) -> Axis:
    reach = max(2.5, 2.5 * spread)
    if outlier:
        reach = max(reach, FAR_OUT + 0.5)
    return Axis("True mean", -reach, reach)


def estimates_panel(across: Axis, sample: Sample, outlier: bool) -> Chart:
    truth, measured, shrunk = sample.truth, sample.measured, sample.shrunk
    marks: list[Mark] = [
        Line(across.ends, across.ends, color=TRUTH, dashed=True, weight=1.25, label="truth"),
        Segments(truth, measured, truth, shrunk, color="grey", weight=1, guide=True),
        Points(truth, measured, color=OLS.color, shape="square", size=2.75, label="measured"),
        Points(truth, shrunk, color=RIDGE.color, size=4, label="James–Stein"),
    ]
    headroom = 3 if outlier else 2
    up = Axis("Estimate", across.low - 2, across.high + headroom)
    return Chart(across, up, marks, labels="key", width="half", height=300)


def risk_panel(means: int, spread: float, outlier: bool, now: float) -> Chart:
    along = Along(MEANS, means, color=RIDGE.color)
    return along.chart(
        Axis("Expected error, per mean", 0, 1.2),
        level("measured", 1, OLS.color),
        along.line(risk_per_mean(spread, outlier), "James–Stein"),
        now=[now],
        title="On average",
        labels="key",
        width="half",
        height=300,
    )


def each_mean_panel(across: Axis, truth: list[float], expected: list[float], worst: float) -> Chart:
    up = Axis("Expected error", 0, max(2, 1.15 * worst))
    dots = Points(truth, expected, color=RIDGE.color, key="James–Stein")
    marks: list[Mark] = [level("", 1, OLS.color), dots]
    return Chart(across, up, marks, title="Each mean", width="half", height=170)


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
    truth = truths(means, spread, outlier)
    sample = measure_and_shrink(truth, seed)
    before, after = dist(sample.measured, truth) ** 2, dist(sample.shrunk, truth) ** 2
    expected = expected_errors(truth)
    harmed = sum(error > 1 for error in expected)
    # The worst case at the slider's end fixes an axis, which then holds still.
    worst = max(expected_errors(truths(int(MEANS.high), spread, outlier)))
    rows = zip(truth, sample.measured, sample.shrunk, expected, strict=True)
    table = csv_text(["true mean", "measured", "James-Stein", "expected error"], rows)

    across = truth_axis(spread, outlier)
    return View(
        [
            estimates_panel(across, sample, outlier),
            risk_panel(means, spread, outlier, pycore.mean(expected)),
            each_mean_panel(across, truth, expected, worst),
            Sentence(
                f"James–Stein multiplies each measurement by {sample.kept:.2f}. In this sample "
                f"that takes the total error from {before:.1f} to {after:.1f}, and on average from "
                f"{means} to {sum(expected):.1f}. It raises the expected error of {harmed} "
                f"of the {means}.",
                {"James–Stein": RIDGE.color},
                width="half",
            ),
        ],
        exports=[Export("Data", "data.csv", lambda: table)],
        facts={
            "truth": truth,
            "measured": sample.measured,
            "shrunk": sample.shrunk,
            "kept": sample.kept,
            "errors": [before, after],
            "expected": expected,
        },
    )
