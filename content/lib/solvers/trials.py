"""Synthetic lasso problems to try a solver on."""

from functools import cache
from typing import Any

import numpy as np

import pycore

ALPHA = 0.1


@cache
def trial(correlation: float, seed: int) -> tuple[Any, Any, float]:
    """Standardized features, a centred target, and the lowest value of the objective at ALPHA."""
    random = np.random.default_rng(seed)
    shared, own = random.normal(size=(40, 1)), random.normal(size=(40, 8))
    X = np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * own
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    y = X[:, :3] @ [3, -2, 1] + random.normal(size=40)
    y -= y.mean()
    X.flags.writeable = y.flags.writeable = False  # every caller gets these same arrays
    return X, y, pycore.fit(X, y, ALPHA).objective
