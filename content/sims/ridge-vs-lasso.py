"""Ridge and the lasso side by side, on three synthetic data sets that favour different ones."""

from dataclasses import replace

import pycore
from data import Dataset, housing, medical, sparse
from lib.estimators import LASSO, OLS, RIDGE, Estimator, say
from lib.exports import data_export, each_code
from lib.panels import landmark, path_chart
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Menu,
    NewSample,
    Slider,
    Toggle,
    View,
    Work,
    count,
    just_above,
    number,
    precomputed,
    sim,
    stage,
)

SETS = {"housing": housing, "sparse": sparse, "medical": medical}
METHODS = (RIDGE, LASSO)
TEST_ROWS, SAMPLES = 500, 50
LAMBDA = Slider("lambda", "Penalty λ", 0.1, 10_000, 10, log=True, play=True)
LAMBDAS = LAMBDA.grid()[::-1]
CANDIDATES = LAMBDAS[::4]  # four to a power of ten are enough to choose among


@stage
def fresh_rows(data: str) -> Dataset:
    return SETS[data]().fresh(TEST_ROWS)


@stage
def scaled(data: str, seed: int) -> tuple[Dataset, Dataset]:
    """A sample and fresh rows. Both targets are standardized by the sample's mean and spread."""
    sample = SETS[data](seed)
    centre, spread = pycore.mean(sample.y), pycore.sd(sample.y)

    def rescale(rows: Dataset) -> Dataset:
        targets = tuple((y - centre) / spread for y in rows.y)
        return replace(rows, y=targets, target=f"{sample.target} (standardized)")

    return rescale(sample), rescale(fresh_rows(data))


@stage
def fitted_path(method: Estimator, sample: Dataset) -> pycore.Path:
    alphas = [method.alpha(lambda_, sample.n) for lambda_ in LAMBDAS]
    return pycore.fit_path(sample.X, sample.y, l1_ratio=method.l1_ratio, alphas=alphas)


def contest(data: str, seed: int) -> dict[str, list[float]]:
    """Equal λ would not be fair, so each method picks its own, without seeing the fresh rows.

    The errors are those of ridge, the lasso and least squares, which both must beat to be of use.
    """
    sample, test = scaled(data, seed)
    best, fits = [], []
    for method in METHODS:
        alphas = [method.alpha(lambda_, sample.n) for lambda_ in CANDIDATES]
        cv = pycore.cross_validate(sample.X, sample.y, l1_ratio=method.l1_ratio, alphas=alphas)
        best.append(CANDIDATES[cv.index_min])
        fits.append(cv.fit_min)
    fits.append(pycore.fit(sample.X, sample.y, alpha=0))
    return {"best": best, "errors": [pycore.mse(test.y, fit.predict(test.X)) for fit in fits]}


@precomputed
def contest_on_show(data: str, seed: int) -> dict[str, list[float]]:
    return contest(data, seed)


@precomputed
def tally(data: str) -> Work[dict[str, int]]:
    """One sample can favour any method by luck, so count the wins over many."""
    wins = {"ridge_wins": 0, "ridge_beats_ols": 0, "lasso_beats_ols": 0}
    for done in range(1, SAMPLES + 1):
        ridge, lasso, ols = contest(data, 1000 + done)["errors"]
        wins["ridge_wins"] += ridge < lasso
        wins["ridge_beats_ols"] += ridge < ols
        wins["lasso_beats_ols"] += lasso < ols
        yield done / SAMPLES
    return wins


def path_panel(
    method: Estimator, sample: Dataset, lambda_: float, axis: Axis, chosen: float | None
) -> Chart:
    path = fitted_path(method, sample)
    now = path.at(method.alpha(lambda_, sample.n)).coef_std
    along = Along(LAMBDA, lambda_, LAMBDAS, method.color, width="half")
    marks = [] if chosen is None else [landmark("best", chosen)]
    return path_chart(
        along,
        axis,
        sample.names,
        path.coefs_std,
        now,
        *marks,
        dashed=sample.useless,
        title=method.label,
        height=290,
    )


def verdict(errors: list[float], ridge_wins: int) -> str:
    ridge, lasso, ols = errors
    winner = RIDGE if ridge < lasso else LASSO
    return (
        f"With each at its best λ, {winner.phrase} predicts better here: the test MSE is "
        f"{ridge:.3f} for ridge and {lasso:.3f} for the lasso. Least squares has {ols:.3f}. "
        f"Over {SAMPLES} fresh samples, ridge wins {count(ridge_wins, 'time')} and the lasso "
        f"{SAMPLES - ridge_wins}."
    )


@sim(
    "Ridge against the lasso",
    caption=r"Fifty synthetic rows, with features and target standardized. Dashed features are "
    r"useless. One $\lambda$, in $\RSS + \lambda \cdot \text{penalty}$, moves both cursors, but "
    r"it is not equally strong for the two: compare them each at its own best.",
    controls=[
        LAMBDA,
        Menu("data", "Data", {"housing": "Housing", "sparse": "Sparse", "medical": "Medical"}),
        Toggle("best", "Mark the 5-fold best λ", True),
        NewSample(),
    ],
    precompute=["data", "best"],
)
def view(lambda_: float, data: str, best: bool, seed: int) -> Work[View]:
    sample, test = scaled(data, seed)
    outcome = contest_on_show(data, seed)
    wins = yield from tally(data)
    paths = {method: fitted_path(method, sample) for method in METHODS}
    fits = {method: paths[method].at(method.alpha(lambda_, sample.n)) for method in METHODS}
    ols, ridge, lasso = paths[RIDGE].at(0).coef_std, fits[RIDGE].coef_std, fits[LASSO].coef_std
    largest = max(range(sample.p), key=lambda j: abs(ols[j]))
    zeros = [ridge.count(0), lasso.count(0)]
    left = [ridge[largest] / ols[largest], lasso[largest] / ols[largest]]

    landmarks = {}
    if best:
        landmarks["ridge's best"], landmarks["lasso's best"] = outcome["best"]
    landmarks["lasso empty"] = just_above(2 * sample.n * paths[LASSO].alpha_max)
    axis = Axis.around("Standardized coefficient", ols, [0], *paths[RIDGE].coefs_std)
    bars = [RIDGE.series(ridge), LASSO.series(lasso)]
    return View(
        [
            path_panel(RIDGE, sample, lambda_, axis, landmarks.get("ridge's best")),
            path_panel(LASSO, sample, lambda_, axis, landmarks.get("lasso's best")),
            Bars(
                sample.names,
                bars,
                axis,
                reference=OLS.series(ols),
                title="At this penalty",
                width="two-thirds",
            ),
            say(
                f"At λ = {number(lambda_)} ridge has set {zeros[0]} of the {sample.p} coefficients "
                f"to zero, and the lasso {zeros[1]}. For {sample.names[largest]}, ridge gives "
                f"{left[0]:.0%} of the least-squares value and the lasso {left[1]:.0%}.\n"
                + verdict(outcome["errors"], wins["ridge_wins"]),
                "third",
            ),
        ],
        landmarks={"lambda": landmarks},
        exports=[data_export(sample), data_export(test, "Held-out data"), *each_code(fits, sample)],
        facts={
            "ridge": ridge,
            "lasso": lasso,
            "ols": ols,
            "zeros": zeros,
            "left": left,
            "samples": SAMPLES,
            **wins,
            **outcome,
        },
    )
