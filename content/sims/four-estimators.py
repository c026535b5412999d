"""The four estimators, each tuned on the training trips and scored once on the held-out ones."""

import pycore
from data import Dataset
from lib.estimator_table import comparison_table
from lib.estimators import LASSO, NET, OLS, RIDGE, say
from lib.exports import data_export, each_code
from lib.panels import landmark
from lib.trips import COARSE_ALPHAS, even_mix, rmse, size_slider, split, standard_error
from pycore.sim import Axis, Chart, Mark, NewSample, Points, Segments, View, Work, sim

METHODS = (OLS, RIDGE, LASSO, NET)
ROWS = Axis.rows([method.label for method in METHODS])


def tuned_fits(train: Dataset, seed: int) -> Work[list[pycore.Fit]]:
    """One α means something different to each penalty, so each picks its own, on the same folds."""
    mixes = [even_mix(method, train) for method in (RIDGE, LASSO, NET)]
    ridge, lasso, net = yield from pycore.cross_validate_mixes_steps(
        train.X, train.y, mixes, alphas=COARSE_ALPHAS, seed=seed
    )
    least_squares = ridge.path.at(0)
    return [least_squares, ridge.fit_min, lasso.fit_min, net.fit_min]


def errors_panel(errors: list[float], margins: list[float], noise: float) -> Chart:
    marks: list[Mark] = [landmark("noise alone", noise)]
    for row, (method, error, margin) in enumerate(zip(METHODS, errors, margins, strict=True), 1):
        low, high = error - margin, error + margin
        marks.append(Segments([low], [row], [high], [row], color=method.color, key=method.label))
        marks.append(Points([error], [row], color=method.color, size=4.5, names=[method.label]))
    across = Axis("Test RMSE (₹)", 10, max(35, 1.2 * max(errors)))
    return Chart(across, ROWS, marks, width="two-thirds", height=190)


@sim(
    "Four estimators",
    caption=r"Synthetic trips. Each $\alpha$ is chosen by 5-fold cross-validation within the "
    r"training trips, and the elastic net is an even mix. The same 50 held-out trips test every "
    r"fit. Errors are in rupees, and the strokes reach one standard error each way.",
    controls=[size_slider(), NewSample(label="New folds"), NewSample("sample", "New trips")],
)
def view(n: int, seed: int, sample: int) -> Work[View]:
    train, test = split(n, sample)
    tuned = yield from tuned_fits(train, seed)
    training = [rmse(fit, train) for fit in tuned]
    # Only now, with every choice made, do we look at the held-out trips.
    held_out = [rmse(fit, test) for fit in tuned]
    margins = [standard_error(fit, test) for fit in tuned]
    r2 = [pycore.r2(test.y, fit.predict(test.X)) for fit in tuned]
    best = held_out.index(min(held_out))

    fits = dict(zip(METHODS, tuned, strict=True))
    scores = {
        "Train RMSE": [f"{value:.2f}" for value in training],
        "Test RMSE": [f"{value:.2f}" for value in held_out],
        "Test R²": [f"{value:.3f}".replace("-", "−") for value in r2],
    }
    return View(
        [
            comparison_table(fits, scores, train.names),
            errors_panel(held_out, margins, train.noise_sd),
            say(
                f"Trained on {n} trips, {METHODS[best].phrase} has the lowest test RMSE, "
                f"₹{held_out[best]:.2f}, give or take ₹{margins[best]:.2f}. From best to worst "
                f"the four differ by ₹{max(held_out) - min(held_out):.2f}.",
                "third",
            ),
        ],
        shortcuts={"Fifteen trips": {"n": 15}},
        exports=[data_export(train), data_export(test, "Held-out data"), *each_code(fits, train)],
        facts={
            "alphas": [fit.alpha for fit in tuned],
            "train": training,
            "test": held_out,
            "r2": r2,
            "se": margins,
            "fits": tuned,
        },
    )
