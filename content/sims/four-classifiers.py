"""Four classifiers, tuned on the training trips, beside a regression that saw the surge itself."""

from dataclasses import replace

import pycore
from lib.classification.surge_classes import TEST, TRAIN, cut_slider, fresh_trips, scorecard
from lib.estimator_table import comparison_table
from lib.estimators import LASSO, NET, OLS, RIDGE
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


@sim(
    "Four classifiers",
    caption=r"Synthetic trips. Each $\alpha$ has the lowest 5-fold log-loss within the 150 "
    r"training trips, and the elastic net has $\rho = 0.5$. The table scores the 50 held-out "
    r"trips, with accuracy at a threshold of one half.",
    controls=[cut_slider(50, 140, stops=(60, 80, 120))],
    presets={"A rare event": {"cut": 140}, "Separated classes": {"cut": 50}},
)
def view(cut: float) -> Work[View]:
    train, alphas, fits = TRAIN.classes(cut), (yield from tuned_alphas(cut)), {}
    for m, alpha in zip((PLAIN, *TUNED), (0, *alphas), strict=True):
        fits[m] = yield from pycore.fit_steps(train.X, train.y, alpha, m.l1_ratio, "binomial")
    fits[REGRESSION] = pycore.fit(TRAIN.X, TRAIN.y, 0)
    fits = {method: fit for method, fit in fits.items() if not fit.separated}
    loss, auc, accuracy = scorecard(fits.values(), TEST, cut)
    later, _, _ = scorecard(fits.values(), fresh_trips(), cut)
    columns = {
        "Log-loss": [f"{value:.3f}" for value in loss],
        "AUC": [f"{value:.3f}" for value in auc],
        "Accuracy": [f"{value:.0%}" for value in accuracy],
    }
    names, rows = [method.label for method in fits], range(1, len(fits) + 1)
    dots = [
        Points(loss, rows, color="grey", hollow=True, size=4.5, names=names, label="50 held out"),
        Points(later, rows, size=4.5, shape="diamond", names=names, label="1,000 fresh"),
    ]
    baseline = pycore.mean([label == (2 * sum(train.y) > train.n) for label in TEST.labels(cut)])
    sentence = Sentence(
        f"Always giving the commoner answer has an accuracy of {baseline:.0%}. On the fresh trips "
        f"the best classifier has a log-loss of {min(later[:-1]):.3f}, and the regression "
        f"{later[-1]:.3f}."
        + "\nThe training classes are separated, so there is no fit without a penalty."
        * (PLAIN not in fits),
        width="third",
    )
    used = {"Data": TRAIN, "Held-out data": TEST, "Fresh data": fresh_trips()}
    chart = Chart(LOSS, Axis.rows(names), dots, labels="key", width="two-thirds", height=210)
    return View(
        [comparison_table(fits, columns, TRAIN.names), chart, sentence],
        exports=[data_export(trips, name, high=trips.labels(cut)) for name, trips in used.items()]
        + each_code({method: fits[method] for method in TUNED}, train),
        facts={"alphas": alphas, "loss": loss, "auc": auc, "accuracy": accuracy, "fresh": later}
        | {"baseline": baseline, "separated": PLAIN not in fits},
    )
