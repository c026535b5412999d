"""A league table of schools, before and after partial pooling. The data are synthetic."""

import pycore
from lib.estimators import OLS, RIDGE, TRUTH
from lib.pooling.schools import AVERAGE, NAMES, SIGMA, Schools, draw_schools, ranks, school_sizes
from lib.pooling.units import (
    SEARCHED,
    Units,
    centre,
    expected_error,
    pooled,
    reml_lambda,
    shares_kept,
)
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Export,
    Line,
    Mark,
    NewSample,
    Points,
    Rule,
    Segments,
    Sentence,
    Slider,
    Toggle,
    View,
    count,
    csv_text,
    number,
    sim,
    stage,
)

LAMBDAS = [0.1, 0.2, 0.5, 1, 1.5, 2, 3, 4, 6, 9, 13, 20, 30, 50, 100, 200, 500, 1000]
LAMBDA = Slider("lambda", "Penalty λ", 0.1, 1000, 9, log=True, stops=LAMBDAS, play=True)


@stage
def examined(size: int, ratio: float, spread: float, seed: int) -> tuple[Schools, Units]:
    schools = draw_schools(school_sizes(size, ratio), spread, seed)
    return schools, Units.of(schools.marks)


def error_at(schools: Schools, units: Units, lambda_: float) -> float:
    """Only a simulation can know this: it compares the pooled table with the true means."""
    return pycore.mse(schools.truth, pooled(units, lambda_))


def size_panel(schools: Schools, units: Units, lambda_: float) -> Chart:
    sizes, raw, shrunk = units.sizes, units.means, pooled(units, lambda_)
    marks: list[Mark] = [
        Rule(y=centre(units, lambda_), color="grey", dashed=True),
        Segments(sizes, raw, sizes, shrunk, color="grey", weight=1, guide=True),
        Points(sizes, schools.truth, color=TRUTH, shape="diamond", size=2.5, label="truth"),
        Points(sizes, raw, color=OLS.color, shape="square", size=2.75, label="raw", names=NAMES),
        Points(sizes, shrunk, color=RIDGE.color, size=4, label="pooled", names=NAMES),
    ]
    across = Axis("Pupils in the school", 0.8, max(100, 1.2 * sizes[-1]), log=True)
    up = Axis("Mean mark", AVERAGE - 22, AVERAGE + 22)
    return Chart(across, up, marks, title="By size", labels="key", width="half", height=320)


def rank_panel(raw_ranks: list[int], pooled_ranks: list[int]) -> Chart:
    lines = []
    for name, before, after in zip(NAMES, raw_ranks, pooled_ranks, strict=True):
        if before == 1:
            lines.append(Line([0, 1], [before, after], color=OLS.color, dashed=True, label=name))
        elif after == 1:
            lines.append(Line([0, 1], [before, after], color=RIDGE.color, label=name))
        else:
            lines.append(Line([0, 1], [before, after], color="grey", weight=1, key=name))
    across = Axis("Table", -0.1, 1.1, ticks={0: "raw", 1: "pooled"})
    ticks: dict[float, str] = {rank: str(rank) for rank in (1, 5, 10, 15, 20)}
    down = Axis("Rank", len(NAMES) + 0.5, 0.5, ticks=ticks)
    return Chart(across, down, lines, title="Ranks", width="half", height=320)


def error_panel(schools: Schools, units: Units, spread: float, lambda_: float) -> Chart:
    here = [error_at(schools, units, stop) for stop in LAMBDAS]
    average = [expected_error(units.sizes, spread, SIGMA, stop) for stop in LAMBDAS]
    # An estimated λ can lie beyond the slider, where the curves have long been level.
    along = Along(LAMBDA, min(max(lambda_, LAMBDA.low), LAMBDA.high), LAMBDAS, RIDGE.color)
    return along.chart(
        Axis.around("Mean squared error", [0], here, average),
        along.line(average, "on average", color="grey", dashed=True),
        along.line(here, "this sample"),
        now=[error_at(schools, units, lambda_)],
        title="Error",
        labels="key",
        width="half",
        height=210,
    )


def penalty_in_words(lambda_: float, is_learnt: bool) -> str:
    if not is_learnt:
        return f"At λ = {number(lambda_)}"
    if lambda_ == SEARCHED[-1]:
        return "The marks show no real differences, so"
    return f"In place of the slider, the marks choose λ = {number(lambda_)}. So"


def marks_table(schools: Schools) -> str:
    groups = zip(NAMES, schools.marks, strict=True)
    return csv_text(["school", "mark"], ([name, mark] for name, marks in groups for mark in marks))


@sim(
    "A league table",
    caption=rf"Twenty synthetic schools, whose true means have the standard deviation $\tau$. A "
    rf"pupil's mark has $\sigma = {SIGMA:g}$ about their school's. The pooled table is ridge on an "
    r"unscaled indicator for each school, with the $\lambda$ of $\RSS + \lambda \sum u_j^2$.",
    controls=[
        LAMBDA,
        Toggle("learn", "Estimate λ from the marks", False),
        Slider("spread", "Spread of the true means τ", 0, 12, 5, step=1),
        Slider(
            "size", "Pupils in a middling school", 4, 64, 12, stops=[4, 8, 16, 32, 64], whole=True
        ),
        Slider("ratio", "Largest over smallest", 1, 64, 36, stops=[1, 2, 4, 8, 16, 64]),
        NewSample(default=1),
    ],
    presets={
        "Let the marks choose": {"learn": True},
        "Equal schools": {"ratio": 1},
        "No real differences": {"spread": 0, "learn": True},
    },
)
def view(lambda_: float, learn: bool, spread: float, size: int, ratio: float, seed: int) -> View:
    schools, units = examined(size, ratio, spread, seed)
    if learn:
        lambda_ = reml_lambda(units)
    shrunk, shares = pooled(units, lambda_), shares_kept(units.sizes, lambda_)
    raw_ranks, pooled_ranks = ranks(units.means), ranks(shrunk)
    leader = raw_ranks.index(1)
    raw_error, error = pycore.mse(schools.truth, units.means), error_at(schools, units, lambda_)

    return View(
        [
            size_panel(schools, units, lambda_),
            rank_panel(raw_ranks, pooled_ranks),
            error_panel(schools, units, spread, lambda_),
            Sentence(
                f"School {NAMES[leader]} tops the raw table, with "
                f"{count(units.sizes[leader], 'pupil')}. {penalty_in_words(lambda_, learn)} it "
                f"keeps {shares[leader]:.0%} of its lead, and has rank {pooled_ranks[leader]}. "
                f"Pooling takes the mean squared error from {raw_error:.1f} to {error:.1f}.",
                width="half",
            ),
        ],
        idle=["lambda"] if learn else [],
        exports=[Export("Data", "data.csv", lambda: marks_table(schools))],
        facts={
            "schools": schools,
            "units": units,
            "penalty": lambda_,
            "shares": shares,
            "pooled": shrunk,
            "raw_ranks": raw_ranks,
            "pooled_ranks": pooled_ranks,
            "leader": leader,
            "raw_error": raw_error,
            "error": error,
        },
    )
