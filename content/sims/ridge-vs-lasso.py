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
METHODS, TEST_ROWS, SAMPLES = (RIDGE, LASSO), 500, 50
LAMBDA = Slider("lambda", "Penalty λ", 0.1, 10_000, 10, log=True, play=True)
LAMBDAS = LAMBDA.grid()[::-1]
CANDIDATES = LAMBDAS[::4]  # four to a power of ten are enough to choose among


@stage
def fresh_rows(data: str) -> Dataset:
    return SETS[data]().fresh(TEST_ROWS)


@stage
def scaled(data: str, seed: int) -> list[Dataset]:
    """A sample and fresh rows, with both targets standardized as the sample's is."""
    sample = SETS[data](seed)
    centre, spread, target = (
        pycore.mean(sample.y),
        pycore.sd(sample.y),
        f"{sample.target} (standardized)",
    )
    both = sample, fresh_rows(data)
    return [replace(d, y=tuple((y - centre) / spread for y in d.y), target=target) for d in both]


def grids(sample: Dataset, lambdas: list[float]) -> dict[float, list[float]]:
    return {m.l1_ratio: [m.alpha(lam, sample.n) for lam in lambdas] for m in METHODS}


@stage
def paths(sample: Dataset) -> list[pycore.Path]:
    return [
        pycore.fit_path(sample.X, sample.y, l1_ratio=mix, alphas=alphas)
        for mix, alphas in grids(sample, LAMBDAS).items()
    ]


def contest(data: str, seed: int) -> dict[str, list[float]]:
    """Each method's best λ by 5-fold cross-validation, and its error there on fresh rows."""
    sample, test = scaled(data, seed)
    tuned = [
        pycore.cross_validate(sample.X, sample.y, l1_ratio=mix, alphas=alphas)
        for mix, alphas in grids(sample, CANDIDATES).items()
    ]
    return {
        "best": [CANDIDATES[cv.index_min] for cv in tuned],
        "errors": [pycore.mse(test.y, cv.path.at(cv.alpha_min).predict(test.X)) for cv in tuned],
    }


result = precomputed(contest)


@precomputed
def ridge_wins(data: str) -> Work[int]:
    wins = 0
    for done in range(1, SAMPLES + 1):
        ridge, lasso = contest(data, 1000 + done)["errors"]
        wins += ridge < lasso
        yield done / SAMPLES
    return wins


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
    outcome, wins = result(data, seed), (yield from ridge_wins(data))
    sample, test = scaled(data, seed)
    both, names, errors = paths(sample), sample.names, outcome["errors"]
    fits = {m: path.at(m.alpha(lambda_, sample.n)) for m, path in zip(METHODS, both, strict=True)}
    plain, coefs = both[0].at(0).coef_std, [fit.coef_std for fit in fits.values()]
    axis = Axis.around("Standardized coefficient", plain, [0], *both[0].coefs_std)

    def chart(m: Estimator, path: pycore.Path, chosen: float) -> Chart:
        along = Along(LAMBDA, lambda_, LAMBDAS, m.color, width="half")
        marks, now = [landmark("best", chosen)] * best, fits[m].coef_std
        return path_chart(
            along,
            axis,
            names,
            path.coefs_std,
            now,
            *marks,
            dashed=sample.useless,
            title=m.label,
            height=290,
        )

    bars = [m.series(fit.coef_std) for m, fit in fits.items()]
    largest = max(range(sample.p), key=lambda j: abs(plain[j]))
    zeros, left = [b.count(0) for b in coefs], [b[largest] / plain[largest] for b in coefs]
    winner = RIDGE if errors[0] < errors[1] else LASSO
    marked = dict(zip(("ridge's best", "lasso's best"), outcome["best"], strict=True))
    empty = {"lasso empty": just_above(2 * sample.n * both[1].alpha_max)}
    return View(
        [
            *map(chart, METHODS, both, outcome["best"]),
            Bars(
                names,
                bars,
                axis,
                reference=OLS.series(plain),
                title="At this penalty",
                width="two-thirds",
            ),
            say(
                f"At λ = {number(lambda_)} ridge has set {zeros[0]} of the {sample.p} coefficients "
                f"to zero, and the lasso {zeros[1]}. For {names[largest]}, ridge gives "
                f"{left[0]:.0%} of the least-squares value and the lasso {left[1]:.0%}.\n"
                f"With each at its best λ, {winner.phrase} predicts better here: the test MSE is "
                f"{errors[0]:.3f} for ridge and {errors[1]:.3f} for the lasso. Over {SAMPLES} "
                f"fresh samples, ridge wins {count(wins, 'time')} and the lasso {SAMPLES - wins}.",
                "third",
            ),
        ],
        landmarks={"lambda": (marked if best else {}) | empty},
        exports=[data_export(sample), data_export(test, "Held-out data"), *each_code(fits, sample)],
        facts={"ridge": coefs[0], "lasso": coefs[1], "ols": plain, "zeros": zeros}
        | {"left": left, "ridge_wins": wins, "samples": SAMPLES, **outcome},
    )
