"""Intervals for the features that the lasso keeps, and how often they hold the truth."""

from itertools import chain, islice, repeat

import pycore
from lib.after_selection.intervals import METHODS, Interval, reported, study_noise
from lib.estimators import TRUTH
from pycore.linalg import transpose
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Color,
    Export,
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
def long_run(method: str, signal: float) -> list[float]:
    """The percentage of intervals that cover, and their mean width."""
    found = [one for noise in many_studies() for one in reported(method, signal, noise)]
    widths = [one.high - one.low for one in found]
    return [100 * sum(one.covers for one in found) / len(found), pycore.mean(widths)]


@precomputed
def curves(method: str) -> list[list[float]]:
    return transpose([long_run(method, signal) for signal in SIGNAL.grid()])


def strokes(intervals: list[Interval], covers: bool, color: Color, label: str) -> Segments:
    rows = [row for row, one in enumerate(intervals, 1) if one.covers == covers]
    low, high = ([intervals[row - 1][end] for row in rows] for end in (2, 3))
    return Segments(low, rows, high, rows, color=color, label=label, weight=1.5 if covers else 2.75)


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
    studies = map(study_noise, repeat(pycore.Random(seed, "studies")))
    shown = list(islice(chain.from_iterable(reported(method, signal, s) for s in studies), SHOWN))
    missed, (coverage, width) = sum(not one.covers for one in shown), long_run(method, signal)
    stack = [
        strokes(shown, True, "grey", "covers"),
        strokes(shown, False, "red", "misses"),
        Points(
            [one.truth for one in shown],
            range(1, SHOWN + 1),
            color=TRUTH,
            shape="diamond",
            size=2.5,
            label="truth",
        ),
    ]
    along = Along(SIGNAL, signal, width="half")
    covered, widths = (
        [
            along.line(
                curves(key)[k],
                name,
                color="ink" if key == method else "grey",
                dashed=key == "split",
                weight=2.5 if key == method else 1,
            )
            for key, name in METHODS.items()
        ]
        for k in (0, 1)
    )
    return View(
        [
            Chart(EFFECT, ORDER, stack, labels="key", width="half", height=320),
            along.chart(COVERAGE, *covered, now=[coverage], height=320),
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
