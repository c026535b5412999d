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
LAMBDAS, ERROR = LAMBDA.grid()[::-1], Axis("Test MSE", 3, 12)
COUNT = Axis("Non-zero coefficients", -0.3, 6.3, ticks={k: str(k) for k in (0, 2, 4, 6)})


@stage
def trace(estimator: str, correlation: float, seed: int) -> tuple[pycore.Path, list[float]]:
    data, method = six_features(correlation, seed), ESTIMATORS[estimator]
    alphas = [method.alpha(lam, data.n) for lam in LAMBDAS]
    path = pycore.fit_path(data.X, data.y, l1_ratio=method.l1_ratio, alphas=alphas)
    return path, [six_features_error(fit, data, correlation) for fit in path.fits]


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
    path, errors = trace(estimator, correlation, seed)
    fit, best = path.at(method.alpha(lambda_, data.n)), LAMBDAS[errors.index(min(errors))]
    error, plain = (six_features_error(one, data, correlation) for one in (fit, path.at(0)))
    kept, axis = (
        [data.names[j] for j in fit.active],
        Axis.around("Coefficient", [-2.5, 2.5], *path.coefs),
    )
    along = Along(LAMBDA, lambda_, LAMBDAS, method.color, width="half")
    guides = [level("noise alone", data.noise_sd**2), landmark("lowest", best)]
    counts = along.line([len(one.active) for one in path.fits], steps=True)
    empty = {"all zero": just_above(2 * data.n * path.alpha_max)} if method is LASSO else {}
    return View(
        [
            path_chart(
                along, axis, data.names, path.coefs, fit.coef, dashed=data.useless, height=270
            ),
            along.chart(ERROR, *guides, along.line(errors), now=[error], height=270),
            Bars(
                data.names,
                [method.series(fit.coef)],
                axis,
                reference=truth(data.true_coef),
                width="half",
            ),
            along.chart(COUNT, counts, now=[len(kept)], height=172),
            say(
                f"At λ = {number(lambda_)} {method.phrase} keeps "
                f"{'all six features' if len(kept) == data.p else listing(kept, 'nothing')}. "
                f"Its test MSE is {error:.2f}, against {plain:.2f} for least squares."
            ),
        ],
        landmarks={"lambda": {"lowest error": best} | empty},
        shortcuts={"Ridge instead": {"estimator": "ridge"}},
        exports=model_exports(fit, data, OWN_UNITS),
        facts={"coef": fit.coef, "kept": kept, "error": error, "ols_error": plain, "best": best}
        | {"lambdas": LAMBDAS, "coefs": path.coefs, "errors": errors},
    )
