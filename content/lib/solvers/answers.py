"""What the chapter's problems should come to."""

from statistics import median

import numpy as np

import pycore
from data import diabetes
from lib.solvers.trials import ALPHA, trial


def accelerated_excess(correlation: float, steps: int, momentum: bool) -> float:
    """The median, over nine trials, of how far proximal gradient is above the minimum."""
    excesses = []
    for seed in range(9):
        X, y, lowest = trial(correlation, seed)
        step = len(y) / np.linalg.norm(X, 2) ** 2
        b = ahead = np.zeros(X.shape[1])
        for k in range(1, steps + 1):
            moved = ahead + step * X.T @ (y - X @ ahead) / len(y)
            before, b = b, moved - np.clip(moved, -step * ALPHA, step * ALPHA)
            ahead = b + (k - 1) / (k + 2) * (b - before) if momentum else b
        excesses.append(float(np.mean((y - X @ b) ** 2) / 2 + ALPHA * np.abs(b).sum() - lowest))
    return median(excesses)


def descent_excess(correlation: float, sweeps: int) -> float:
    """The same for coordinate descent."""
    excesses = []
    for seed in range(9):
        X, y, lowest = trial(correlation, seed)
        trace = pycore.coordinate_descent(X, y, ALPHA, max_sweeps=sweeps)
        excesses.append(trace.sweeps[-1].objective - lowest)
    return median(excesses)


def certificates(alpha: float, sweeps: int) -> list[dict[str, float]]:
    """After each sweep on the diabetes data: the duality gap, and how far there really is to go."""
    patients = diabetes()
    Z, y = np.array(pycore.standardize(patients.X)), np.array(patients.y) - np.mean(patients.y)
    exact = pycore.fit(Z, y, alpha)
    found = []
    for sweep in pycore.coordinate_descent(Z, y, alpha, tolerance=0, max_sweeps=sweeps).sweeps:
        residuals = y - Z @ sweep.coef_std
        u = residuals * min(1, alpha * len(y) / np.abs(Z.T @ residuals).max())
        bound = float((u @ y - u @ u / 2) / len(y))
        found.append(
            {
                "gap": sweep.objective - bound,
                "excess": sweep.objective - exact.objective,
                "change": sweep.change,
                "error": float(np.abs(np.subtract(sweep.coef_std, exact.coef_std)).max()),
            }
        )
    return found
