"""Ridge and lasso paths on six features whose true coefficients we know."""

import pycore
from data import six_features, six_features_error
from lib.estimators import ESTIMATORS, LASSO, RIDGE, options, say, truth
from lib.exports import OWN_UNITS, model_exports
from lib.panels import landmark, level, path_chart
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Menu,
    NewSample,
    Slider,
    View,
    just_above,
    listing,
    number,
    sim,
    stage,
)

LAMBDA = Slider("lambda", "Penalty λ", 0.1, 10_000, 10, log=True, play=True)
LAMBDAS = LAMBDA.grid()[::-1]
ERROR = Axis("Test MSE", 3, 12)
COUNT = Axis("Non-zero coefficients", -0.3, 6.3, ticks={k: str(k) for k in (0, 2, 4, 6)})


@stage
def path_and_errors(
    estimator: str, correlation: float, seed: int
) -> tuple[pycore.Path, list[float]]:
    """A fit at every λ, and its error on fresh rows, which is exact because we know the truth."""
    data, method = six_features(correlation, seed), ESTIMATORS[estimator]
    alphas = [method.alpha(lambda_, data.n) for lambda_ in LAMBDAS]
    path = pycore.fit_path(data.X, data.y, l1_ratio=method.l1_ratio, alphas=alphas)
    return path, [six_features_error(fit, data, correlation) for fit in path]


def error_panel(along: Along, errors: list[float], now: float, best: float, noise: float) -> Chart:
    marks = [level("noise alone", noise**2), landmark("lowest", best), along.line(errors)]
    return along.chart(ERROR, *marks, now=[now], height=270)


def count_panel(along: Along, path: pycore.Path, now: int) -> Chart:
    counts = along.line([len(fit.active) for fit in path], steps=True)
    return along.chart(COUNT, counts, now=[now], height=172)


@sim(
    "Path lab",
    caption=r"Forty synthetic rows. Three features are real (solid) and three are useless "
    r"(dashed). The test error is exact, over endless fresh rows. The penalty is "
    r"$\lambda$ in $\RSS + \lambda \cdot \text{penalty}$, on standardized features.",
    controls=[
        LAMBDA,
        Slider("correlation", "Correlation", 0, 0.99, 0, step=0.01),
        Menu("estimator", "Estimator", options(LASSO, RIDGE)),
        NewSample(default=2),
    ],
    presets={"Only the real three": {"lambda": 31.6}, "Tangled features": {"correlation": 0.9}},
    precompute=["estimator"],
)
def view(lambda_: float, correlation: float, estimator: str, seed: int) -> View:
    data, method = six_features(correlation, seed), ESTIMATORS[estimator]
    path, errors = path_and_errors(estimator, correlation, seed)
    fit = path.at(method.alpha(lambda_, data.n))
    kept = [data.names[j] for j in fit.active]
    error = six_features_error(fit, data, correlation)
    ols_error = six_features_error(path.at(0), data, correlation)
    best = LAMBDAS[errors.index(min(errors))]

    landmarks = {"lowest error": best}
    if method is LASSO:  # no penalty empties ridge
        landmarks["all zero"] = just_above(2 * data.n * path.alpha_max)
    along = Along(LAMBDA, lambda_, LAMBDAS, method.color, width="half")
    axis = Axis.around("Coefficient", [-2.5, 2.5], *path.coefs)
    survivors = "all six features" if len(kept) == data.p else listing(kept, "nothing")
    return View(
        [
            path_chart(
                along, axis, data.names, path.coefs, fit.coef, dashed=data.useless, height=270
            ),
            error_panel(along, errors, error, best, data.noise_sd),
            Bars(
                data.names,
                [method.series(fit.coef)],
                axis,
                reference=truth(data.true_coef),
                width="half",
            ),
            count_panel(along, path, len(kept)),
            say(
                f"At λ = {number(lambda_)} {method.phrase} keeps {survivors}. "
                f"Its test MSE is {error:.2f}, against {ols_error:.2f} for least squares."
            ),
        ],
        landmarks={"lambda": landmarks},
        shortcuts={"Ridge instead": {"estimator": "ridge"}},
        exports=model_exports(fit, data, OWN_UNITS),
        facts={
            "coef": fit.coef,
            "kept": kept,
            "error": error,
            "ols_error": ols_error,
            "best": best,
            "lambdas": LAMBDAS,
            "coefs": path.coefs,
            "errors": errors,
        },
    )
