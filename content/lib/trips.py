"""The surge trips as the labs use them: one split, one range of α, and one way to tune."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import pycore
from data import SURGE_TRAINING_TRIPS, Dataset, surge
from lib.estimators import ESTIMATORS, LASSO, NET, RIDGE, Estimator
from pycore.sim import Axis, Menu, Slider, Work, stage

PENALIZED = (LASSO, RIDGE, NET)
SIZES = (15, 20, 25, 30, 40, 50, 75, 100, 125, SURGE_TRAINING_TRIPS)
PENALTY = Axis("Penalty α", 0.001, 100, log=True)
MIX = Slider("mix", "Mix ρ", 0, 1, NET.l1_ratio, step=0.01)
FEATURES = {name.replace(" ", "-"): name for name in surge().names}
"""Each feature's name, by its form in a link."""

PER_SD = "Coefficient (₹ per standard deviation)"


def alpha_grid(low: float, high: float, count: int) -> list[float]:
    """Penalties in equal ratios, largest first, rounded so that a reader can type them."""
    return [float(f"{alpha:.3g}") for alpha in pycore.log_grid(high, low, count)]


ALPHAS = alpha_grid(PENALTY.low, PENALTY.high, 51)
COARSE_ALPHAS = [float(f"{alpha:.1g}") for alpha in alpha_grid(PENALTY.low, PENALTY.high, 16)]
"""100, 50, 20, 10 and so on are enough to choose among, where no curve is drawn."""


def alpha_slider(default: float, alphas: Sequence[float] = ALPHAS) -> Slider:
    low, high = min(alphas), max(alphas)
    return Slider("alpha", "Penalty α", low, high, default, log=True, stops=alphas, play=True)


def size_slider(default: int = SURGE_TRAINING_TRIPS, sizes: Sequence[int] = SIZES) -> Slider:
    return Slider(
        "n", "Training trips", sizes[0], sizes[-1], default, log=True, whole=True, stops=sizes
    )


@lru_cache(maxsize=32)
def split(n: int = SURGE_TRAINING_TRIPS, sample: int = 0) -> tuple[Dataset, Dataset]:
    """The first n trips, to train on, and the last 50, which are held out whatever n is."""
    train, test = surge(sample).split(SURGE_TRAINING_TRIPS)
    return train.head(n), test


def l1_ratio(estimator: str, mix: float) -> float:
    """Only the elastic net listens to the mix."""
    return mix if estimator == NET.key else ESTIMATORS[estimator].l1_ratio


def even_mix(method: Estimator, train: Dataset) -> float:
    """The l1_ratio, with the elastic net's set so that it is half lasso in any units of y."""
    return pycore.balanced_l1_ratio(method.l1_ratio, pycore.sd(train.y))


@stage
def tune(train: Dataset, mix: float, folds: int, seed: int) -> Work[pycore.CrossValidation]:
    """Cross-validate every α. The sim `cross-validation` has the same loop, written out."""
    return (
        yield from pycore.cross_validate_steps(
            train.X, train.y, l1_ratio=mix, alphas=ALPHAS, folds=folds, seed=seed
        )
    )


def standard_error(fit: pycore.Fit, test: Dataset) -> float:
    """Of the held-out RMSE: how much it would vary from one set of held-out trips to another."""
    squares = [(y - guess) ** 2 for y, guess in zip(test.y, fit.predict(test.X), strict=True)]
    of_the_mse = pycore.sd(squares) / (test.n - 1) ** 0.5
    # Near m, a square root changes 1 / (2√m) times as fast as what is under it.
    return float(of_the_mse / (2 * rmse(fit, test)))


def rmse(fit: pycore.Fit, data: Dataset) -> float:
    return pycore.rmse(data.y, fit.predict(data.X))


@stage
def rmse_curves(path: pycore.Path, test: Dataset) -> Mapping[str, list[float]]:
    """Along a path, the error on its own rows and on the held-out ones."""
    return {
        "training": [(fit.rss / fit.n) ** 0.5 for fit in path.fits],
        "held out": [rmse(fit, test) for fit in path.fits],
    }


def dropped(fit: pycore.Fit, names: Sequence[str]) -> list[str]:
    return [name for name, coef in zip(names, fit.coef, strict=True) if not coef]


def feature_menu(name: str, label: str, default: str = "", among: Iterable[str] = FEATURES) -> Menu:
    return Menu(name, label, {key: FEATURES[key].capitalize() for key in among}, default or None)
