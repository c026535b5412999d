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
    # Only the family differs from a path in rupees: the loss is the mean log-loss.
    work = pycore.fit_path_steps(TRIPS.X, TRIPS.y, l1_ratio=mix, alphas=ALPHAS, family="binomial")
    return (yield from work)


def outcome(fit: pycore.Fit, gone: list[str], chances: list[float]) -> str:
    if not fit.active:
        return f"drops every feature. Each trip gets the same probability, {chances[0]:.2f}"
    return (
        f"drops {listing(gone, 'nothing')}. Its probabilities run from "
        f"{number(min(chances), 2)} to {number(max(chances), 4)}"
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
    method = ESTIMATORS[estimator]
    path = yield from trace(l1_ratio(estimator, mix))
    fit = path.at(alpha)
    gone = dropped(fit, TRIPS.names)
    chances = fit.predict(TRIPS.X)

    along = Along(ALPHA, alpha, ALPHAS, method.color)
    paths = path_chart(
        along,
        COEFFICIENT,
        TRIPS.names,
        path.coefs_std,
        fit.coef_std,
        dashed=TRAIN.useless,
        height=360,
    )
    sentence = say(
        f"At α = {number(alpha)} {method.phrase} {outcome(fit, gone, chances)}, and its mean "
        f"log-loss on the training trips is {fit.loss:.3f}."
    )
    return View(
        [paths, sentence],
        landmarks={"alpha": all_zero(path)},
        idle=[] if method is NET else ["mix"],
        exports=model_exports(fit, TRIPS),
        facts={"fit": fit, "dropped": gone, "chances": chances, "path": path},
    )
