"""Real patients and 54 made-up columns: a penalty undoes most of the harm that the columns do."""

import json
from collections.abc import Mapping, Sequence

import pycore
from data import Dataset
from lib.estimators import LASSO, OLS, RIDGE, Estimator, say
from lib.exports import code_exports, data_export, each_code
from lib.quantiles import median
from lib.real_data.few_patients import GRIDS, SIZES, SPLITS, measured, split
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
    Text,
    View,
    Work,
    read_data,
    sim,
)

SIZE = Slider("n", "Patients to learn from", 30, 300, 65, log=True, whole=True, stops=SIZES)
PATIENTS = Axis(SIZE.label, 30, 300, log=True, ticks={n: str(n) for n in (30, 65, 140, 300)})
HEIGHT = 290

# For each split and size: every method's error, and the α that cross-validation chose.
RESULTS = json.loads(read_data("few-patients.json"))
Curves = Mapping[str, Sequence[float]]


def tuned(method: Estimator, n: int, seed: int) -> Work[pycore.Fit]:
    """The fit to all 64 columns. At the slider's stops the choice of α is already known."""
    train, _ = split(n, seed)
    X, y, mix = train.X, train.y, method.l1_ratio
    if method is OLS:
        return (yield from pycore.fit_steps(X, y, 0, mix))
    if n in SIZES:
        alpha = RESULTS[seed]["alphas"][method.key][SIZES.index(n)]
        return (yield from pycore.fit_steps(X, y, alpha, mix))
    cv = yield from pycore.cross_validate_steps(X, y, l1_ratio=mix, alphas=GRIDS[method])
    return cv.fit_min


def medians() -> Curves:
    """For each method, its median error over the splits at each size."""
    curves = {}
    for key in RESULTS[0]["errors"]:
        by_split = [result["errors"][key] for result in RESULTS]
        curves[key] = [median(errors) for errors in zip(*by_split, strict=True)]
    return curves


def all_columns_panel(along: Along, curves: Curves, now: Mapping[str, float]) -> Chart:
    marks: list[Mark] = []
    for method in (OLS, RIDGE, LASSO):
        marks.append(along.line(curves[method.key], method.label, color=method.color))
        marks.append(along.dots(now[method.key], color=method.color))
    ticks: dict[float, str] = {miss: f"{miss:,}" for miss in (50, 100, 200, 500, 1000, 5000)}
    up = Axis("Typical miss on new patients", 45, 5000, log=True, ticks=ticks)
    return along.chart(up, *marks, title="On 64 columns", height=HEIGHT, labels="key")


def baselines_panel(along: Along, curves: Curves, now: Mapping[str, float]) -> Chart:
    marks: list[Mark] = [
        along.line(curves["mean"], color="grey", weight=1, key="Guessing"),
        Text(200, 80, "guessing", color="grey"),
        along.line(curves["ten"], "The ten alone", color=OLS.color, dashed=True),
        along.dots(now["ten"], color=OLS.color),
    ]
    for method in (RIDGE, LASSO):
        marks.append(along.line(curves[method.key], method.label, color=method.color))
        marks.append(along.dots(now[method.key], color=method.color))
    up = Axis("Typical miss, magnified", 45, 90)
    return along.chart(up, *marks, title="Against the baselines", height=HEIGHT, labels="key")


def predictions_panel(fits: Mapping[Estimator, pycore.Fit], test: Dataset) -> Chart:
    actual, predicted = Axis("Actual score", 0, 360), Axis("Predicted score", -900, 1200)
    marks: list[Mark] = []
    for method in (OLS, RIDGE):
        guesses = [round(guess) for guess in fits[method].predict(test.X)]
        marks.append(Points(test.y, guesses, color=method.color, size=2.5, label=method.label))
    marks.append(Line(actual.ends, actual.ends, color="grey", weight=1, guide=True))
    return Chart(
        actual, predicted, marks, title="Predictions", width="third", height=HEIGHT, labels="key"
    )


@sim(
    "Few patients",
    caption="Real patients with diabetes: ten measurements, and 54 products and squares that we "
    "made from them, predict a score for the disease a year later. Errors are RMSEs on 142 other "
    rf"patients, in one of {SPLITS} random splits. Each penalty $\alpha$ is chosen by "
    "cross-validation. The diagonal is perfect prediction, and arrows point off the chart.",
    controls=[SIZE, NewSample(label="New split", default=12)],
    presets={"Plenty of patients": {"n": 300}},
)
def view(n: int, seed: int) -> Work[View]:
    seed %= SPLITS
    train, test = split(n, seed)
    fits = {}
    for method in (OLS, RIDGE, LASSO):
        fits[method] = yield from tuned(method, n, seed)
    now = {method.key: rmse(fit, test) for method, fit in fits.items()}

    # Two baselines: use no column at all, or use only those that were really measured.
    now["mean"] = pycore.rmse(test.y, [pycore.mean(train.y)] * test.n)
    ten = measured(train)
    plain = pycore.fit(ten.X, ten.y, alpha=0)
    now["ten"] = rmse(plain, measured(test))

    along = Along(SIZE, n, SIZES, axis=PATIENTS, width="third")
    curves = RESULTS[seed]["errors"]
    return View(
        [
            all_columns_panel(along, curves, now),
            baselines_panel(along, curves, now),
            predictions_panel(fits, test),
            say(
                f"With {n} patients and all 64 columns, least squares misses new patients by about "
                f"{now['ols']:,.0f}, ridge by {now['ridge']:.0f} and the lasso by "
                f"{now['lasso']:.0f}. On the ten real measurements alone, least squares misses by "
                f"{now['ten']:.0f}. Guessing the average misses by {now['mean']:.0f}."
            ),
        ],
        exports=[
            data_export(train),
            data_export(test, "Held-out data"),
            *each_code(fits, train),
            *code_exports(plain, ten, label="Least squares on the ten"),
        ],
        facts={
            **now,
            "sizes": SIZES,
            "medians": medians(),
            "splits": RESULTS,
            "train": train,
            "test": test,
            "fits": {method.key: fit for method, fit in fits.items()},
            "guesses": fits[OLS].predict(test.X),
        },
    )
