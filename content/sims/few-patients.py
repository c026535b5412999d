"""Real patients, 64 features and few rows: least squares goes wild, and a penalty does not."""

import json

import pycore
from lib.estimators import LASSO, OLS, RIDGE, Estimator, say
from lib.exports import data_export, each_code
from lib.quantiles import median
from lib.real_data.few_patients import GRIDS, SIZES, SPLITS, split
from lib.trips import rmse
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Line,
    Mark,
    NewSample,
    Points,
    Slider,
    View,
    Work,
    read_data,
    sim,
)

SIZE = Slider("n", "Patients to learn from", 30, 300, 65, log=True, whole=True, stops=SIZES)
PATIENTS = Axis(SIZE.label, 30, 300, log=True, ticks={n: str(n) for n in (30, 65, 100, 200, 300)})
TICKS: dict[float, str] = {miss: f"{miss:,}" for miss in (50, 100, 200, 500, 1000, 5000)}
MISS = Axis("Typical miss on new patients", 45, 5000, log=True, ticks=TICKS)
ACTUAL, PREDICTED = Axis("Actual score", 0, 360), Axis("Predicted score", -900, 1200)
RESULTS = json.loads(read_data("few-patients.json"))
MEDIANS = {
    key: list(map(median, zip(*(result["errors"][key] for result in RESULTS), strict=True)))
    for key in RESULTS[0]["errors"]
}


def tuned(method: Estimator, n: int, seed: int) -> Work[pycore.Fit]:
    train, _ = split(n, seed)
    X, y, mix = train.X, train.y, method.l1_ratio
    if n in SIZES or method is OLS:
        alpha = 0 if method is OLS else RESULTS[seed]["alphas"][method.key][SIZES.index(n)]
        return (yield from pycore.fit_steps(X, y, alpha, mix))
    cv = yield from pycore.cross_validate_steps(X, y, l1_ratio=mix, alphas=GRIDS[method])
    return cv.path.at(cv.alpha_min)


@sim(
    "Few patients",
    caption=r"Real data: 64 numbers about each person with diabetes are used to predict a score "
    rf"for the disease a year later. Errors are RMSEs on 142 other patients, in one of {SPLITS} "
    r"random splits. Each penalty $\alpha$ is chosen by cross-validation. "
    "The diagonal is perfect prediction, and rings are "
    "off the chart.",
    controls=[SIZE, NewSample(label="New split", default=12)],
    presets={"Plenty of patients": {"n": 300}},
)
def view(n: int, seed: int) -> Work[View]:
    seed %= SPLITS
    (train, test), fits = split(n, seed), {}
    for method in (OLS, RIDGE, LASSO):
        fits[method] = yield from tuned(method, n, seed)
    now = {method.key: rmse(fit, test) for method, fit in fits.items()}
    now["mean"] = pycore.rmse(test.y, [pycore.mean(train.y)] * test.n)
    along, curves = Along(SIZE, n, SIZES, axis=PATIENTS), RESULTS[seed]["errors"]
    marks: list[Mark] = [along.line(curves["mean"], "Guessing", color="grey", dashed=True)]
    marks += [along.line(curves[m.key], m.label, color=m.color) for m in fits]
    marks += [along.dots(now[m.key], color=m.color) for m in fits]
    guesses = {method: fits[method].predict(test.X) for method in (OLS, RIDGE)}
    cloud: list[Mark] = []
    for method, values in guesses.items():
        shown = [round(value) for value in values]
        cloud.append(Points(test.y, shown, color=method.color, size=2.5, label=method.label))
    cloud.append(Line(ACTUAL.ends, ACTUAL.ends, color="grey", weight=1, guide=True))
    return View(
        [
            along.chart(MISS, *marks, width="two-thirds", height=310),
            Chart(ACTUAL, PREDICTED, cloud, width="third", height=310, labels="key"),
            say(
                f"The disease scores run from 25 to 346. Having learned from {n} patients, least "
                f"squares misses new ones by about {now['ols']:,.0f}, ridge by {now['ridge']:.0f} "
                f"and the lasso by {now['lasso']:.0f}. Guessing the average for everyone misses "
                f"by {now['mean']:.0f}."
            ),
        ],
        exports=[data_export(train), data_export(test, "Held-out data"), *each_code(fits, train)],
        facts=now
        | {"sizes": SIZES, "medians": MEDIANS, "splits": RESULTS, "train": train, "test": test}
        | {"fits": {method.key: fit for method, fit in fits.items()}, "guesses": guesses[OLS]},
    )
