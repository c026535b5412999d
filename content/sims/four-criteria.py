"""Four ways to score a penalty, and what their disagreement costs."""

from contextlib import suppress
from dataclasses import asdict, dataclass

import pycore
from lib.estimators import ESTIMATORS, Estimator, estimator_menu, say
from lib.exports import code_exports, data_export
from lib.trips import ALPHAS, PENALTY, SIZES, even_mix, rmse_curves, size_slider, split, tune
from pycore.sim import (
    Axis,
    Chart,
    Color,
    Line,
    Mark,
    NewSample,
    Note,
    Points,
    Segments,
    Sentence,
    Table,
    View,
    Work,
    number,
    sim,
)

PURPOSES = {
    "CV": "Refits, and scores unseen folds",
    "AIC": "Charges 2 for each df",
    "BIC": "Charges log n for each df",
    "Held out": "Peeks: never use it to choose",
}
LEVELS = {name: -0.12 * (row + 1) for row, name in enumerate(PURPOSES)}
TICKS = {1: "worst", 0: "best"} | {level: name for name, level in LEVELS.items()}
SCORE = Axis("Score, rescaled; below it, each minimum", -0.56, 1.03, ticks=TICKS)


@dataclass(frozen=True)
class Choice:
    """Where one criterion is lowest, its value there, and that fit's held-out RMSE."""

    alpha: float
    df: float
    value: float
    test: float


def score_path(cv: pycore.CrossValidation, test_rmse: list[float]) -> dict[str, list[float]]:
    """Each criterion's value at every penalty."""
    curves = {"CV": cv.mean}
    # Both are n log(RSS/n) + price × df, which pycore refuses if the RSS can reach zero.
    with suppress(pycore.InputError):
        criteria = pycore.information_criteria(cv.path)
        curves["AIC"] = criteria.aic
        curves["BIC"] = criteria.bic
    curves["Held out"] = [error**2 for error in test_rmse]
    return curves


def choose(values: list[float], path: pycore.Path, test_rmse: list[float]) -> Choice:
    best = values.index(min(values))
    return Choice(ALPHAS[best], path.dfs[best], values[best], test_rmse[best])


def criteria_chart(curves: dict[str, list[float]], cv_color: Color) -> Chart:
    """Each curve stretched to run from 0 to 1, with a plumb line from its lowest point."""
    colors: dict[str, Color] = {"CV": cv_color, "AIC": "ink", "BIC": "ink", "Held out": "grey"}
    marks: list[Mark] = []
    for name, values in curves.items():
        low = min(values)
        span = (max(values) - low) or 1
        scaled = [(value - low) / span for value in values]
        best, level, color = [ALPHAS[values.index(low)]], [LEVELS[name]], colors[name]
        marks += [
            Line(ALPHAS, scaled, color=color, dashed=name == "BIC", weight=1.75, label=name),
            Segments(best, [0], best, level, color="grey", weight=0.75, key=name),
            Points(best, level, color=color, size=4.5, names=[name], guide=True),
        ]
    return Chart(PENALTY, SCORE, marks, labels="key", height=340)


def choice_table(choices: dict[str, Choice], cv_color: Color) -> Table:
    columns = ["Criterion", "α", "df", "Value", "Test RMSE", "What it does"]
    rows = []
    for name, choice in choices.items():
        cells = [f"{choice.df:.1f}", f"{choice.value:.1f}", f"{choice.test:.2f}"]
        rows.append([name, number(choice.alpha, 2), *cells, PURPOSES[name]])
    return Table(columns, rows, colors={"CV": cv_color}, muted=["Held out"])


def verdict(choices: dict[str, Choice], method: Estimator, n: int) -> Sentence | Note:
    if "AIC" not in choices:
        return Note(
            f"AIC and BIC have no answer. The features can fit these {n} trips exactly, so "
            "n log(RSS/n) falls without limit as the penalty goes to zero.",
            {"Use 15 trips": {"n": 15}},
        )
    alphas = [choices[name].alpha for name in ("CV", "AIC", "BIC")]
    errors = [choices[name].test for name in ("CV", "AIC", "BIC")]
    low, high = min(errors), max(errors)
    return say(
        f"For {method.phrase} on {n} trips, CV, AIC and BIC choose α from "
        f"{number(min(alphas), 2)} to {number(max(alphas), 2)}. Their test RMSEs "
        f"run from ₹{low:.2f} to ₹{high:.2f}, a difference of {high / low - 1:.1%}."
    )


@sim(
    "Four criteria",
    caption=r"Synthetic trips. Each curve is stretched to fill the same height, so compare only "
    r"where they are lowest. The values of 5-fold CV and of the held-out trips are mean squared "
    r"errors. The penalty is $\alpha$, and the elastic net is an even mix.",
    controls=[
        size_slider(sizes=(10, *SIZES)),
        estimator_menu(),
        NewSample("sample", "New trips"),
    ],
    presets={"Too few for AIC": {"n": 10}},
    precompute=["estimator"],
)
def view(n: int, estimator: str, sample: int) -> Work[View]:
    method = ESTIMATORS[estimator]
    train, test = split(n, sample)
    cv = yield from tune(train, even_mix(method, train), 5, 0)
    test_rmse = rmse_curves(cv.path, test)["held out"]
    curves = score_path(cv, test_rmse)
    choices = {name: choose(values, cv.path, test_rmse) for name, values in curves.items()}
    return View(
        [
            criteria_chart(curves, method.color),
            choice_table(choices, method.color),
            verdict(choices, method, n),
        ],
        shortcuts={"Twenty trips": {"n": 20}},
        exports=[
            data_export(train),
            data_export(test, "Held-out data"),
            *code_exports(cv.fit_min, train, label="CV's choice"),
        ],
        facts={name: asdict(choice) for name, choice in choices.items()},
    )
