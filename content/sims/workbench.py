"""Any of the four estimators, on any choice of the surge features."""

import pycore
from data import Dataset
from lib.estimators import ESTIMATORS, LASSO, NET, OLS, RIDGE, Estimator, options, say, truth
from lib.exports import model_exports
from lib.panels import all_zero
from lib.trip_errors import error_chart
from lib.trips import ALPHAS, FEATURES, MIX, PER_SD, alpha_slider, l1_ratio, rmse, split
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Line,
    Menu,
    MultiSelect,
    Note,
    Points,
    View,
    count,
    sim,
    stage,
)

TRAIN, TEST = split()
ALPHA = alpha_slider(0.001)
ACTUAL, PREDICTED = Axis("Actual surge (₹)", 0, 180), Axis("Predicted surge (₹)", 0, 180)
PERFECT = Line(
    ACTUAL.ends,
    ACTUAL.ends,
    color="grey",
    dashed=True,
    weight=1,
    label="perfect",
    label_at=165,
    guide=True,
)


@stage
def trips_with(features: tuple[str, ...]) -> tuple[Dataset, Dataset]:
    names = [FEATURES[key] for key in features]
    return TRAIN.columns(names), TEST.columns(names)


@stage
def fitted_path(train: Dataset, method: Estimator, mix: float) -> pycore.Path:
    """Fitted afresh for each choice of features, since a coefficient depends on its company."""
    path = pycore.fit_path(train.X, train.y, l1_ratio=mix, alphas=ALPHAS)
    if method is OLS:  # it has no penalty, so it is the same at every α
        return pycore.Path(path.method, path.alphas, [path.at(0)] * len(ALPHAS))
    return path


def coefficients_panel(method: Estimator, coef: dict[str, float], path: pycore.Path) -> Bars:
    """Every feature keeps its row, so that the bars hold still as features are turned off."""
    labels = [name if name in coef else f"{name} (off)" for name in TRAIN.names]
    bars = method.series([coef.get(name, 0.0) for name in TRAIN.names])
    axis = Axis.around(PER_SD, [-15, 15], *path.coefs_std)
    return Bars(
        labels, [bars], axis, reference=truth(TRAIN.true_coef_std), decimals=1, width="half"
    )


def predictions_panel(method: Estimator, predicted: list[float]) -> Chart:
    trips = Points(TEST.y, predicted, color=method.color, opacity=0.8)
    return Chart(ACTUAL, PREDICTED, [PERFECT, trips], width="half", height=265)


def idle_controls(method: Estimator) -> list[str]:
    if method is OLS:
        return ["alpha", "mix"]
    return [] if method is NET else ["mix"]


@sim(
    "The workbench",
    caption=r"Synthetic trips: 150 to train on, and 50 held out. The dots are the held-out trips. "
    r"The penalty is $\alpha$, added to the mean loss, on standardized features.",
    controls=[
        ALPHA,
        MIX,
        Menu("estimator", "Estimator", options(OLS, RIDGE, LASSO, NET), default=LASSO.key),
        MultiSelect("features", "Features", FEATURES),
    ],
    presets={
        "A light lasso": {"alpha": 0.501},
        "Too heavy": {"alpha": 15.8},
        "Bad weather alone": {"estimator": "ols", "features": ["bad-weather"]},
    },
    precompute=["estimator"],
)
def view(alpha: float, mix: float, estimator: str, features: tuple[str, ...]) -> View:
    if not features:
        advice = "With no features, every trip gets the same prediction. Tick at least one."
        return View([Note(advice, {"Use all nine": {"features": list(FEATURES)}})])
    method = ESTIMATORS[estimator]
    train, test = trips_with(features)
    path = fitted_path(train, method, l1_ratio(estimator, mix))
    fit = path.at(0 if method is OLS else alpha)
    coef = dict(zip(train.names, fit.coef_std, strict=True))
    predicted = fit.predict(test.X)
    training, held_out = rmse(fit, train), rmse(fit, test)
    return View(
        [
            coefficients_panel(method, coef, path),
            predictions_panel(method, predicted),
            error_chart(Along(ALPHA, alpha, ALPHAS, method.color), path, fit, train, test),
            say(
                f"{method.phrase.capitalize()} uses {count(len(fit.active), 'feature')}, out of "
                f"{train.p} on offer. Its RMSE is ₹{training:.1f} on the training "
                f"trips and ₹{held_out:.1f} on the held-out ones.\nThe noise alone, which no model "
                f"can predict, has a standard deviation of ₹{TRAIN.noise_sd:.0f}.",
                "half",
            ),
        ],
        landmarks={"alpha": all_zero(path)},
        idle=idle_controls(method),
        exports=model_exports(fit, train, held_out=test),
        facts={
            "coef": coef,
            "train": training,
            "test": held_out,
            "r2": pycore.r2(test.y, predicted),
            "predicted": predicted,
        },
    )
