"""The lasso and its rivals on fresh samples."""

from collections.abc import Sequence
from math import dist

import numpy as np

import pycore
from data.theory import impostor, three_of_eight
from lib.lasso.studies import recoverable
from lib.recovery.concave_penalties import coefficients

ALPHAS = pycore.log_grid(1, 0.05, 12)


def exact_lists(penalty: str, rows: int, samples: int) -> float:
    """With an impostor: the percentage of samples in which some penalty finds the truth."""
    found = 0
    for data in (impostor(seed, rows) for seed in range(samples)):
        if penalty == "lasso":
            found += recoverable(data)
        else:
            found += list(data.true_coef) in np.sign(coefficients(data, penalty, ALPHAS)).tolist()
    return 100 * found / samples


def distances(penalty: str, alpha: float, samples: int) -> list[float]:
    """From the true coefficients, in fresh samples of three real features among eight."""
    drawn = map(three_of_eight, range(1, samples + 1))
    return [dist(coefficients(data, penalty, [alpha])[0], data.true_coef_std) for data in drawn]


def halfway(rows: Sequence[int], percentages: Sequence[float]) -> float:
    """The number of rows at which a rising curve passes 50%."""
    return float(np.interp(50, np.maximum.accumulate(percentages), rows))
