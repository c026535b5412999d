"""What the chapter's problems should come to."""

import numpy as np

import pycore
from data import diabetes


def laplace_risks(scale: float) -> list[float]:
    """The mean squared errors of the mode, ridge and the posterior mean, as sums over a grid."""
    b = z = np.linspace(-20, 20, 801)
    joint = np.exp(-((z[:, None] - b) ** 2) / 2 - np.abs(b) / scale)  # a row for each z
    joint /= joint.sum()
    mode = z - np.clip(z, -1 / scale, 1 / scale)
    ridge = z * 2 * scale**2 / (1 + 2 * scale**2)
    mean = joint @ b / joint.sum(axis=1)
    return [float((joint * (guess[:, None] - b) ** 2).sum()) for guess in (mode, ridge, mean)]


def forecasts(tau: float, rows: int = 40, sigma: float = 55) -> dict[str, float]:
    """From the first patients: how the others' intervals fare, and the belief about BMI."""
    train, test = diabetes().split(rows)
    belief = pycore.posterior(train.X, train.y, sigma, tau)
    Z = np.array(pycore.scaler(train.X).transform(test.X))
    misses = np.array(test.y) - np.mean(train.y) - Z @ belief.mean
    sd = np.sqrt(sigma**2 * (1 + 1 / rows) + (Z @ np.array(belief.covariance) * Z).sum(axis=1))
    bmi = train.index("BMI")
    return {
        "covered": float(np.mean(np.abs(misses) <= 1.96 * sd)),
        "reach": float(np.mean(1.96 * sd)),
        "bmi": belief.mean[bmi],
        "bmi sd": belief.sd[bmi],
    }
