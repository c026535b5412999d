"""How much the training error flatters, and whether the criteria agree."""

from collections.abc import Sequence
from math import log

import numpy as np

import pycore
from data import SURGE_TRAINING_TRIPS, surge
from lib.estimators import OLS, RIDGE
from lib.trips import COARSE_ALPHAS, split
from pycore.sim import Axis, Chart, Histogram, Line, Mark, Points, Segments, curve


def agreement(samples: int) -> tuple[int, int, dict[str, list[int]]]:
    """In how many fresh samples the lassos of CV, AIC and BIC score within one standard error,
    in how many they keep the same features, and how many features each keeps."""
    alike = same = 0
    sizes: dict[str, list[int]] = {"CV": [], "AIC": [], "BIC": []}
    for seed in range(1, samples + 1):
        trips = surge(seed, SURGE_TRAINING_TRIPS)
        cv = pycore.cross_validate(trips.X, trips.y, l1_ratio=1, alphas=COARSE_ALPHAS)
        criteria = pycore.information_criteria(cv.path)
        choices = (cv.alpha_min, criteria.alpha_aic, criteria.alpha_bic)
        scores = [cv.mean[cv.alphas.index(alpha)] for alpha in choices]
        alike += max(scores) - min(scores) < cv.se[cv.index_min]
        same += len({tuple(cv.path.at(alpha).active) for alpha in choices}) == 1
        for kept, alpha in zip(sizes.values(), choices, strict=True):
            kept.append(len(cv.path.at(alpha).active))
    return alike, same, sizes


def optimism(draws: int) -> list[tuple[float, float, float, float]]:
    """For ridge on 20 trips, at each penalty: the df, the mean MSE on its own targets and on fresh
    ones, and the gap that theory gives."""
    trips, _ = split(20)
    signal = trips.true_intercept + np.array(trips.X) @ trips.true_coef
    own, fresh = signal + trips.noise_sd * np.random.default_rng(0).normal(size=(2, draws, trips.n))
    alphas = pycore.log_grid(1.5, 0.0015, 10)
    # Ridge is linear in its targets, so its fits to the unit vectors give every other fit.
    paths = [pycore.fit_path(trips.X, unit, l1_ratio=0, alphas=alphas) for unit in np.eye(trips.n)]
    found = []
    for fits in zip(*(path.fits for path in paths), strict=True):
        guesses = own @ np.array([fit.predict(trips.X) for fit in fits])
        seen, unseen = (float(np.mean((y - guesses) ** 2)) for y in (own, fresh))
        found.append((fits[0].df, seen, unseen, 2 * trips.noise_sd**2 * (fits[0].df + 1) / trips.n))
    return found


def optimism_picture(found: Sequence[tuple[float, float, float, float]]) -> Chart:
    df, seen, unseen, gaps = zip(*found, strict=True)
    corrected = [error + gap for error, gap in zip(seen, gaps, strict=True)]
    marks = [
        Segments(
            df, seen, df, corrected, color="accent", arrows=True, weight=1, label="2σ²(df + 1) / n"
        ),
        Line(df, seen, color=RIDGE.color, dashed=True, label="training"),
        Line(df, unseen, color=RIDGE.color, label="fresh targets"),
    ]
    y = Axis.around("Mean squared error (₹²)", [0], unseen)
    return Chart(Axis("Degrees of freedom", 2, 9), y, marks, height=250)


def nudge_picture(nudge: float) -> Chart:
    xs, ys, ends = [-2, -1, 0, 1, 2], [0, 0, 0, 0, nudge], [-2.4, 2.4]
    marks: list[Mark] = [
        Points([2], [0], hollow=True, color="grey"),
        Points(xs, ys),
        Segments([2], [0], [2], [nudge], color="accent", guide=True),
    ]
    for method, alpha in ((OLS, 0), (RIDGE, 6)):
        fit = pycore.fit([[x] for x in xs], ys, alpha, 0, standardize=False)
        marks.append(
            Line(ends, fit.predict([[x] for x in ends]), color=method.color, label=method.label)
        )
    return Chart(Axis.hidden(-2.5, 2.5), Axis.hidden(-1.1, 1.1), marks, labels="key", height=180)


def price_picture() -> Chart:
    rows = Axis("Rows", 2, 10_000, log=True)
    marks = [Line(rows.ends, [2, 2], label="AIC"), curve(log, rows.ends, "BIC", dashed=True)]
    return Chart(rows, Axis("Price", 0, 10), marks, height=170)


def collapse_picture() -> Chart:
    (trips, _), x = split(10), Axis("Penalty α", 1e-6, 10, log=True)
    path = pycore.fit_path(trips.X, trips.y, l1_ratio=0, alphas=x.spread(36))
    aic = [fit.n * log(fit.rss / fit.n) + 2 * fit.df for fit in path.fits]
    return Chart(
        x, Axis.around("AIC", aic), [Line(path.alphas, aic, color=RIDGE.color)], height=170
    )


def sizes_picture(sizes: dict[str, list[int]]) -> list[Chart]:
    x = Axis("Features kept", 4.5, 9.5, ticks={k: str(k) for k in range(5, 10)})
    return [
        Chart(
            x,
            Axis("Samples", 0, 35),
            [Histogram(kept, 1, start=0.5, color="orange")],
            title=name,
            height=160,
        )
        for name, kept in sizes.items()
    ]
