"""The surge trips as two classes: high surge, above a cut, and the rest."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import erfc, log, sqrt

import pycore
from data import SURGE_CUT, Dataset
from lib.trips import split
from pycore.sim import Axis, Mark, Note, Points, Slider

TRAIN, TEST = split()
RANGES = {
    "traffic speed": (5, 50),
    "open requests": (0, 45),
    "drivers nearby": (0, 24),
    "rain": (-0.5, 11),
    "bad weather": (0, 10),
}
"""The features that are not yes or no, and the ends of an axis for each."""

MEASURED = {name.replace(" ", "-"): name for name in RANGES}
TWO_DIFFERENT = Note(
    "Choose two different features.",
    {"Speed and requests": {"first": "traffic-speed", "second": "open-requests"}},
)


def cut_slider(low: float, high: float, stops: Sequence[float] = ()) -> Slider:
    return Slider("cut", "Cut (₹)", low, high, SURGE_CUT, step=5, stops=stops)


def feature_axis(name: str, symbol: str = "") -> Axis:
    unit = TRAIN.units[TRAIN.index(name)]
    label = f"{name.capitalize()} {symbol}".strip()
    if unit:
        label += f" ({unit})"
    return Axis(label, *RANGES[name])


@lru_cache(maxsize=1)
def fresh_trips() -> Dataset:
    """Enough new trips to see what 50 held-out ones are too few to show."""
    return TRAIN.fresh(1000)


def class_points(x: Sequence[float], y: Sequence[float], labels: Sequence[float]) -> list[Mark]:
    """High-surge trips as solid dots, and the others as grey rings."""

    def of(label: int) -> tuple[list[float], list[float]]:
        rows = [i for i, value in enumerate(labels) if value == label]
        return [x[i] for i in rows], [y[i] for i in rows]

    return [
        Points(*of(0), color="grey", hollow=True, size=3, key="low"),
        Points(*of(1), size=3, opacity=0.7, key="high"),
    ]


def log_odds(fit: pycore.Fit, trips: Dataset, cut: float) -> list[float]:
    """Of a surge above the cut. A fit to the surge itself gets them from a bell curve of errors."""
    if fit.family == "binomial":
        return fit.scores(trips.X)
    spread = sqrt(2 * fit.rss / (fit.n - fit.df - 1))
    gaps = ((guess - cut) / spread for guess in fit.predict(trips.X))
    # These are twice the bell's areas above and below the cut, accurate far into its tails.
    return [log(erfc(-gap) / erfc(gap)) for gap in gaps]


def scorecard(fits: Collection[pycore.Fit], trips: Dataset, cut: float) -> list[list[float]]:
    """The fits' log-losses on these trips, their AUCs, and their accuracies at one half."""
    truth, scores = trips.labels(cut), [log_odds(fit, trips, cut) for fit in fits]
    return [
        [pycore.log_loss_from_scores(truth, own) for own in scores],
        [pycore.roc_auc(truth, own) for own in scores],
        [pycore.confusion(truth, own, 0).accuracy for own in scores],
    ]
