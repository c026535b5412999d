"""Twice as many features as trips: what each penalty keeps, and how well it predicts."""

import pycore
from data import new_city
from lib.estimators import ESTIMATORS, OLS, RIDGE, estimator_menu, say, truth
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
    plain = fresh_rmse(cv.path.at(0), city)
    return {"5-fold choice": cv.alpha_min, "one SE": cv.alpha_1se, "least squares": plain}


@precomputed
def refits(estimator: str, seed: int) -> Work[list[float | None]]:
    errors: list[float | None] = []
    for fit in (yield from portion(trace(estimator, seed), 0, 0.4)).fits:
        errors.append(refit_error(fit, seed))
        yield 0.4 + 0.6 * len(errors) / len(ALPHAS)
    return errors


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
    refitted = yield from portion(refits(estimator, seed), 0.15, 0.3)
    marked = dict((yield from portion(landmarks(estimator, seed), 0.3, 1)))
    fit, color, plain = path.at(alpha), method.color, marked.pop("least squares")
    kept, error = census(fit, city), fresh_rmse(fit, city)
    again = refitted[ALPHAS.index(alpha)] if alpha in ALPHAS else refit_error(fit, seed)
    paired = [j for real, name in enumerate(city.decoys) for j in (real, city.index(name))]
    bars = Bars(
        ["↳ " * (not city.true_coef[j]) + city.names[j] for j in paired],
        [method.series([fit.coef_std[j] for j in paired])],
        Axis(PER_SD, -25, 25),
        reference=truth([city.true_coef[j] * pycore.sd(city.column(j)) for j in paired]),
        decimals=1,
        width="half",
    )
    along = Along(ALPHA, alpha, ALPHAS, color, width="half")
    marks = [
        level("noise alone", city.noise_sd),
        Rule(y=plain, color=OLS.color, label="least squares"),
        landmark("5-fold", marked["5-fold choice"]),
        along.line([fresh_rmse(one, city) for one in path.fits], method.label),
        *[along.line(refitted, "refit", dashed=True, weight=1.5)] * (method is not RIDGE),
    ]
    noise = [j for j, kind in enumerate(kinds(city)) if kind == "noise" and fit.coef[j]]
    places, heights = [j + 1 for j in noise], [fit.coef_std[j] for j in noise]
    stems = [
        Rule(y=0, color="grey"),
        Segments(places, [0] * len(noise), places, heights, color=color),
        Points(places, heights, color=color, size=2, names=[city.names[j] for j in noise]),
    ]
    real, decoys, others = (len(kept[kind]) for kind in KINDS)
    refit = f" and ₹{again:.1f} for the refit." if again else ". It keeps too many to refit."
    return View(
        [
            bars,
            along.chart(ERROR, *marks, now=[error], labels="key", height=310),
            Chart(NOISE, STEMS, stems, title="The noise features", width="half", height=160),
            say(
                f"At α = {number(alpha)} {method.phrase} keeps {real} of the 6 real features, "
                f"{decoys} of their decoys and {others} of the noise features. Its RMSE is "
                f"₹{error:.1f}, against ₹{plain:.1f} for least squares of minimum norm" + refit,
                "half",
            ),
        ],
        landmarks={"alpha": marked},
        exports=model_exports(fit, city),
        facts=kept | marked | {"error": error, "plain": plain, "refit": again, "fit": fit},
    )
