"""Intervals after the lasso on correlated features, and a list chosen with knockoffs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

import pycore
from lib.after_selection.intervals import REACH, tail

ROWS, ALPHA, CORRELATION = 100, 0.2, 0.3
TRUTH = np.array([0.2, -0.15, 0.1, *[0.0] * 17])


class Kept(NamedTuple):
    """A refitted coefficient, and the range within which the lasso's choice would not change."""

    estimate: float
    error: float
    target: float
    low: float
    high: float

    def share_above(self) -> float:
        """Of the Gaussian about the target, cut to the range: uniform over samples."""
        low, at, high = (
            (v - self.target) / self.error for v in (self.low, self.estimate, self.high)
        )
        return (tail(at) - tail(high)) / (tail(low) - tail(high))


def world(seed: int) -> tuple[Any, Any]:
    """Equally correlated features, and a target with σ = 1 and no intercept."""
    random = np.random.RandomState(seed)
    shared, own = random.normal(size=(ROWS, 1)), random.normal(size=(ROWS, len(TRUTH)))
    X = CORRELATION**0.5 * shared + (1 - CORRELATION) ** 0.5 * own
    return X, random.normal(X @ TRUTH)


def lasso(X: Any, y: Any, alpha: float) -> Any:
    return np.array(pycore.fit(X, y, alpha, standardize=False, intercept=False).coef)


def refitted(X: Any, y: Any, coef: Any) -> Iterator[Kept]:
    """The ranges mean something only if `coef` is the lasso of these same rows."""
    columns, b = X[:, coef != 0], coef[coef != 0]
    inverse = np.linalg.inv(columns.T @ columns)
    estimates, targets = inverse @ columns.T @ y, inverse @ columns.T @ X @ TRUTH
    for j, row in enumerate(inverse):
        # Moving this estimate moves each lasso coefficient in step, until one reaches zero.
        moves = -b * row[j] / row
        low, high = moves[moves < 0].max(initial=-np.inf), moves[moves > 0].min(initial=np.inf)
        yield Kept(estimates[j], row[j] ** 0.5, targets[j], estimates[j] + low, estimates[j] + high)


def coverages(samples: int) -> dict[str, float]:
    """The share of each method's intervals that hold the coefficient in the chosen model."""
    whole: list[Kept] = []
    split: list[Kept] = []
    for X, y in map(world, range(samples)):
        whole += refitted(X, y, lasso(X, y, ALPHA))
        split += refitted(X[1::2], y[1::2], lasso(X[::2], y[::2], ALPHA * 2**0.5))

    def usual(kept: list[Kept]) -> float:
        return pycore.mean([float(abs(k.estimate - k.target) < REACH * k.error) for k in kept])

    conditional = pycore.mean([float(0.025 < k.share_above() < 0.975) for k in whole])
    return {"Naive": usual(whole), "Split": usual(split), "Conditional": conditional}


def knockoff_contest(seed: int, real: int, features: int, rate: float) -> tuple[Any, float]:
    """Each feature's lead over its knockoff, the real ones first, and the lead needed to be kept.

    The features are independent, so a fresh draw of each is a valid knockoff.
    """
    random = np.random.RandomState(seed)
    both = random.normal(size=(300, 2 * features))
    y = random.normal(both[:, :real].sum(axis=1))
    strengths = np.abs(both.T @ y) / len(both)
    leads = strengths[:features] - strengths[features:]
    for margin in np.sort(np.abs(leads)):
        # The knockoffs that win by this margin stand for the useless features that do.
        if 1 + (leads <= -margin).sum() <= rate * (leads >= margin).sum():
            return leads, float(margin)
    return leads, np.inf
