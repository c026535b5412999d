"""The entrants and the conditions of the race between selecting and shrinking."""

from lib.estimators import LASSO, RIDGE
from pycore.sim import Color

ROWS, FEATURES, SAMPLES = 50, 12, 100
SNRS = (0.05, 0.1, 0.2, 0.4, 0.7, 1.2, 2, 3.5, 6)
REAL = {"3": "3 of 12", "12": "All 12"}
CORRELATIONS = {"0": "0", "0.35": "0.35", "0.7": "0.7"}

BEST, FORWARD, RELAXED = "Best subset", "Forward", "Relaxed lasso"
COLORS: dict[str, Color] = {
    BEST: "red",
    FORWARD: "ink",
    LASSO.label: LASSO.color,
    RELAXED: "green",
    RIDGE.label: RIDGE.color,
}
