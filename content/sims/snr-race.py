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

RESULTS = json.loads(read_data("snr-race.json"))
SNR = Slider(
    "snr", "Signal-to-noise ratio", SNRS[0], SNRS[-1], 0.4, log=True, stops=SNRS, snaps=True
)
EXCESS = Axis("Test MSE above the noise (%)", 0, 45)


@sim(
    "Who wins where",
    caption=f"Each point is the mean of {SAMPLES} synthetic samples of {ROWS} rows and {FEATURES} "
    f"features. Every method is tuned on {ROWS} further rows. Lower is better; the whiskers show "
    "one standard error.",
    controls=[
        SNR,
        Menu("real", "Features that matter", REAL),
        Menu("correlation", "Correlation of neighbours", CORRELATIONS, "0.35"),
    ],
    presets={"A clear signal": {"snr": 6}, "Everything matters": {"snr": 1.2, "real": "12"}},
    precompute=["real", "correlation"],
)
def view(snr: float, real: str, correlation: str) -> View:
    results, at, along = RESULTS[real][correlation], SNRS.index(snr), Along(SNR, snr)
    excess, se, kept = (
        {name: own[key][at] for name, own in results.items()} for key in ("excess", "se", "kept")
    )

    def marks(key: str, named: bool) -> list[Mark]:
        lines = (
            along.line(own[key], name * named, key=name, color=COLORS[name], dashed=name == FORWARD)
            for name, own in results.items()
        )
        return [
            *lines,
            *(along.dots(own[key][at], color=COLORS[name]) for name, own in results.items()),
        ]

    first, second, *_, last = sorted(excess, key=excess.__getitem__)
    close = f", with {second.lower()} close behind" * (excess[second] - excess[first] < se[first])
    rows = [
        (name, *row)
        for name, own in results.items()
        for row in zip(SNRS, *own.values(), strict=True)
    ]
    header = [
        "method",
        "signal-to-noise",
        "MSE above the noise (%)",
        "standard error",
        "features kept",
    ]
    return View(
        [
            along.chart(EXCESS, *marks("excess", named=True), height=300),
            along.chart(
                Axis("Features kept", 0, 12.5),
                level("real", int(real), TRUTH),
                *marks("kept", named=False),
                width="half",
                height=210,
            ),
            Bars(
                [*excess],
                [Series("At the cursor", [*excess.values()], "grey", [*se.values()])],
                EXCESS,
                width="half",
                decimals=1,
            ),
            Sentence(
                f"At a ratio of {snr:g}, the true model explains {snr / (1 + snr):.0%} of the "
                f"variance. {first} comes first, at {excess[first]:.1f}% above the noise{close}. "
                f"{last} comes last, at {excess[last]:.1f}%.",
                COLORS,
            ),
        ],
        exports=[Export("Data", "race.csv", lambda: csv_text(header, rows))],
        facts={
            "excess": excess,
            "se": se,
            "kept": kept,
            "first": first,
            "last": last,
            "all": results,
        },
    )
