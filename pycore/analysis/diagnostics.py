"""Where the predictions go wrong on the held-out rows: residuals, calibration and survival."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pycore.analysis.association import Grouping, ranks
from pycore.analysis.scoring import Estimate, Jackknife, Measure, estimate
from pycore.analysis.tuning import Result
from pycore.linalg.vectors import Vector, dot
from pycore.models.fit import Fit
from pycore.sim.words import number
from pycore.stats.metrics import correlation, mean

CLEAR = 3.0  # a normal deviate
FEWEST_ROWS = 30
ONE_ROW = 0.1  # of the squared error


@dataclass(frozen=True)
class Bin:
    """Rows with like predictions: the mean of those, and of what was observed."""

    predicted: float
    observed: Estimate


@dataclass(frozen=True)
class Curves:
    """For rows of like risk, the share that lasts past each time."""

    times: Vector
    observed: Vector  # by Kaplan and Meier's estimate
    predicted: Vector


def paired(result: Result) -> tuple[Vector, Vector]:
    """Predicted and observed. Of several classes: the chance of the likeliest, and if it was so."""
    study, predictions = result.design.study, result.predictions
    y = study.y(study.held)
    if study.family != "multinomial":
        return predictions, y
    hits = [float(row.index(max(row)) == label) for row, label in zip(predictions, y, strict=True)]
    return list(map(max, predictions)), hits


def _in_bins(values: Vector, count: int) -> list[list[int]]:
    places = [int(count * rank / len(values)) for rank in ranks(values)]
    order = sorted(range(len(values)), key=places.__getitem__)
    return [list(rows) for _, rows in groupby(order, key=places.__getitem__)]


def calibration(result: Result) -> list[Bin]:
    study, (predicted, observed) = result.design.study, paired(result)
    weights, bins = study.weights(study.held) or [1.0] * len(observed), []
    for rows in _in_bins(predicted, min(10, max(2, len(observed) // 12))):
        own, y = [weights[i] for i in rows], [observed[i] for i in rows]
        level, size = mean(y, own), math.fsum(own) ** 2 / dot(own, own)
        if study.classes:  # Wilson's interval, which a bin of one class does not collapse.
            middle = (level * size + 1.92) / (size + 3.84)
            margin = 1.96 * math.sqrt(level * (1 - level) * size + 0.96) / (size + 3.84)
        else:
            variance = mean([(value - level) ** 2 for value in y], own)
            middle, margin = level, 1.96 * math.sqrt(variance / max(size - 1, 1))
        found = Estimate(level, middle - margin, middle + margin)
        bins.append(Bin(mean([predicted[i] for i in rows], own), found))
    return bins


def baseline(fit: Fit, times: Sequence[float]) -> tuple[Vector, float]:
    """The survival curve of an average row, and that row's score."""
    average = fit.problem.scaling.means
    return fit.survival([average], times).curves[0], dot(fit.coef, average)


def lasting(curve: Vector, excess: float) -> Vector:
    """The curve of a row whose score is that much higher."""
    risk = math.exp(min(excess, 300.0))
    return [chance**risk for chance in curve]


def survival_by_risk(result: Result) -> list[Curves]:
    """From the lowest predicted risk to the highest, in up to three groups."""
    study, scores = result.design.study, result.predictions
    y, weights = study.y(study.held), study.weights(study.held) or [1.0] * len(scores)
    found = []
    for rows in _in_bins(scores, 3 if len(scores) >= 45 else 2):
        steps, levels, at_risk = [0.0], [1.0], math.fsum(weights[i] for i in rows)
        for time, tied in groupby(sorted(rows, key=y.__getitem__), key=lambda i: y[i][0]):
            leaving = [(weights[i], y[i][1]) for i in tied]
            steps.append(time)
            levels.append(levels[-1] * max(1 - sum(w * event for w, event in leaving) / at_risk, 0))
            at_risk = max(at_risk - sum(w for w, _ in leaving), 1e-300)
        times = [*steps[: -1 : len(steps) // 60 + 1], steps[-1]]
        curve, centre = baseline(result.fit, times)
        each = [lasting(curve, scores[i] - centre) for i in rows]
        predicted = [
            mean(chances, [weights[i] for i in rows]) for chances in zip(*each, strict=True)
        ]
        found.append(Curves(times, [levels[bisect_right(steps, t) - 1] for t in times], predicted))
    return found


def _miss(y: list[Any], predicted: list[Any], weights: Vector | None) -> float:
    return mean(y, weights) - mean(predicted, weights)


def misfits(result: Result) -> list[str]:
    """Sentences on any pattern in the misses that chance would not explain."""
    study = result.design.study
    if study.family in ("cox", "multinomial") or len(study.held) < FEWEST_ROWS:
        return []
    (predicted, observed), said = paired(result), []
    misses = [a - b for a, b in zip(observed, predicted, strict=True)]
    size = math.sqrt(dot(misses, misses) / len(misses))
    worst = max(range(len(misses)), key=lambda i: abs(misses[i]))
    share = misses[worst] ** 2 / (size**2 * len(misses) or 1)
    if not study.classes and share > max(ONE_ROW, 20 / len(misses)):
        said.append(
            f"Line {study.table.lines[study.held[worst]]} alone makes {share:.0%} of the squared "
            f"error: it is {number(observed[worst])}, and {number(predicted[worst])} is predicted. "
            "Check that row."
        )
    bias = estimate(Jackknife(study).scores(Measure("miss", _miss), predicted))
    if bias and abs(bias.value) > max(0.75 * (bias.high - bias.low), size / 4):
        way = "low" if bias.value > 0 else "high"
        said.append(f"The predictions are too {way} by {number(abs(bias.value), 2)} on average.")
    if len(set(predicted)) < 10 or not size:
        return said
    fifths = [int(5 * rank / len(misses)) for rank in ranks(predicted)]
    bend = Grouping.of(fifths, misses, correlation(fifths, misses) ** 2)
    if bend.z > CLEAR and bend.gain > 0.02:
        said.append("The misses bend with the prediction, so some effect is not a straight line.")
    if study.family == "gaussian":
        growth = correlation(fifths, ranks(list(map(abs, misses))))
        if growth > max(0.2, CLEAR / math.sqrt(len(misses))):
            could_log = study.outcome.kind == "numbers" and min(study.outcome.column.present) > 0
            said.append("The misses grow with the prediction." + " A log may suit." * could_log)
    if study.family == "poisson":
        dispersion = mean([m * m / mu for m, mu in zip(misses, predicted, strict=True)])
        if dispersion > max(2, 1 + 5 * math.sqrt(2 / len(misses))):
            said.append(
                f"The counts vary {number(dispersion, 2)} times as much as Poisson counts would. "
                "That alone does not bias the means, and the intervals here allow for it."
            )
    return said
