"""What is fixed before any fit to the meat spectra: the split, and the penalties to try."""

import pycore
from data import Dataset
from data.meats import meats
from pycore.sim import stage

TRAINING_ROWS = 129
ALPHAS = [float(f"{alpha:.3g}") for alpha in pycore.log_grid(10, 1e-12, 27)]
# Below 1e-6 the lasso has most of the channels and the error of least squares, and is slow.
GRIDS = {"ridge": ALPHAS, "lasso": [alpha for alpha in ALPHAS if alpha >= 1e-6]}


@stage
def split(seed: int, target: str = "fat") -> tuple[Dataset, Dataset]:
    """The training samples and the held-out ones. No sample is in both."""
    data = meats(target)
    return data.rows(pycore.Random(seed).shuffled(range(data.n))).split(TRAINING_ROWS)


def rmse(fit: pycore.Fit, samples: Dataset) -> float:
    return pycore.rmse(samples.y, fit.predict(samples.X))
