"""Every coefficient of the high-surge classifier, at every penalty."""

import pycore
from data import SURGE_CUT
from lib.classification.surge_classes import TRAIN
from lib.estimators import ESTIMATORS, NET, estimator_menu, say
from lib.exports import model_exports
from lib.panels import all_zero, path_chart
from lib.trips import MIX, alpha_grid, alpha_slider, dropped, l1_ratio
from pycore.sim import Along, Axis, View, Work, listing, number, sim, stage

ALPHAS = alpha_grid(0.001, 10, 41)
ALPHA, COEFFICIENT = alpha_slider(0.01, ALPHAS), Axis("Log-odds per standard deviation", -2.2, 2.2)
TRIPS = TRAIN.classes(SURGE_CUT)


@stage
def trace(mix: float) -> Work[pycore.Path]:
    return (
        yield from pycore.fit_path_steps(
            TRIPS.X, TRIPS.y, l1_ratio=mix, alphas=ALPHAS, family="binomial"
        )
    )


@sim(
    "Paths under log-loss",
    caption=r"The 150 synthetic training trips, cut at ₹100. Dashed features have no effect of "
    r"their own. The penalty is $\alpha$, added to the mean log-loss, on standardized features.",
    controls=[ALPHA, MIX, estimator_menu(label="Penalty")],
    presets={"A useless feature wins": {"alpha": 0.1}, "No features left": {"alpha": 0.316}},
    precompute=["estimator"],
)
def view(alpha: float, mix: float, estimator: str) -> Work[View]:
    method, path = ESTIMATORS[estimator], (yield from trace(l1_ratio(estimator, mix)))
    fit, along = path.at(alpha), Along(ALPHA, alpha, ALPHAS, method.color)
    gone, chances = dropped(fit, TRIPS.names), fit.predict(TRIPS.X)
    paths = path_chart(
        along,
        COEFFICIENT,
        TRIPS.names,
        path.coefs_std,
        fit.coef_std,
        dashed=TRAIN.useless,
        height=360,
    )
    outcome = (
        f"{listing(gone, 'nothing')}. Its probabilities run from {number(min(chances), 2)} to "
        f"{number(max(chances), 4)}"
        if fit.active
        else f"every feature. Each trip gets the same probability, {chances[0]:.2f}"
    )
    sentence = say(
        f"At α = {number(alpha)} {method.phrase} drops {outcome}, and its mean log-loss on the "
        f"training trips is {fit.loss:.3f}."
    )
    return View(
        [paths, sentence],
        landmarks={"alpha": all_zero(path)},
        idle=[] if method is NET else ["mix"],
        exports=model_exports(fit, TRIPS),
        facts={"fit": fit, "dropped": gone, "chances": chances, "path": path},
    )
