"""The fat in meat from its spectrum: as the penalty rises, the weights go from noise to a shape."""

from collections.abc import Sequence

import pycore
from data import Dataset
from data.meats import WAVELENGTHS, permission_note
from lib.estimators import ESTIMATORS, LASSO, OLS, RIDGE, Estimator, options, say
from lib.exports import data_export
from lib.panels import level
from lib.workflow.plan import ALPHAS, GRIDS, TRAINING_ROWS, rmse, split
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Export,
    Line,
    Mark,
    Menu,
    NewSample,
    Points,
    Segments,
    Slider,
    View,
    Work,
    count,
    number,
    precomputed,
    sim,
    stage,
)

ALPHA = Slider("alpha", "Penalty α", 1e-12, 10, 1e-5, log=True, stops=ALPHAS[::-1], play=True)
METHOD = Menu("estimator", "Method", options(RIDGE, LASSO))
WAVELENGTH = Axis("Wavelength (nm)", 845, 1055)
HEIGHT = 220


@stage
def fitted_path(estimator: str, seed: int) -> Work[pycore.Path]:
    train, _ = split(seed)
    mix = ESTIMATORS[estimator].l1_ratio
    return (yield from pycore.fit_path_steps(train.X, train.y, l1_ratio=mix, alphas=ALPHAS))


@stage
def held_out_errors(estimator: str, seed: int) -> Work[list[float]]:
    _, held_out = split(seed)
    path = yield from fitted_path(estimator, seed)
    return [rmse(fit, held_out) for fit in path.fits]


@precomputed
def cv_choice(estimator: str, seed: int) -> Work[float]:
    """Chosen on the training samples alone. The held-out curve is only for us to look at."""
    train, _ = split(seed)
    mix, grid = ESTIMATORS[estimator].l1_ratio, GRIDS[estimator]
    cv = yield from pycore.cross_validate_steps(train.X, train.y, l1_ratio=mix, alphas=grid)
    return cv.alpha_min


@precomputed
def least_squares_error(seed: int) -> float:
    train, held_out = split(seed)
    return rmse(pycore.fit(train.X, train.y, alpha=0), held_out)


def spectra_panel(train: Dataset) -> Chart:
    by_fat = sorted(range(train.n), key=lambda i: train.y[i])

    def spectrum(i: int) -> list[float]:
        return [round(absorbance, 3) for absorbance in train.X[i]]

    lines = []
    for rank in range(4):
        lean, fat = spectrum(by_fat[rank]), spectrum(by_fat[-1 - rank])
        # One of each kind stands for the others in the key.
        labels = ("leanest", "fattest") if rank == 0 else ("", "")
        keys = f"lean {rank + 1}", f"fat {rank + 1}"
        lines += [
            Line(
                WAVELENGTHS, lean, color="grey", weight=1, dashed=True, label=labels[0], key=keys[0]
            ),
            Line(WAVELENGTHS, fat, color="red", weight=1.25, label=labels[1], key=keys[1]),
        ]
    up = Axis("Absorbance", 2, 5.5)
    return Chart(WAVELENGTH, up, lines, title="Spectra", width="third", height=HEIGHT, labels="key")


def weights_panel(weights: Sequence[float], method: Estimator) -> Chart:
    # The weights shrink 100,000-fold along the slider, so one axis can show only their shape.
    largest = max(abs(weight) for weight in weights) or 1.0
    shares = [round(weight / largest, 3) for weight in weights]
    marks: list[Mark] = []
    if method is LASSO:
        at = [nm for nm, weight in zip(WAVELENGTHS, weights, strict=True) if weight]
        tips = [share for share, weight in zip(shares, weights, strict=True) if weight]
        marks.append(Line(WAVELENGTH.ends, [0, 0], color="grey", weight=1, guide=True))
        marks.append(Segments(at, [0] * len(at), at, tips, color=method.color, guide=True))
        marks.append(Points(at, tips, color=method.color, size=2))
    else:
        marks.append(Line(WAVELENGTHS, shares, color=method.color, weight=1.75))
    up = Axis("Weight, as a share of the largest", -1.1, 1.1)
    return Chart(WAVELENGTH, up, marks, title="Weights", width="third", height=HEIGHT)


def error_panel(along: Along, errors: Sequence[float], now: float, plain: float) -> Chart:
    marks = level(OLS.label, plain, OLS.color), along.line(errors)
    up = Axis("Held-out RMSE (% fat)", 0, 15)
    return along.chart(up, *marks, now=[now], title="Error", width="third", height=HEIGHT)


def downloads(train: Dataset, held_out: Dataset) -> list[Export]:
    """The data may be passed on only with their permission note, so each file has it in a cell."""

    def terms(samples: Dataset) -> list[str]:
        return [permission_note()] + [""] * (samples.n - 1)

    folds = [fold + 1 for fold in pycore.assign_folds(train.n, 5, 0)]
    return [
        data_export(train, fold=folds, terms=terms(train)),
        data_export(held_out, "Held-out data", terms=terms(held_out)),
    ]


@sim(
    "Meat spectra",
    caption="Real data, from a Tecator Infratec analyzer: the light that chopped meat absorbs at "
    f"100 wavelengths is used to predict its fat. Each fit learns from {TRAINING_ROWS} samples, "
    r"eight of which are drawn, and is scored on the other 64. The penalty is on the $\alpha$ "
    "scale, and the weights are per standard deviation.",
    controls=[ALPHA, METHOD, NewSample(label="New split")],
    presets={"Almost no penalty": {"alpha": 1e-12}, "Far too much": {"alpha": 1}},
    precompute=["estimator"],
)
def view(alpha: float, estimator: str, seed: int) -> Work[View]:
    method = ESTIMATORS[estimator]
    train, held_out = split(seed)
    path = yield from pycore.portion(fitted_path(estimator, seed), 0.0, 0.3)
    chosen = yield from pycore.portion(cv_choice(estimator, seed), 0.3, 1.0)
    fit = path.at(alpha)
    error, plain = rmse(fit, held_out), least_squares_error(seed)
    errors = yield from held_out_errors(estimator, seed)
    largest = max(abs(weight) for weight in fit.coef_std)

    return View(
        [
            weights_panel(fit.coef_std, method),
            error_panel(Along(ALPHA, alpha, ALPHAS, method.color), errors, error, plain),
            spectra_panel(train),
            say(
                f"On new samples {method.phrase} has an error (RMSE) of {error:.1f} points of fat, "
                f"and least squares has {plain:.1f}. The fit uses "
                f"{count(len(fit.active), 'channel')}, and its largest weight is {number(largest)}."
            ),
        ],
        landmarks={"alpha": {"CV choice": chosen}},
        exports=downloads(train, held_out),
        facts={
            "fit": fit,
            "path": path,
            "error": error,
            "errors": errors,
            "ols": plain,
            "largest": largest,
            "chosen": chosen,
        },
    )
