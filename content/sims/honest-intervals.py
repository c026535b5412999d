"""Intervals for the features that the lasso keeps, and how often they hold the truth."""

import pycore
from lib.after_selection.intervals import METHODS, Interval, reported, study_noise
from lib.estimators import TRUTH
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Color,
    Export,
    Line,
    Mark,
    Menu,
    NewSample,
    Points,
    Segments,
    Sentence,
    Slider,
    View,
    count,
    csv_text,
    precomputed,
    sim,
    stage,
)

SIGNAL = Slider("signal", "Size of the real effects", 0, 5, 1, step=0.25, play=True)
STUDIES, SHOWN = 1000, 40
EFFECT = Axis("Effect, in standard errors", -6, 10)
ORDER = Axis("Interval", SHOWN + 1, 0, discrete=True, shown=False)
COVERAGE = Axis("Coverage (%)", 0, 100, ticks={at: str(at) for at in (0, 25, 50, 75, 95)})
WIDTH = Axis("Mean width, in standard errors", 3, 6, ticks={at: str(at) for at in range(3, 7)})


@stage
def many_studies() -> list[list[tuple[float, float]]]:
    random = pycore.Random(0, "many studies")
    return [study_noise(random) for _ in range(STUDIES)]


@precomputed
def long_run(method: str, signal: float) -> dict[str, float]:
    """Coverage is counted among the intervals that are reported, and not among all features."""
    found = [one for noise in many_studies() for one in reported(method, signal, noise)]
    return {
        "coverage": 100 * sum(one.covers for one in found) / len(found),
        "width": pycore.mean([one.high - one.low for one in found]),
    }


@precomputed
def at_every_signal(method: str) -> list[dict[str, float]]:
    return [long_run(method, signal) for signal in SIGNAL.grid()]


def first_intervals(method: str, signal: float, seed: int) -> list[Interval]:
    """Run study after study, until enough intervals have been reported."""
    random = pycore.Random(seed, "studies")
    found: list[Interval] = []
    while len(found) < SHOWN:
        found += reported(method, signal, study_noise(random))
    return found[:SHOWN]


def strokes(intervals: list[Interval], covers: bool, color: Color, label: str) -> Segments:
    chosen = {row: one for row, one in enumerate(intervals, 1) if one.covers == covers}
    rows = list(chosen)
    low, high = [one.low for one in chosen.values()], [one.high for one in chosen.values()]
    return Segments(low, rows, high, rows, color=color, label=label, weight=1.5 if covers else 2.75)


def intervals_panel(shown: list[Interval]) -> Chart:
    truths = [one.truth for one in shown]
    marks: list[Mark] = [
        strokes(shown, True, "grey", "covers"),
        strokes(shown, False, "red", "misses"),
        Points(truths, range(1, SHOWN + 1), color=TRUTH, shape="diamond", size=2.5, label="truth"),
    ]
    return Chart(EFFECT, ORDER, marks, labels="key", width="half", height=320)


def method_lines(along: Along, quantity: str, chosen: str) -> list[Line]:
    return [
        along.line(
            [run[quantity] for run in at_every_signal(method)],
            name,
            color="ink" if method == chosen else "grey",
            dashed=method == "split",
            weight=2.5 if method == chosen else 1,
        )
        for method, name in METHODS.items()
    ]


@sim(
    "Intervals after selection",
    caption="Each synthetic study has 20 uncorrelated features, of which 5 are real. The lasso, "
    r"with $\alpha$ at two standard errors, keeps a few, and each of those gets a 95% interval. "
    f"The first {SHOWN} are drawn. Coverage and width rest on {STUDIES:,} studies.",
    controls=[SIGNAL, Menu("method", "Intervals", METHODS), NewSample(label="New samples")],
    presets={"Nothing is real": {"signal": 0}, "Strong effects": {"signal": 5}},
    precompute=["method"],
)
def view(signal: float, method: str, seed: int) -> View:
    shown = first_intervals(method, signal, seed)
    missed = sum(not one.covers for one in shown)
    run = long_run(method, signal)
    coverage, width = run["coverage"], run["width"]

    along = Along(SIGNAL, signal, width="half")
    coverages = method_lines(along, "coverage", method)
    widths = method_lines(along, "width", method)
    return View(
        [
            intervals_panel(shown),
            along.chart(COVERAGE, *coverages, now=[coverage], height=320),
            along.chart(WIDTH, *widths, now=[width], height=170),
            Sentence(
                f"Of these {SHOWN} {method} intervals, {count(missed, 'misses', 'miss')} the "
                f"truth. In the long run {coverage:.0f}% cover it, against the 95% promised, and "
                f"they are {width:.1f} standard errors wide on average.",
                width="half",
            ),
        ],
        exports=[Export("Data", "data.csv", lambda: csv_text(Interval._fields, shown))],
        facts={"shown": shown, "missed": missed, "coverage": coverage, "width": width},
    )
