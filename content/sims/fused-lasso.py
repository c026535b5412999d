"""Flat pieces fitted to a sequence, and the penalty at which each jump between them closes."""

from collections.abc import Sequence
from itertools import pairwise

import pycore
from data.series import SIGNALS, nile, noisy
from lib.estimators import TRUTH
from lib.structure.group_budget import GROUPED
from pycore.sim import (
    Axis,
    Chart,
    Color,
    Export,
    Line,
    Mark,
    Menu,
    NewSample,
    Points,
    Rule,
    Segments,
    Sentence,
    Slider,
    View,
    count,
    csv_text,
    just_above,
    listing,
    number,
    sim,
)

LAMBDA = Slider("lambda", "Penalty λ", 5, 10_000, 200, log=True, play=True)
SERIES = {"nile": "The Nile", "steps": "Synthetic steps", "slope": "A synthetic slope"}
CONTROLS = (LAMBDA, Menu("data", "Data", SERIES), NewSample())

YEAR = Axis("Year", 1870, 1971, ticks={year: str(year) for year in range(1880, 1971, 20)})
POSITION = Axis("Position", 0, 101)


def sequence(data: str, seed: int) -> tuple[list[int], list[float]]:
    if data == "nile":
        return nile()
    values = noisy(data, seed)
    return list(range(1, len(values) + 1)), values


def fuse(y: Sequence[float], lambda_: float) -> tuple[pycore.Fused, pycore.FusedPath]:
    """The fit at this penalty, and the penalty at which each pair of neighbours merges."""
    # Neighbours that have merged never part, so one number for each gap tells the whole path.
    return pycore.fused_lasso(y, lambda_), pycore.fused_path(y)


def fit_panel(data: str, time: Axis, times: list[int], y: list[float], fit: pycore.Fused) -> Chart:
    edges, levels = [], []
    for start, end in pairwise([0, *fit.jumps, len(y)]):
        edges += [times[start] - 0.5, times[end - 1] + 0.5]
        levels += [fit[start], fit[start]]

    marks: list[Mark] = [Points(times, y, color="grey", size=2, opacity=0.6)]
    if data in SIGNALS:
        marks.append(
            Line(times, SIGNALS[data], color=TRUTH, dashed=True, weight=1.4, label="Truth")
        )
    marks.append(Line(edges, levels, color=GROUPED, weight=2.6, label="Fused lasso"))
    axis = Axis("Flow (10⁸ m³)" if data == "nile" else "Value", 250, 1600)
    return Chart(time, axis, marks, height=280, labels="key")


def merges_panel(
    time: Axis, times: list[int], path: pycore.FusedPath, jumps: Sequence[int], lambda_: float
) -> Chart:
    axis = Axis(LAMBDA.label, LAMBDA.low, LAMBDA.high, log=True)

    def stems(gaps: Sequence[int], color: Color, weight: float, label: str = "") -> Segments:
        """Gap i lies just before value i."""
        places = [times[i] - 0.5 for i in gaps]
        feet = [axis.low] * len(gaps)
        tops = [max(path.closes[i - 1], axis.low) for i in gaps]
        return Segments(places, feet, places, tops, color=color, weight=weight, label=label)

    marks = [
        stems(range(1, len(times)), "grey", 1),
        stems(jumps, GROUPED, 2, "Jumps still open"),
        Rule(y=lambda_, color="accent", drags="lambda"),
    ]
    return Chart(time, axis, marks, height=180, labels="key")


def summary(lambda_: float, after: list[int]) -> Sentence:
    text = f"At λ = {number(lambda_)} the fit has {count(len(after) + 1, 'piece')}"
    if len(after) == 1:
        text += f", with a jump after {after[0]}"
    elif 1 < len(after) < 7:
        text += f", with jumps after {listing([str(time) for time in after])}"
    return Sentence(f"{text}.")


@sim(
    "Flat pieces",
    caption=r"The Nile's yearly flow at Aswan, or a synthetic signal with noise. The penalty is "
    r"$\lambda$ in $\tfrac12 \RSS + \lambda \sum \lvert b_{i+1} - b_i \rvert$. Below, each stem "
    r"stands between two neighbours, and reaches the $\lambda$ at which they merge.",
    controls=CONTROLS,
    presets={"A single jump": {"lambda": 1500}, "A staircase": {"lambda": 400, "data": "slope"}},
    precompute=["data"],
)
def view(lambda_: float, data: str, seed: int) -> View:
    times, y = sequence(data, seed)
    fit, path = fuse(y, lambda_)
    after = [times[i - 1] for i in fit.jumps]

    time = YEAR if data == "nile" else POSITION
    rows = list(zip(times, y, fit, strict=True))
    return View(
        [
            fit_panel(data, time, times, y, fit),
            merges_panel(time, times, path, fit.jumps, lambda_),
            summary(lambda_, after),
        ],
        landmarks={
            "lambda": {"two pieces": just_above(path.knots[1]), "flat": just_above(path.lam_max)}
        },
        idle=["seed"] if data == "nile" else [],
        exports=[
            Export("Data", "series.csv", lambda: csv_text([time.label, "value", "fit"], rows))
        ],
        facts={"fit": fit, "y": y, "pieces": fit.df, "after": after, "knots": path.knots},
    )
