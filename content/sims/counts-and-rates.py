"""Visits to a doctor, forecast by the lasso with the Poisson loss or with squared error."""

from collections.abc import Sequence
from math import floor
from typing import Any

import pycore
from lib.counts.people import FLOOR, split
from lib.estimators import LASSO
from lib.exports import data_export
from lib.panels import level, path_chart
from lib.small_pictures import columns
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Mark,
    Menu,
    Rects,
    Sentence,
    Slider,
    Toggle,
    View,
    count,
    precomputed,
    sim,
    stage,
)

ALPHAS = [float(f"{alpha:.3g}") for alpha in pycore.log_grid(0.01, 10, 19)]
ALPHA = Slider("alpha", "Penalty α", 0.01, 10, 0.01, log=True, stops=ALPHAS, play=True)
LOSSES = {"poisson": "Poisson", "squared": "Squared error"}
TRAIN, HELD_OUT = split()


def problem(loss: str, offset: bool) -> dict[str, Any]:
    """What pycore is asked to fit. Each loss has its own way to allow for unequal years."""
    X, visits = TRAIN.data.X, TRAIN.data.y
    if loss == "poisson":
        # log(visits) = log(years) + log(rate), so the years enter with a coefficient of 1.
        known = TRAIN.log_years if offset else None
        return {"X": X, "y": visits, "family": "poisson", "offset": known}
    if offset:
        # A rate seen over more years is less noisy, so it counts for more.
        return {"X": X, "y": TRAIN.rates, "weights": TRAIN.years}
    return {"X": X, "y": visits}


@stage
def lasso_path(loss: str, offset: bool) -> pycore.Path:
    return pycore.fit_path(**problem(loss, offset), alphas=ALPHAS)


def forecast_rates(fit: pycore.Fit, offset: bool) -> list[float]:
    """Visits a year, for each held-out person."""
    X = HELD_OUT.data.X
    if not offset:
        # This fit knows nothing of time: it forecasts a total, however long the stay.
        return [total / years for total, years in zip(fit.predict(X), HELD_OUT.years, strict=True)]
    if fit.family == "poisson":
        return fit.predict(X, offset=[0.0] * len(X))  # the logarithm of one year
    return fit.predict(X)


@precomputed
def held_out_deviances(loss: str, offset: bool) -> list[float]:
    path = lasso_path(loss, offset)
    return [HELD_OUT.deviance(forecast_rates(path.at(alpha), offset)) for alpha in ALPHAS]


@precomputed
def cv_choice(loss: str, offset: bool) -> float:
    """Chosen on the training rows alone. The held-out curve is only for us to look at."""
    return pycore.cross_validate(**problem(loss, offset), alphas=ALPHAS).alpha_min


def forecasts_panel(rates: Sequence[float]) -> Chart:
    axis, step, tallest = Axis("Forecast visits a year", -2, 10), 0.5, 600
    edges = [axis.low + step * place for place in range(24)]
    people = [0] * len(edges)
    for rate in rates:
        people[min(max(floor((rate - axis.low) / step), 0), len(edges) - 1)] += 1
    middles = [edge + step / 2 for edge in edges]
    marks: list[Mark] = [
        Rects([axis.low], [0], [0], [tallest], color="red", opacity=0.5, guide=True),
        columns(middles[:4], people[:4], 0.9 * step, "red", "below zero"),
        columns(middles[4:], people[4:], 0.9 * step, "grey"),
    ]
    up = Axis("Held-out people", 0, tallest)
    return Chart(axis, up, marks, title="Forecasts", width="half", height=220)


def deviance_panel(along: Along, loss: str, offset: bool, now: float) -> Chart:
    lines = [
        along.line(
            held_out_deviances(key, offset),
            name,
            color=LASSO.color if key == loss else "grey",
            dashed=key == "squared",
        )
        for key, name in LOSSES.items()
    ]
    baseline = level("one rate for all", HELD_OUT.deviance([TRAIN.overall_rate] * HELD_OUT.data.n))
    axis = Axis("Held-out deviance", 10, 12.5)
    return along.chart(
        axis, baseline, *lines, now=[now], title="Deviance", width="half", height=220, labels="key"
    )


def path_panel(along: Along, path: pycore.Path, fit: pycore.Fit) -> Chart:
    coefs = [path.at(alpha).coef_std for alpha in ALPHAS]
    unit = "Log rate" if fit.family == "poisson" else "Visits"
    axis = Axis.around(f"{unit} per standard deviation", [b for row in coefs for b in row])
    return path_chart(along, axis, TRAIN.data.names, coefs, fit.coef_std, title="Path", height=280)


@sim(
    "Counts and rates",
    caption=rf"Real data: the lasso, on the $\alpha$ scale, learns from {TRAIN.data.n} people and "
    rf"forecasts {HELD_OUT.data.n:,} others. To allow for their years, the Poisson loss takes an "
    "offset, and squared error fits visits a year, weighted by years. Before the deviance is "
    f"taken, a forecast under {FLOOR} a year is raised to that. The end bars hold all beyond them.",
    controls=[
        ALPHA,
        Menu("loss", "Loss", LOSSES),
        Toggle("offset", "Allow for years observed", True),
    ],
    presets={"Negative visits": {"loss": "squared"}, "Forget the years": {"offset": False}},
    precompute=["loss", "offset"],
)
def view(alpha: float, loss: str, offset: bool) -> View:
    path = lasso_path(loss, offset)
    fit = path.at(alpha)
    rates = forecast_rates(fit, offset)
    deviance = HELD_OUT.deviance(rates)
    rmse = pycore.rmse(HELD_OUT.data.y, HELD_OUT.visits_at(rates))
    negative = sum(rate < 0 for rate in rates)

    along = Along(ALPHA, alpha, ALPHAS, LASSO.color)
    return View(
        [
            forecasts_panel(rates),
            deviance_panel(along, loss, offset, deviance),
            path_panel(along, path, fit),
            Sentence(
                f"With {count(len(fit.active), 'feature')}, the fit makes "
                f"{count(negative, 'forecast')} below zero. Its held-out deviance is "
                f"{deviance:.2f}, and its RMSE is {rmse:.2f} visits."
            ),
        ],
        landmarks={"alpha": {"CV choice": cv_choice(loss, offset)}},
        exports=[
            data_export(TRAIN.data, years=TRAIN.years),
            data_export(HELD_OUT.data, "Held-out data", years=HELD_OUT.years),
        ],
        facts={
            "fit": fit,
            "path": path,
            "rates": rates,
            "negative": negative,
            "deviance": deviance,
            "rmse": rmse,
            "chosen": cv_choice(loss, offset),
        },
    )
