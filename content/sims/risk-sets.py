"""Eight pumps: who is at risk at each failure, and the Cox model built from those sets."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, prod, sqrt

import pycore
from data import Dataset
from lib.estimators import LASSO
from lib.exports import data_export
from lib.panels import path_chart
from lib.survival.pumps import TRUTH, pumps
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Draggable,
    Handle,
    Line,
    Mark,
    MultiSelect,
    Note,
    Points,
    Segments,
    Sentence,
    Series,
    Slider,
    Table,
    View,
    count,
    number,
    sim,
    stage,
)

SAMPLE = pumps(8, seed=2462)  # a sample whose times are far enough apart to draw
ORDER = sorted(range(8), key=lambda pump: SAMPLE.times[pump])
NAMES, FEATURES = "ABCDEFGH", list(TRUTH)
X = [SAMPLE.X[pump] for pump in ORDER]
TIMES = [round(SAMPLE.times[pump]) for pump in ORDER]
CENSORED = [name for name, pump in zip(NAMES, ORDER, strict=True) if not SAMPLE.failed[pump]]

ALPHAS = [float(f"{alpha:.3g}") for alpha in pycore.log_grid(0.01, 1, 21)]
ALPHA = Slider("alpha", "Penalty α", 0.01, 1, 0.1, log=True, stops=ALPHAS, play=True)
MONTHS = Axis("Months in service", 0, 40)
Outcomes = tuple[tuple[float, int], ...]  # for each pump, its time and whether it failed


@dataclass(frozen=True)
class Failure:
    pump: int
    time: float
    shares: dict[int, float]  # for each pump at risk, the chance that it would be the one

    @property
    def factor(self) -> float:
        """What this failure contributes to the partial likelihood."""
        return self.shares[self.pump]


def failures(outcomes: Outcomes, scores: Sequence[float]) -> list[Failure]:
    """The earliest first. A censored pump has no entry, but is at risk in the earlier ones."""
    found = []
    for pump, (time, failed) in enumerate(outcomes):
        if failed:
            at_risk = [other for other, (until, _) in enumerate(outcomes) if until >= time]
            # The baseline hazard would multiply every term, so it cancels from the shares.
            total = sum(exp(scores[other]) for other in at_risk)
            shares = {other: exp(scores[other]) / total for other in at_risk}
            found.append(Failure(pump, time, shares))
    return sorted(found, key=lambda failure: failure.time)


@stage
def lasso_path(outcomes: Outcomes) -> pycore.Path:
    return pycore.fit_path(X, outcomes, family="cox", alphas=ALPHAS)


def timelines_panel(outcomes: Outcomes, events: Sequence[Failure]) -> Chart:
    rows, times = list(range(1, 9)), [time for time, _ in outcomes]
    marks: list[Mark] = [Segments([0] * 8, rows, times, rows, color="grey", weight=1.25)]
    for event in events:
        marks.append(
            Segments([event.time], [0.5], [event.time], [8.5], color="grey", weight=0.5, guide=True)
        )
        for pump, share in event.shares.items():
            radius = round(1 + 16 * sqrt(share), 1)
            marks.append(
                Points(
                    [event.time],
                    [pump + 1],
                    color=LASSO.color,
                    size=radius,
                    opacity=0.6,
                    guide=True,
                )
            )
    for pump, (time, failed) in enumerate(outcomes):
        if not failed:
            marks.append(
                Segments([time], [pump + 1], [time + 3.5], [pump + 1], arrows=True, guide=True)
            )
        label = f"Pump {NAMES[pump]}"
        marks.append(Handle(x=time, y=pump + 1, color="ink", label=label, point=("times", pump)))
    return Chart(MONTHS, Axis.rows(list(NAMES)), marks, title="Risk sets", width="half", height=270)


def factors_panel(events: Sequence[Failure]) -> Bars:
    return Bars(
        [f"{NAMES[event.pump]}, of {len(event.shares)} at risk" for event in events],
        [Series("Its share", [event.factor for event in events], LASSO.color)],
        Axis("Chance given to the pump that failed", 0, 1),
        reference=Series("Equal shares", [1 / len(event.shares) for event in events], "ink"),
        title="Factors",
        width="half",
    )


def path_panel(alpha: float, path: pycore.Path, fit: pycore.Fit) -> Chart:
    along = Along(ALPHA, alpha, ALPHAS, LASSO.color, width="half")
    coefs = [path.at(stop).coef_std for stop in ALPHAS]
    axis = Axis.around("Log hazard ratio per s.d.", [-0.1, 1, *(b for row in coefs for b in row)])
    return path_chart(along, axis, FEATURES, coefs, fit.coef_std, title="Path", height=220)


def curves_panel(fit: pycore.Fit, scores: list[float], end: float) -> Chart:
    """The fitted chance of lasting, as far as any pump was watched."""
    extremes = [X[scores.index(min(scores))], X[scores.index(max(scores))]]
    survival = fit.survival(extremes)
    months = [0, *survival.times, end]
    low, high = ([1, *curve, curve[-1]] for curve in survival.curves)
    marks = [
        Line(months, low, steps=True, color=LASSO.color, dashed=True, label="lowest score"),
        Line(months, high, steps=True, color=LASSO.color, label="highest score"),
    ]
    axis = Axis("Chance of lasting", 0, 1)
    return Chart(MONTHS, axis, marks, title="Survival", width="half", height=220, labels="key")


def pumps_panel(scores: Sequence[float]) -> Table:
    rows = [
        [name, "sandy" if sand else "clean", load, "new" if new else "old", score]
        for name, (sand, load, new), score in zip(NAMES, X, scores, strict=True)
    ]
    return Table(["Pump", "Water", "Load", "Make", "Score"], rows, decimals=1, width="half")


def points(times: Sequence[float]) -> list[tuple[float, float]]:
    return [(time, row) for row, time in enumerate(times, 1)]


@sim(
    "Risk sets",
    caption="Synthetic pumps. Drag the end of a line; an arrow means that the pump was still "
    "running. At each failure, the discs share out the chance of being the one. The penalty is "
    r"the lasso's, on the $\alpha$ scale. In truth sand triples the hazard, a unit of load doubles "
    "it, and the make does nothing.",
    controls=[
        ALPHA,
        MultiSelect("censored", "Still running", {name: name for name in NAMES}, CENSORED),
        Draggable("times", "Times", points(TIMES), (1, 36), (0, 9)),
    ],
    presets={
        "Same order, other times": {"times": points([1, 2, 3, 4, 5, 6, 7, 36])},
        "A tie": {"times": points([TIMES[1], *TIMES[1:]])},
        "Censor A": {"censored": ["A", *CENSORED]},
    },
)
def view(alpha: float, censored: Sequence[str], times: Sequence[tuple[float, float]]) -> View:
    months = [time for time, _ in times]
    failed = [int(name not in censored) for name in NAMES]
    outcomes = tuple(zip(months, failed, strict=True))
    exports = [data_export(Dataset.of(FEATURES, X, months, "months"), failed=failed)]
    if not any(failed):
        note = Note("No pump has failed, so there is no risk set, and nothing to fit.")
        return View([timelines_panel(outcomes, []), note], featured=["censored"], exports=exports)

    path = lasso_path(outcomes)
    fit = path.at(alpha)
    scores = fit.scores(X)
    events = failures(outcomes, scores)
    likelihood = prod(event.factor for event in events)
    by_chance = prod(1 / len(event.shares) for event in events)
    on_times = pycore.fit(X, months, alpha=0)
    return View(
        [
            timelines_panel(outcomes, events),
            factors_panel(events),
            path_panel(alpha, path, fit),
            curves_panel(fit, scores, max(months)),
            pumps_panel(scores),
            Sentence(
                f"From {count(len(events), 'failure')}, the partial likelihood is "
                f"{likelihood:.2g}, against {by_chance:.2g} with equal shares. Least squares on "
                "the times, blind to the arrows, puts the new make's effect on life at "
                f"{number(round(on_times.coef[2], 1))} months.",
                width="half",
            ),
        ],
        exports=exports,
        facts={
            "fit": fit,
            "path": path,
            "X": X,
            "outcomes": outcomes,
            "events": events,
            "likelihood": likelihood,
            "by_chance": by_chance,
            "on_times": on_times,
        },
    )
