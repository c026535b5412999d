"""The four estimators, each tuned on the training trips and scored once on the held-out ones."""

import pycore
from lib.estimator_table import comparison_table
from lib.estimators import LASSO, NET, OLS, RIDGE, say
from lib.exports import data_export, each_code
from lib.panels import landmark
from lib.trips import COARSE_ALPHAS, even_mix, rmse, size_slider, split, standard_error
from pycore.sim import Axis, Chart, Mark, NewSample, Points, Segments, View, Work, sim

METHODS = (OLS, RIDGE, LASSO, NET)
ROWS = Axis.rows([method.label for method in METHODS])


@sim(
    "Four estimators",
    caption=r"Synthetic trips. Each $\alpha$ is chosen by 5-fold cross-validation within the "
    r"training trips, and the elastic net is an even mix. The same 50 held-out trips test every "
    r"fit. Errors are in rupees, and the strokes reach one standard error each way.",
    controls=[size_slider(), NewSample(label="New folds"), NewSample("sample", "New trips")],
)
def view(n: int, seed: int, sample: int) -> Work[View]:
    train, test = split(n, sample)
    mixes = [even_mix(method, train) for method in METHODS[1:]]
    cvs = yield from pycore.cross_validate_mixes_steps(
        train.X, train.y, mixes, alphas=COARSE_ALPHAS, seed=seed
    )
    tuned = [cvs[0].path.at(0), *(cv.path.at(cv.alpha_min) for cv in cvs)]
    fits = dict(zip(METHODS, tuned, strict=True))
    seen, unseen = ([rmse(fit, trips) for fit in tuned] for trips in (train, test))
    r2 = [pycore.r2(test.y, fit.predict(test.X)) for fit in tuned]
    se = [standard_error(fit, test) for fit in tuned]
    scores = {
        "Train RMSE": [f"{value:.2f}" for value in seen],
        "Test RMSE": [f"{value:.2f}" for value in unseen],
        "Test R²": [f"{value:.3f}".replace("-", "−") for value in r2],
    }
    marks: list[Mark] = [landmark("noise alone", train.noise_sd)]
    for k, (m, error, margin) in enumerate(zip(METHODS, unseen, se, strict=True), 1):
        marks.append(
            Segments([error - margin], [k], [error + margin], [k], color=m.color, key=m.label)
        )
        marks.append(Points([error], [k], color=m.color, size=4.5, names=[m.label]))
    axis = Axis("Test RMSE (₹)", 10, max(35, 1.2 * max(unseen)))
    best, spread = unseen.index(min(unseen)), max(unseen) - min(unseen)
    return View(
        [
            comparison_table(fits, scores, train.names),
            Chart(axis, ROWS, marks, width="two-thirds", height=190),
            say(
                f"Trained on {n} trips, {METHODS[best].phrase} has the lowest test RMSE, "
                f"₹{unseen[best]:.2f}, give or take ₹{se[best]:.2f}. From best to worst the four "
                f"differ by ₹{spread:.2f}.",
                "third",
            ),
        ],
        shortcuts={"Fifteen trips": {"n": 15}},
        exports=[data_export(train), data_export(test, "Held-out data"), *each_code(fits, train)],
        facts={"alphas": [fit.alpha for fit in tuned], "train": seen, "test": unseen}
        | {"r2": r2, "se": se, "fits": tuned},
    )
