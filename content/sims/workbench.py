"""Any of the four estimators, on any choice of the surge features."""

import pycore
from data import Dataset
from lib.estimators import ESTIMATORS, LASSO, NET, OLS, RIDGE, options, say, truth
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
def trace(features: tuple[str, ...], mix: float, ols: bool) -> tuple[Dataset, Dataset, pycore.Path]:
    train, test = (trips.columns(FEATURES[key] for key in features) for trips in (TRAIN, TEST))
    path = pycore.fit_path(train.X, train.y, l1_ratio=mix, alphas=ALPHAS)
    if ols:  # Least squares has no penalty, so it is the same at every alpha.
        path = pycore.Path(path.method, path.alphas, [path.at(0)] * len(ALPHAS))
    return train, test, path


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
    train, test, path = trace(features, l1_ratio(estimator, mix), method is OLS)
    fit = path.at(0 if method is OLS else alpha)
    predicted, coef = fit.predict(test.X), dict(zip(train.names, fit.coef_std, strict=True))
    seen, unseen, r2 = rmse(fit, train), rmse(fit, test), pycore.r2(test.y, predicted)
    bars = Bars(
        [name if name in coef else f"{name} (off)" for name in TRAIN.names],
        [method.series([coef.get(name, 0.0) for name in TRAIN.names])],
        Axis.around(PER_SD, [-15, 15], *path.coefs_std),
        reference=truth(TRAIN.true_coef_std),
        decimals=1,
        width="half",
    )
    trips = Points(test.y, predicted, color=method.color, opacity=0.8)
    return View(
        [
            bars,
            Chart(ACTUAL, PREDICTED, [PERFECT, trips], width="half", height=265),
            error_chart(Along(ALPHA, alpha, ALPHAS, method.color), path, fit, train, test),
            say(
                f"{method.phrase.capitalize()} uses {count(len(fit.active), 'feature')}, out of "
                f"{train.p} on offer. Its RMSE is ₹{seen:.1f} on the training "
                f"trips and ₹{unseen:.1f} on the held-out ones.\nThe noise alone, which no model "
                f"can predict, has a standard deviation of ₹{TRAIN.noise_sd:.0f}.",
                "half",
            ),
        ],
        landmarks={"alpha": all_zero(path)},
        idle=["alpha"] * (method is OLS) + ["mix"] * (method is not NET),
        exports=model_exports(fit, train, held_out=test),
        facts={"coef": coef, "train": seen, "test": unseen, "r2": r2, "predicted": predicted},
    )
