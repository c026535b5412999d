"""What the chapter's problems should come to."""

from statistics import NormalDist
from typing import Any

import numpy as np

from data import diabetes


def band_coverage(height: float, lambda_: float) -> float:
    """Exactly: the fit at 5 is a weighted sum of Gaussian targets, so it is Gaussian too."""
    x = np.linspace(0, 10, 21)
    kernel = np.exp(-(np.subtract.outer(x, x) ** 2) / 2)
    near = np.exp(-((x - 5) ** 2) / 2)
    weights = np.linalg.solve(kernel + lambda_ * np.eye(len(x)), near)
    bias = weights @ (height * np.exp(-2 * (x - 5) ** 2)) - height
    error = NormalDist(float(bias), float(np.sqrt(lambda_ * weights @ weights)))
    reach = 2 * np.sqrt(1 - near @ weights)
    return error.cdf(reach) - error.cdf(-reach)


def diabetes_misses() -> tuple[Any, Any]:
    """The squared leave-one-out errors of the best linear kernel, and of the best Gaussian one."""
    patients = diabetes().head(200)
    X, y = np.array(patients.X), np.array(patients.y)
    Z, y = (X - X.mean(axis=0)) / X.std(axis=0), y - y.mean()
    distances = ((Z[:, None] - Z) ** 2).sum(axis=2)

    def misses(kernel: Any, lambda_: float) -> Any:
        inverse = np.linalg.inv(kernel + lambda_ * np.eye(len(y)))
        return (inverse @ y / inverse.diagonal()) ** 2

    linear = [misses(Z @ Z.T, lambda_) for lambda_ in (1, 10, 100)]
    kernels = [np.exp(-distances / (2 * width**2)) for width in (3, 6, 12)]
    curved = [misses(kernel, lambda_) for kernel in kernels for lambda_ in (0.1, 1)]
    return min(linear, key=np.mean), min(curved, key=np.mean)
