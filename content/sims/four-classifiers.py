"""Four classifiers, tuned on the training trips, beside a regression that saw the surge itself."""

from dataclasses import replace

import pycore
from lib.classification.surge_classes import TEST, TRAIN, cut_slider, fresh_trips, scorecard
from lib.estimator_table import comparison_table
from lib.estimators import LASSO, NET, OLS, RIDGE, Estimator
from lib.exports import data_export, each_code
from lib.trips import alpha_grid
from pycore.sim import Axis, Chart, Points, Sentence, View, Work, precomputed, sim

TUNED = (RIDGE, LASSO, NET)
PLAIN, REGRESSION = replace(OLS, label="No penalty"), replace(OLS, label="Regress, then cut")
ALPHAS = alpha_grid(0.001, 0.1, 9)
LOSS = Axis("Log-loss (lower is better)", 0.1, 0.5)


@precomputed
def tuned_alphas(cut: float) -> Work[list[float]]:
    mixes, labels = [method.l1_ratio for method in TUNED], TRAIN.labels(cut)
    work = pycore.cross_validate_mixes_steps(
        TRAIN.X, labels, mixes, alphas=ALPHAS, family="binomial"
    )
    return [cv.alpha_min for cv in (yield from work)]


def fit_all(cut: float, alphas: list[float]) -> Work[dict[Estimator, pycore.Fit]]:
    labels = TRAIN.labels(cut)
    fits = {}
    for method, alpha in zip((PLAIN, *TUNED), (0, *alphas), strict=True):
        fit = yield from pycore.fit_steps(TRAIN.X, labels, alpha, method.l1_ratio, "binomial")
        if not fit.separated:  # separated classes have no best fit to score
            fits[method] = fit
    fits[REGRESSION] = pycore.fit(TRAIN.X, TRAIN.y, 0)  # it sees rupees, and not labels
    return fits


def baseline_accuracy(cut: float) -> float:
    """On the held-out trips, of always giving the training trips' commoner label."""
    commoner = int(pycore.mean(TRAIN.labels(cut)) > 0.5)
    return TEST.labels(cut).count(commoner) / TEST.n


def loss_chart(names: list[str], held: list[float], fresh: list[float]) -> Chart:
    rows = range(1, len(names) + 1)
    dots = [
        Points(held, rows, color="grey", hollow=True, size=4.5, names=names, label="50 held out"),
        Points(fresh, rows, size=4.5, shape="diamond", names=names, label="1,000 fresh"),
    ]
    return Chart(LOSS, Axis.rows(names), dots, labels="key", width="two-thirds", height=210)


@sim(
    "Four classifiers",
    caption=r"Synthetic trips. Each $\alpha$ has the lowest 5-fold log-loss within the 150 "
    r"training trips, and the elastic net has $\rho = 0.5$. The table scores the 50 held-out "
    r"trips, with accuracy at a threshold of one half.",
    controls=[cut_slider(50, 140, stops=(60, 80, 120))],
    presets={"A rare event": {"cut": 140}, "Separated classes": {"cut": 50}},
)
def view(cut: float) -> Work[View]:
    alphas = yield from tuned_alphas(cut)
    fits = yield from fit_all(cut, alphas)
    loss, auc, accuracy = scorecard(fits.values(), TEST, cut)
    fresh_loss, _, _ = scorecard(fits.values(), fresh_trips(), cut)
    baseline = baseline_accuracy(cut)
    separated = PLAIN not in fits

    columns = {
        "Log-loss": [f"{value:.3f}" for value in loss],
        "AUC": [f"{value:.3f}" for value in auc],
        "Accuracy": [f"{value:.0%}" for value in accuracy],
    }
    table = comparison_table(fits, columns, TRAIN.names)
    chart = loss_chart([method.label for method in fits], loss, fresh_loss)
    *classifiers, regression = fresh_loss
    text = (
        f"Always giving the commoner answer has an accuracy of {baseline:.0%}. On the fresh trips "
        f"the best classifier has a log-loss of {min(classifiers):.3f}, and the regression "
        f"{regression:.3f}."
    )
    if separated:
        text += "\nThe training classes are separated, so there is no fit without a penalty."
    used = {"Data": TRAIN, "Held-out data": TEST, "Fresh data": fresh_trips()}
    exports = [data_export(trips, name, high=trips.labels(cut)) for name, trips in used.items()]
    exports += each_code({method: fits[method] for method in TUNED}, TRAIN.classes(cut))
    return View(
        [table, chart, Sentence(text, width="third")],
        exports=exports,
        facts={
            "alphas": alphas,
            "loss": loss,
            "auc": auc,
            "accuracy": accuracy,
            "fresh": fresh_loss,
            "baseline": baseline,
            "separated": separated,
        },
    )
