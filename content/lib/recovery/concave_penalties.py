"""Three ways to stop the lasso from shrinking large effects."""

from collections.abc import Sequence

import pycore
from data import Dataset
from pycore.sim import Color

NAMES = {"mcp": "MCP", "scad": "SCAD", "adaptive": "Adaptive lasso", "lasso": "Lasso"}
COLOR: Color = "ink"
"""Far from the lasso's orange, beside which they are always drawn."""


def adaptive_path(data: Dataset, alphas: Sequence[float]) -> pycore.Path:
    """Each coefficient pays α² / |its least-squares value|, so a lone one is kept beyond α."""
    factors = [1 / abs(b) for b in pycore.fit(data.X, data.y, 0).coef_std]
    return pycore.fit_path(
        data.X, data.y, l1_ratio=1, alphas=[a * a for a in alphas], penalty_factors=factors
    )


def shape(penalty: str, gamma: float | None = None) -> pycore.ConcavePenalty:
    return pycore.ConcavePenalty("scad" if penalty == "scad" else "mcp", gamma)


def rule(penalty: str, z: float, alpha: float, gamma: float | None = None) -> float:
    """The coefficient of a lone standardized feature whose least-squares coefficient is z."""
    if penalty == "lasso":
        return pycore.soft_threshold(z, alpha)
    if penalty == "adaptive":
        return pycore.soft_threshold(z, alpha**2 / abs(z)) if z else 0.0
    return shape(penalty, gamma).threshold(z, alpha)


def coefficients(
    data: Dataset, penalty: str, alphas: Sequence[float], gamma: float | None = None
) -> list[list[float]]:
    """Per standard deviation, at each of the descending alphas."""
    if penalty == "lasso":
        return pycore.fit_path(data.X, data.y, l1_ratio=1, alphas=alphas).coefs_std
    if penalty == "adaptive":
        return adaptive_path(data, alphas).coefs_std
    return pycore.concave_path(data.X, data.y, shape(penalty).kind, gamma, alphas).coefs_std
