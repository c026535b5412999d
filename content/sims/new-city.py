"""Twice as many features as trips: what each penalty keeps, and how well it predicts."""

import pycore
from data import Dataset, new_city
from lib.estimators import ESTIMATORS, OLS, RIDGE, Estimator, estimator_menu, say, truth
from lib.exports import model_exports
from lib.panels import landmark, level
from lib.trips import PER_SD, alpha_grid, alpha_slider
from lib.wide_data.new_city import KINDS, census, fresh_rmse, kinds
from pycore import portion
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    NewSample,
    Points,
    Rule,
    Segments,
    View,
    Work,
    number,
    precomputed,
    sim,
    stage,
)

ALPHAS = alpha_grid(0.1, 100, 31)
ALPHA, ERROR = alpha_slider(5.01, ALPHAS), Axis("RMSE on fresh trips (₹)", 10, 42)
NOISE, STEMS = Axis("Feature", 12, 121), Axis("Coefficient (₹)", -10, 10)
MIXES = {"lasso": 1.0, "ridge": 0.0, "net": 0.9}


@stage
def trace(estimator: str, seed: int) -> Work[pycore.Path]:
    city = new_city(seed)
    return (
        yield from pycore.fit_path_steps(city.X, city.y, l1_ratio=MIXES[estimator], alphas=ALPHAS)
    )


def refit_error(fit: pycore.Fit, seed: int) -> float | None:
    """None where so many features are kept that the refit could match every trip."""
    return fresh_rmse(pycore.refit(fit), new_city(seed)) if len(fit.active) < fit.n - 1 else None


@precomputed
def landmarks(estimator: str, seed: int) -> Work[dict[str, float]]:
    city = new_city(seed)
    cv = yield from pycore.cross_validate_steps(
        city.X, city.y, l1_ratio=MIXES[estimator], alphas=ALPHAS
    )
    # With more features than rows, no penalty means the perfect fit of minimum norm.
    plain = fresh_rmse(cv.path.at(0), city)
    return {"5-fold choice": cv.alpha_min, "one SE": cv.alpha_1se, "least squares": plain}


@precomputed
def refits(estimator: str, seed: int) -> Work[list[float | None]]:
    errors: list[float | None] = []
    for fit in (yield from portion(trace(estimator, seed), 0, 0.4)).fits:
        errors.append(refit_error(fit, seed))
        yield 0.4 + 0.6 * len(errors) / len(ALPHAS)
    return errors


def real_and_decoy_bars(fit: pycore.Fit, city: Dataset, method: Estimator) -> Bars:
    features, names = [], []
    for real, decoy in zip(city.real_features, city.decoys, strict=True):
        features += [real, city.index(decoy)]
        names += [city.names[real], f"↳ {decoy}"]
    fitted = method.series([fit.coef_std[j] for j in features])
    true = truth([city.true_coef[j] * pycore.sd(city.column(j)) for j in features])
    return Bars(names, [fitted], Axis(PER_SD, -25, 25), reference=true, decimals=1, width="half")


def noise_chart(fit: pycore.Fit, city: Dataset, method: Estimator) -> Chart:
    noise = [j for j, kind in enumerate(kinds(city)) if kind == "noise" and fit.coef[j]]
    places = [j + 1 for j in noise]
    heights = [fit.coef_std[j] for j in noise]
    stems = [
        Rule(y=0, color="grey"),
        Segments(places, [0] * len(noise), places, heights, color=method.color),
        Points(places, heights, color=method.color, size=2, names=[city.names[j] for j in noise]),
    ]
    return Chart(NOISE, STEMS, stems, title="The noise features", width="half", height=160)


@sim(
    "A new city",
    caption=r"Sixty synthetic trips and 120 features. An arrow marks the decoy of the feature "
    r"above it. Errors are exact, over endless fresh trips. The refit is least squares on the "
    r"features kept. The penalty is $\alpha$, and here the elastic net has $\rho = 0.9$.",
    controls=[ALPHA, estimator_menu(), NewSample()],
    presets={
        "Too light": {"alpha": 0.1},
        "Too heavy": {"alpha": 15.8},
        "Ridge at its lightest": {"alpha": 0.1, "estimator": "ridge"},
    },
    precompute=["estimator"],
)
def view(alpha: float, estimator: str, seed: int) -> Work[View]:
    city, method = new_city(seed), ESTIMATORS[estimator]
    path = yield from portion(trace(estimator, seed), 0, 0.15)
    refit_errors = yield from portion(refits(estimator, seed), 0.15, 0.3)
    tuned = yield from portion(landmarks(estimator, seed), 0.3, 1)
    choices = {rule: tuned[rule] for rule in ("5-fold choice", "one SE")}
    plain = tuned["least squares"]
    fit = path.at(alpha)
    kept = census(fit, city)
    error = fresh_rmse(fit, city)
    refit = refit_errors[ALPHAS.index(alpha)] if alpha in ALPHAS else refit_error(fit, seed)

    along = Along(ALPHA, alpha, ALPHAS, method.color, width="half")
    marks = [
        level("noise alone", city.noise_sd),
        Rule(y=plain, color=OLS.color, label="least squares"),
        landmark("5-fold", choices["5-fold choice"]),
        along.line([fresh_rmse(one, city) for one in path.fits], method.label),
    ]
    if method is not RIDGE:  # ridge drops nothing, so it has no list to refit
        marks.append(along.line(refit_errors, "refit", dashed=True, weight=1.5))
    error_chart = along.chart(ERROR, *marks, now=[error], labels="key", height=310)
    real, decoys, others = (len(kept[kind]) for kind in KINDS)
    ending = f" and ₹{refit:.1f} for the refit." if refit else ". It keeps too many to refit."
    sentence = say(
        f"At α = {number(alpha)} {method.phrase} keeps {real} of the 6 real features, "
        f"{decoys} of their decoys and {others} of the noise features. Its RMSE is "
        f"₹{error:.1f}, against ₹{plain:.1f} for least squares of minimum norm{ending}",
        "half",
    )
    return View(
        [
            real_and_decoy_bars(fit, city, method),
            error_chart,
            noise_chart(fit, city, method),
            sentence,
        ],
        landmarks={"alpha": choices},
        exports=model_exports(fit, city),
        facts=kept | choices | {"error": error, "plain": plain, "refit": refit, "fit": fit},
    )
