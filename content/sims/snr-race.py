"""Selecting against shrinking, over many synthetic samples: who predicts best, and where."""

import json

from lib.estimators import TRUTH
from lib.panels import level
from lib.subsets.race_entrants import (
    COLORS,
    CORRELATIONS,
    FEATURES,
    FORWARD,
    REAL,
    ROWS,
    SAMPLES,
    SNRS,
)
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Export,
    Mark,
    Menu,
    Sentence,
    Series,
    Slider,
    View,
    csv_text,
    read_data,
    sim,
)

# The race takes thousands of fits, so lib/subsets/race_study.py runs it when the book is built.
RESULTS = json.loads(read_data("snr-race.json"))
SNR = Slider(
    "snr", "Signal-to-noise ratio", SNRS[0], SNRS[-1], 0.4, log=True, stops=SNRS, snaps=True
)
EXCESS = Axis("Test MSE above the noise (%)", 0, 45)
Results = dict[str, dict[str, list[float]]]
"""For each method, its "excess" error, that mean's "se" and the features "kept", at each ratio."""


def at_ratio(results: Results, measure: str, snr: float) -> dict[str, float]:
    return {name: curves[measure][SNRS.index(snr)] for name, curves in results.items()}


def method_marks(results: Results, measure: str, snr: float, labelled: bool) -> list[Mark]:
    along = Along(SNR, snr)
    marks: list[Mark] = []
    for name, curves in results.items():
        label = name if labelled else ""
        marks.append(
            along.line(curves[measure], label, key=name, color=COLORS[name], dashed=name == FORWARD)
        )
    for name, value in at_ratio(results, measure, snr).items():
        marks.append(along.dots(value, color=COLORS[name]))
    return marks


def results_csv(results: Results) -> str:
    header = [
        "method",
        "signal-to-noise",
        "MSE above the noise (%)",
        "standard error",
        "features kept",
    ]
    rows = []
    for name, curves in results.items():
        for row in zip(SNRS, curves["excess"], curves["se"], curves["kept"], strict=True):
            rows.append((name, *row))
    return csv_text(header, rows)


@sim(
    "Who wins where",
    caption=f"Each point is the mean of {SAMPLES} synthetic samples of {ROWS} rows and {FEATURES} "
    f"features. Every method is tuned on {ROWS} further rows. Lower is better; the whiskers show "
    "one standard error. No solver runs in this page: the race was run when the book was built.",
    controls=[
        SNR,
        Menu("real", "Features that matter", REAL),
        Menu("correlation", "Correlation of neighbours", CORRELATIONS, "0.35"),
    ],
    presets={"A clear signal": {"snr": 6}, "Everything matters": {"snr": 1.2, "real": "12"}},
    precompute=["real", "correlation"],
)
def view(snr: float, real: str, correlation: str) -> View:
    results = RESULTS[real][correlation]
    excess = at_ratio(results, "excess", snr)
    se = at_ratio(results, "se", snr)
    kept = at_ratio(results, "kept", snr)
    first, second, *_, last = sorted(excess, key=lambda name: excess[name])

    along = Along(SNR, snr)
    error_chart = along.chart(
        EXCESS, *method_marks(results, "excess", snr, labelled=True), height=300
    )
    size_marks = [
        level("real", int(real), TRUTH),
        *method_marks(results, "kept", snr, labelled=False),
    ]
    size_chart = along.chart(Axis("Features kept", 0, 12.5), *size_marks, width="half", height=210)
    series = Series("At the cursor", list(excess.values()), "grey", list(se.values()))
    bars = Bars(list(excess), [series], EXCESS, width="half", decimals=1)
    winner = f"{first} comes first, at {excess[first]:.1f}% above the noise"
    if excess[second] - excess[first] < se[first]:
        winner += f", with {second.lower()} close behind"
    sentence = Sentence(
        f"At a ratio of {snr:g}, the true model explains {snr / (1 + snr):.0%} of the "
        f"variance. {winner}. {last} comes last, at {excess[last]:.1f}%.",
        COLORS,
    )
    return View(
        [error_chart, size_chart, bars, sentence],
        exports=[Export("Data", "race.csv", lambda: results_csv(results))],
        facts={
            "excess": excess,
            "se": se,
            "kept": kept,
            "first": first,
            "last": last,
            "all": results,
        },
    )
