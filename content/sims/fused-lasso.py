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


@sim(
    "Flat pieces",
    caption=r"The Nile's yearly flow at Aswan, or a synthetic signal with noise. The penalty is "
    r"$\lambda$ in $\tfrac12 \RSS + \lambda \sum \lvert b_{i+1} - b_i \rvert$. Below, each stem "
    r"stands between two neighbours, and reaches the $\lambda$ at which they merge.",
    controls=[LAMBDA, Menu("data", "Data", SERIES), NewSample()],
    presets={"Only 1898": {"lambda": 1500}, "A staircase": {"lambda": 400, "data": "slope"}},
    precompute=["data"],
)
def view(lambda_: float, data: str, seed: int) -> View:
    real = data == "nile"
    times, y = nile() if real else ([*range(1, 101)], noisy(data, seed))
    path, fit = pycore.fused_path(y), pycore.fused_lasso(y, lambda_)
    time = (
        Axis("Year", 1870, 1971, ticks={t: str(t) for t in range(1880, 1971, 20)})
        if real
        else Axis("Position", 0, 101)
    )
    edges = [
        (times[0] + i - 0.5, fit[level])
        for a, b in pairwise([0, *fit.jumps, len(y)])
        for i, level in ((a, a), (b, a))
    ]
    marks: list[Mark] = [Points(times, y, color="grey", size=2, opacity=0.6)]
    if not real:
        marks.append(
            Line(times, SIGNALS[data], color=TRUTH, dashed=True, weight=1.4, label="Truth")
        )
    marks.append(
        Line(
            [x for x, _ in edges],
            [b for _, b in edges],
            color=GROUPED,
            weight=2.6,
            label="Fused lasso",
        )
    )

    def stems(gaps: Sequence[int], color: Color, label: str = "") -> Segments:
        x, tops = [times[i] - 0.5 for i in gaps], [max(path.closes[i - 1], 5) for i in gaps]
        return Segments(
            x, [5] * len(x), x, tops, color=color, weight=2 if label else 1, label=label
        )

    cursor = Rule(y=lambda_, color="accent", drags="lambda")
    after = [str(times[i - 1]) for i in fit.jumps]
    where = f", with {'a jump' if len(after) == 1 else 'jumps'} after {listing(after)}" * (
        0 < len(after) < 7
    )
    rows = [*zip(times, y, fit, strict=True)]
    return View(
        [
            Chart(
                time,
                Axis("Flow (10⁸ m³)" if real else "Value", 250, 1600),
                marks,
                height=280,
                labels="key",
            ),
            Chart(
                time,
                Axis(LAMBDA.label, 5, 10_000, log=True),
                [
                    stems(range(1, len(y)), "grey"),
                    stems(fit.jumps, GROUPED, "Jumps still open"),
                    cursor,
                ],
                height=180,
                labels="key",
            ),
            Sentence(f"At λ = {number(lambda_)} the fit has {count(fit.df, 'piece')}{where}."),
        ],
        landmarks={
            "lambda": {"two pieces": just_above(path.knots[1]), "flat": just_above(path.lam_max)}
        },
        idle=["seed"] * real,
        exports=[
            Export("Data", "series.csv", lambda: csv_text([time.label, "value", "fit"], rows))
        ],
        facts={
            "fit": fit,
            "y": y,
            "pieces": fit.df,
            "after": [times[i - 1] for i in fit.jumps],
            "knots": path.knots,
        },
    )
