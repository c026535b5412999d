"""Training, cross-validated and held-out error, as the training trips become scarce."""

from dataclasses import replace

import pycore
from data import SURGE_TRAINING_TRIPS, Dataset
from lib.estimators import ESTIMATORS, RIDGE, Estimator, estimator_menu, say
from lib.exports import model_exports
from lib.panels import cv_marks, fold_chart, landmark, one_se_marks
from lib.trips import ALPHAS, PENALTY, even_mix, rmse_curves, size_slider, split
from pycore.linalg import transpose
from pycore.sim import Along, Axis, Chart, Line, NewSample, Slider, View, Work, number, sim, stage

SIZE = size_slider()
TRIPS = Axis("Trip number", 0, SURGE_TRAINING_TRIPS + 1, discrete=True)


def score_fold(train: Dataset, fold_of: list[int], fold: int, mix: float) -> list[float]:
    """One fold's mean squared error at each α, from fits to all the other folds."""
    others = train.rows(i for i in range(train.n) if fold_of[i] != fold)
    left_out = train.rows(i for i in range(train.n) if fold_of[i] == fold)
    # The fit standardizes the rows that it is given, so the fold has no say even in the scaling.
    path = pycore.fit_path(others.X, others.y, l1_ratio=mix, alphas=ALPHAS)
    return [pycore.mse(left_out.y, fit.predict(left_out.X)) for fit in path]


@stage
def cross_validate(
    train: Dataset, mix: float, folds: int, seed: int
) -> Work[pycore.CrossValidation]:
    """What `pycore.cross_validate` does, written out."""
    # One deal serves every α, so that the penalties are compared on the same rows.
    fold_of = pycore.assign_folds(train.n, folds, seed)
    fold_errors = []
    for fold in range(folds):
        fold_errors.append(score_fold(train, fold_of, fold, mix))
        yield (fold + 1) / folds  # for the progress bar

    # The folds only choose α. The model that we keep is refitted to all the rows.
    refits = pycore.fit_path(train.X, train.y, l1_ratio=mix, alphas=ALPHAS)
    # At each α, this record gives the folds' mean error, weighted by size, and its standard error.
    return pycore.CrossValidation(
        path=refits,
        folds=fold_of,
        fold_sizes=[fold_of.count(fold) for fold in range(folds)],
        errors=transpose(fold_errors),
        settled=[True] * len(ALPHAS),  # fit_path warns of any fit that is not
        notes=[],
    )


def curves_panel(
    cv: pycore.CrossValidation, method: Estimator, training: list[float], held_out: list[float]
) -> Chart:
    stroke, dot, diamond = one_se_marks(cv, method.color)
    marks = [
        landmark("lowest", cv.alpha_min),
        landmark("one SE", cv.alpha_1se),
        Line(ALPHAS, training, dashed=True, weight=1.5, label="training"),
        Line(ALPHAS, held_out, color="grey", label="held out"),
        *cv_marks(cv, method.color, "cross-validated"),
        replace(stroke, key="one SE"),
        dot,
        replace(diamond, key="one SE"),
    ]
    limit = cv.mean[cv.index_min] + cv.se[cv.index_min]
    up = Axis("Mean squared error (₹²)", 0, max(1300, 1.5 * limit))
    return Chart(PENALTY, up, marks, labels="key", height=340)


@sim(
    "Cross-validation",
    caption=r"Synthetic trips. The band reaches one standard error each side of the "
    r"cross-validated error. The held-out curve is drawn for comparison, and plays no part in "
    r"either choice. The penalty is $\alpha$, and the elastic net is an even mix.",
    controls=[
        SIZE,
        Slider("folds", "Folds", 2, 15, 5, whole=True),
        estimator_menu(RIDGE),
        NewSample(label="New folds"),
        NewSample("sample", "New trips"),
    ],
    presets={"Leave one out": {"n": 15, "folds": 15}, "Two tiny folds": {"n": 20, "folds": 2}},
    precompute=["estimator"],
)
def view(n: int, folds: int, estimator: str, seed: int, sample: int) -> Work[View]:
    method = ESTIMATORS[estimator]
    train, test = split(n, sample)
    cv = yield from cross_validate(train, even_mix(method, train), folds, seed)
    lowest, se = cv.mean[cv.index_min], cv.se[cv.index_min]
    gain = 1 - lowest / cv.mean[-1]  # the last α is the lightest

    curves = rmse_curves(cv.path, test)
    training = [rmse**2 for rmse in curves["training"]]
    held_out = [rmse**2 for rmse in curves["held out"]]
    return View(
        [
            curves_panel(cv, method, training, held_out),
            fold_chart(Along(SIZE, n, axis=TRIPS, width="half"), cv.folds, folds),
            say(
                f"For {method.phrase} on {n} trips, the cross-validated error is lowest at "
                f"α = {number(cv.alpha_min, 2)}, where it is {number(lowest)} ± {number(se, 2)}. "
                f"That is {gain:.1%} below its value at the lightest penalty. The largest α "
                f"within one standard error is {number(cv.alpha_1se, 2)}.",
                "half",
            ),
        ],
        shortcuts={"Fifteen trips": {"n": 15}},
        exports=model_exports(cv.fit_min, train, held_out=test),
        facts={"cv": cv, "train": training, "test": held_out, "gain": gain},
    )
