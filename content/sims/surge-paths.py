"""Every surge coefficient at every penalty, with the choice of cross-validation marked."""

import pycore
from lib.estimators import ESTIMATORS, NET, estimator_menu, say
from lib.exports import model_exports
from lib.panels import all_zero, landmark, path_chart
from lib.trips import ALPHAS, MIX, alpha_slider, dropped, l1_ratio, split
from pycore.sim import Along, Axis, Chart, View, Work, listing, number, sim, stage

TRAIN, _ = split()
ALPHA = alpha_slider(1)
COEFFICIENT = Axis("₹ per standard deviation", -15, 15)


@stage
def tuned_path(mix: float) -> Work[pycore.CrossValidation]:
    """A path cannot say which of its fits predicts best, so five folds score each of them."""
    steps = pycore.cross_validate_steps(TRAIN.X, TRAIN.y, l1_ratio=mix, alphas=ALPHAS, folds=5)
    return (yield from steps)


def paths_panel(along: Along, cv: pycore.CrossValidation, fit: pycore.Fit) -> Chart:
    choice = landmark("5-fold choice", cv.alpha_min)
    return path_chart(
        along,
        COEFFICIENT,
        TRAIN.names,
        cv.path.coefs_std,
        fit.coef_std,
        choice,
        dashed=TRAIN.useless,
        height=380,
    )


def name_the_dropped(fit: pycore.Fit) -> str:
    if not fit.active:
        return "every feature"
    return listing(dropped(fit, TRAIN.names), "nothing")


@sim(
    "Paths on the surge data",
    caption=r"The 150 synthetic training trips. Dashed features have no effect of their own. The "
    r"penalty is $\alpha$, added to the mean loss, on standardized features.",
    controls=[ALPHA, MIX, estimator_menu()],
    presets={
        "A useless feature wins": {"alpha": 6.31},
        "Nearly the lasso": {"estimator": "net", "mix": 0.99},
    },
    precompute=["estimator"],
)
def view(alpha: float, mix: float, estimator: str) -> Work[View]:
    method = ESTIMATORS[estimator]
    cv = yield from tuned_path(l1_ratio(estimator, mix))
    fit = cv.path.at(alpha)
    return View(
        [
            paths_panel(Along(ALPHA, alpha, ALPHAS, method.color), cv, fit),
            say(
                f"At α = {number(alpha)} {method.phrase} drops {name_the_dropped(fit)}. Five-fold "
                f"cross-validation chooses α = {number(cv.alpha_min, 2)}, which drops "
                f"{name_the_dropped(cv.fit_min)}."
            ),
        ],
        landmarks={"alpha": {"5-fold choice": cv.alpha_min, **all_zero(cv.path)}},
        idle=[] if method is NET else ["mix"],
        exports=model_exports(fit, TRAIN),
        facts={
            "coef": dict(zip(TRAIN.names, fit.coef_std, strict=True)),
            "dropped": dropped(fit, TRAIN.names),
            "choice": cv.alpha_min,
            "coefs": cv.path.coefs_std,
        },
    )
