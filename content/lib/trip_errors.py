"""How wrong a fit to the surge trips is."""

from math import erf, sqrt

import pycore
from data import Dataset
from lib.trips import rmse, rmse_curves
from pycore.sim import Along, Axis, Chart

ERROR = Axis("RMSE (₹)", 10, 40)


def error_chart(
    along: Along, path: pycore.Path, fit: pycore.Fit, train: Dataset, test: Dataset
) -> Chart:
    """Training and held-out error along a path, with `fit` marked at the cursor."""
    curves, now = rmse_curves(path, test), [rmse(fit, train), rmse(fit, test)]
    lines = [along.line(curves[name], name, dashed=name == "training") for name in curves]
    return along.chart(ERROR, *lines, now=now, labels="key", width="half", height=230)


def coverage(data: Dataset, alpha: float, reach: float) -> list[float]:
    """For each ridge coefficient, the exact chance that ±`reach` standard errors hold the truth."""
    spread = pycore.ridge_bias_variance(data.X, data.true_coef, data.noise_sd, alpha)
    chances = []
    for bias, variance in zip(spread.coef_bias, spread.coef_variance, strict=True):
        # The estimate is normal, and is centred this many standard errors from the truth.
        offset = bias / sqrt(variance)
        chances.append((erf((reach - offset) / sqrt(2)) + erf((reach + offset) / sqrt(2))) / 2)
    return chances
